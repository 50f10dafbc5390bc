//! One file, as the documents that it holds: itself, or the pages in a WARC file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use pleach::files::Decompressed;
use pleach::{Error, Syntax, warc};

use super::paths;
use super::progress::Share;
use super::settings::Settings;
use super::unread::Unread;
use crate::Result;

/// A file with more to give.
pub enum Source {
    Unopened { path: PathBuf, share: Share },
    Archive(Archive),
    Failed(Error),
}

pub struct Archive {
    path: PathBuf,
    syntax: Syntax,
    responses: warc::Reader<'static>,
    has_given_any: bool,
}

/// The next document, and the source again unless that was its last.
type Next = (Result<Unread>, Option<Source>);

impl Source {
    pub(super) fn next(self, settings: &Settings<'_>) -> Next {
        match self {
            Source::Archive(archive) => archive.next(),
            Source::Failed(error) => (Err(error), None),
            Source::Unopened { path, share } => open(&path, share, settings)
                .unwrap_or_else(|error| (Err(error.in_file(paths::name(&path))), None)),
        }
    }
}

/// Goes by the first bytes, since standard input has no ending.
fn open(path: &Path, share: Share, settings: &Settings<'_>) -> Result<Next> {
    let (reader, size): (Box<dyn Read + Send>, u64) = if paths::is_standard_input(path) {
        (Box::new(share.track(io::stdin(), 0)), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(share.track(file, size)), size)
    };
    let mut reader = Decompressed::new(reader)?;
    let size = if reader.is_compressed() { 0 } else { size };
    let name = paths::name(path).to_ascii_lowercase();
    if !reader.is_warc() && !name.ends_with(".warc") && !name.ends_with(".warc.gz") {
        return Ok((Ok(Unread::File { path: path.into(), reader, size }), None));
    }
    let (syntax, statuses) =
        (settings.reading(Default::default())?.syntax, settings.statuses.to_vec());
    let responses = warc::Reader::from(reader)
        .max_size(settings.options.max_page_size())
        .resources(true)
        .statuses(move |status| statuses.is_empty() || statuses.contains(&status))
        .media_types(move |media_type| is_document(media_type, syntax));
    Ok(Archive { path: path.into(), syntax, responses, has_given_any: false }.next())
}

impl Archive {
    fn next(mut self) -> Next {
        let path = self.path.clone();
        let unread = match self.responses.next() {
            None if self.has_given_any => return (Ok(Unread::End), None),
            None => return (Ok(Unread::NoPages { path, syntax: self.syntax }), None),
            Some(Ok(response)) => Ok(Unread::Page { path, response }),
            Some(Err(error)) => Err(error.in_file(paths::name(&path))),
        };
        self.has_given_any = true;
        (unread, Some(Source::Archive(self)))
    }
}

/// Of a response with no type, only the body can tell.
fn is_document(media_type: &str, syntax: Syntax) -> bool {
    match syntax {
        _ if media_type.is_empty() => true,
        Syntax::Xml => media_type.ends_with("/xml") || media_type.ends_with("+xml"),
        Syntax::Sgml => media_type == "text/html" || media_type.ends_with("/sgml"),
        _ => matches!(media_type, "text/html" | "application/xhtml+xml"),
    }
}
