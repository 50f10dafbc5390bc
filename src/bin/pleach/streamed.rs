//! What the commands share that read their XML as a stream.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use pleach::__private::methods::*;
use pleach::files::{Choice, Decompressed, FileType, Opener, Options};
use pleach::{Parser, Syntax};

use crate::Result;
use crate::batch::{self, Bytes, Globs, is_standard_input};
use crate::options::LimitOptions;

#[derive(clap::Args)]
pub struct StreamOptions {
    /// Read the bytes in this encoding, whatever the document declares
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,

    #[command(flatten)]
    globs: Globs,

    /// Print no warnings and no progress
    #[arg(short, long)]
    pub quiet: bool,

    #[command(flatten)]
    limits: LimitOptions,
}

impl StreamOptions {
    pub fn parser(&self) -> Result<Parser> {
        let options =
            self.encoding.iter().fold(Options::new().syntax(Syntax::Xml), Options::encoding);
        let options = self.limits.chosen().fold(options, |it, (limit, most)| it.limit(limit, most));
        Ok(Opener::new(options).for_markup(b"")?.parser().clone())
    }

    /// The files that the arguments name, with the XML files of each folder. The parts of a large
    /// dump have more after that ending, as in `pages.xml-p1p500.bz2`.
    pub fn files(&self, named: &[PathBuf]) -> Result<Vec<Result<PathBuf>>> {
        let picker = self.globs.picker()?;
        let is_xml = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.contains(".xml-p") || Choice::by_ending(path) == Some(FileType::Xml.into())
        };
        Ok(batch::expand(named.to_vec(), self.quiet, |folder| picker.pick_where(folder, is_xml)))
    }

    pub fn warn(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            crate::console::warning(message);
        }
    }
}

pub fn open(path: &Path) -> Result<Bytes> {
    Ok(if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// As [`open`], for a file that may be compressed.
pub fn open_unpacked(path: &Path) -> Result<Decompressed<Bytes>> {
    Decompressed::new(open(path)?)
}
