//! What the commands share that read their XML as a stream.

use std::fs::File;
use std::io;
use std::path::Path;

use pleach::{Dtd, Error, ErrorKind, Parser};

use crate::Result;
use crate::batch::is_standard_input;
use crate::compression::{self, Reader};
use crate::options::LimitOptions;

#[derive(clap::Args)]
pub struct StreamOptions {
    /// Read the bytes in this encoding, whatever the document declares
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,

    /// Print no warnings and no progress
    #[arg(short, long)]
    pub quiet: bool,

    #[command(flatten)]
    limits: LimitOptions,
}

impl StreamOptions {
    pub fn parser(&self) -> Parser {
        self.limits.apply(self.encoding.iter().fold(Parser::new(&Dtd::xml()), Parser::encoding))
    }

    pub fn warn(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            crate::console::warning(message);
        }
    }
}

pub fn open(path: &Path) -> Result<Reader> {
    Ok(if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// As [`open`], for a file that may be gzipped.
pub fn open_unpacked(path: &Path) -> Result<Reader> {
    let (start, reader) = compression::peek(open(path)?)?;
    if let Some(format) = compression::unread_format(&start) {
        let message = format!("this is a {format} file; unpack it first");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(compression::gunzip(reader)?.1)
}
