//! What the commands share that read their XML as a stream.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use pleach::__private::methods::*;
use pleach::files::{Choice, Decompressed, FileType, Opener, Options};
use pleach::{Parser, Syntax};

use crate::Result;
use crate::batch::{self, Bytes, Globs, is_standard_input};
use crate::options::{LimitOptions, ProjectOptions};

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
    project: ProjectOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl StreamOptions {
    /// What gives the parser for each file. The vocabulary is fixed, so a project can say only what
    /// a file's encoding is.
    pub fn parsers(&self) -> Result<impl Fn(&Path) -> Parser> {
        let options =
            self.encoding.iter().fold(Options::new().syntax(Syntax::Xml), Options::encoding);
        let options = self.limits.chosen().fold(options, |it, (limit, most)| it.limit(limit, most));
        let opener = Opener::new(options).project(self.project.find()?);
        let parser = opener.for_markup(b"")?.parser().clone();
        Ok(move |path: &Path| {
            let is_named = self.encoding.is_none() && !is_standard_input(path);
            opener
                .encoding_for(path)
                .filter(|_| is_named)
                .into_iter()
                .fold(parser.clone(), Parser::encoding)
        })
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
