//! Writes results, messages and progress so that they do not garble each other.

use std::io::{self, BufWriter, IsTerminal, Write};

use pleach::Error;

use super::progress::Progress;
use crate::console::{self, Stdout};

/// What a job has produced that is not yet written.
#[derive(Default)]
pub struct Held {
    pub warnings: Vec<String>,
    pub header: Option<String>,
    /// Whether a blank line is to part the bytes from any before them.
    pub follows_gap: bool,
    pub bytes: Vec<u8>,
    pub error: Option<Error>,
}

impl Held {
    /// It is never zero, so that jobs with no output cannot pile up without end.
    pub fn size(&self) -> usize {
        2 * size_of::<Held>()
            + self.bytes.capacity()
            + self.warnings.iter().map(String::len).sum::<usize>()
    }
}

pub struct Screen {
    stdout: BufWriter<Stdout>,
    is_terminal: bool,
    is_quiet: bool,
    has_shown_error: bool,
    has_header: bool,
    last_byte: Option<u8>,
    progress: Progress,
}

impl Screen {
    pub fn new(progress: Progress, is_quiet: bool) -> Screen {
        let is_terminal = io::stdout().is_terminal();
        Screen {
            stdout: console::stdout(),
            is_terminal,
            is_quiet,
            has_shown_error: false,
            has_header: false,
            last_byte: None,
            progress,
        }
    }

    /// Writes all that is held, and leaves it empty.
    pub fn write(&mut self, held: &mut Held) -> io::Result<()> {
        for warning in held.warnings.drain(..) {
            if !self.is_quiet {
                self.flush()?;
                console::warning(warning);
            }
        }
        if let Some(header) = held.header.take().filter(|_| !self.has_header) {
            self.has_header = true;
            self.results(header.as_bytes())?;
        }
        if std::mem::take(&mut held.follows_gap) && self.last_byte.is_some() {
            self.results(b"\n")?;
        }
        self.results(&held.bytes)?;
        held.bytes.clear();
        if let Some(error) = held.error.take() {
            self.flush()?;
            console::error(&error);
            self.has_shown_error = true;
        }
        Ok(())
    }

    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(&last_byte) = bytes.last() else { return Ok(()) };
        self.last_byte = Some(last_byte);
        if self.is_terminal {
            self.progress.hide();
            self.stdout.write_all(bytes)?;
            self.stdout.flush()
        } else {
            self.stdout.write_all(bytes)
        }
    }

    pub fn has_shown_error(&self) -> bool {
        self.has_shown_error
    }

    /// Progress is drawn only between lines.
    pub fn job_finished(&mut self) {
        if !self.is_terminal || matches!(self.last_byte, None | Some(b'\n')) {
            self.progress.show();
        }
    }

    /// Makes way for a message, or for the end of the run.
    pub fn flush(&mut self) -> io::Result<()> {
        self.progress.hide();
        self.stdout.flush()
    }
}
