//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use pleach::{Error, ErrorKind};

/// How much output is gathered before it is written.
pub const BUFFER_SIZE: usize = 64 * 1024;

/// Standard output, buffered. Flush it, or a full disk goes unnoticed.
pub fn stdout() -> BufWriter<Stdout> {
    BufWriter::with_capacity(BUFFER_SIZE, Stdout(io::stdout()))
}

/// Names itself in its errors, so that they are not blamed on the input.
pub struct Stdout(io::Stdout);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(from_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(from_stdout)
    }
}

pub fn from_stdout(error: io::Error) -> io::Error {
    Error::from(error).in_file("standard output").into()
}

/// Whether the reader of our output has gone, as `head` does when it has enough.
pub fn is_closed_pipe(error: &Error) -> bool {
    error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe)
}

/// Whether to colour standard output.
#[derive(clap::Args)]
pub struct Color {
    /// When to colour the output; `auto` is on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    color: clap::ColorChoice,
}

impl Color {
    pub fn is_on(&self) -> bool {
        match self.color {
            clap::ColorChoice::Always => true,
            clap::ColorChoice::Never => false,
            clap::ColorChoice::Auto => {
                AutoStream::auto(io::stdout()).current_choice() != anstream::ColorChoice::Never
            }
        }
    }
}

/// Prints a failure as one line, with the flag that bears on it.
pub fn error(error: &Error) {
    let style = AnsiColor::Red.on_default().bold();
    say(style, "error", format_args!("{error}{}", crate::advice::on_error(error)));
}

/// Prints one line about something doubtful that does not stop the job.
pub fn warning(message: impl Display) {
    say(AnsiColor::Yellow.on_default().bold(), "warning", message);
}

fn say(style: Style, level: &str, message: impl Display) {
    let line = format!("pleach: {style}{level}:{style:#} {}\n", printable(&message.to_string()));
    // There is nowhere left to report a failure of standard error.
    let _ = anstream::stderr().write_all(line.as_bytes());
}

/// A name or message on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    escape(text, char::is_control)
}

fn escape(text: &str, is_unsafe: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped
}

/// Carries a document's own text to standard output. On a terminal its control characters are
/// escaped; a file or a pipe gets every byte as it is.
#[derive(Clone, Copy)]
pub struct TextGuard {
    is_terminal: bool,
}

impl TextGuard {
    pub fn new() -> TextGuard {
        TextGuard { is_terminal: io::stdout().is_terminal() }
    }

    pub fn around<W: Write>(self, out: W) -> Guarded<W> {
        Guarded { out, is_terminal: self.is_terminal }
    }
}

/// See [`TextGuard`]. Each write holds whole characters.
pub struct Guarded<W> {
    out: W,
    is_terminal: bool,
}

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
            let text = escape(&text, |c| c.is_control() && !matches!(c, '\n' | '\t'));
            self.out.write_all(text.as_bytes())?;
        } else {
            self.out.write_all(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
