//! Files that hold pages: crawls, mails and saved pages, browsers' logs, JSON Lines and books.

mod crawl;
mod epub;
mod har;
mod lines;
mod mime;
mod part;

use std::path::Path;

pub use self::part::PartError;
pub(super) use self::part::{Body, Part, Parts, Wanted};
use super::bytes::ByteSource;
use super::choice::{Choice, unpacked_name};
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::input::compression::Decompressed;

/// A sort of file that holds documents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Container {
    /// A crawl.
    Warc,
    /// A mail, or a page that was saved as MHTML.
    Mime,
    /// A browser's log of its requests.
    Har,
    /// A JSON object on each line.
    JsonLines,
    /// A book.
    Epub,
}

impl Container {
    pub(super) fn by_ending(path: &Path) -> Option<Container> {
        Some(match unpacked_name(path).rsplit_once('.')?.1 {
            "warc" => Container::Warc,
            "mhtml" | "mht" | "eml" => Container::Mime,
            "har" => Container::Har,
            "jsonl" | "ndjson" => Container::JsonLines,
            "epub" => Container::Epub,
            _ => return None,
        })
    }

    /// Goes by the first bytes too, since standard input has no ending.
    pub(super) fn of(
        path: Option<&Path>,
        content: &mut Decompressed<ByteSource>,
        html_key: &str,
    ) -> Option<Container> {
        // To look further into a WARC file would hide where its first members end.
        if content.is_warc() {
            return Some(Container::Warc);
        }
        path.and_then(Container::by_ending).or_else(|| {
            let syntax = path.and_then(Choice::by_ending).map(|it| it.file_type().syntax());
            let start = content.peek();
            let start =
                start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(start).trim_ascii_start();
            match syntax {
                _ if epub::is_at_start(start) => Some(Container::Epub),
                None | Some(Syntax::Html) if mime::is_at_start(start) => Some(Container::Mime),
                None if har::is_at_start(start) => Some(Container::Har),
                None if lines::is_at_start(start, html_key) => Some(Container::JsonLines),
                _ => None,
            }
        })
    }

    pub(super) fn parts(
        self,
        mut content: Decompressed<ByteSource>,
        wanted: Wanted,
    ) -> Result<Parts> {
        if self != Container::Epub {
            content.refuse_unread_format()?;
        }
        match self {
            Container::Warc => Ok(crawl::parts(content, wanted)),
            Container::Mime => mime::parts(content, &wanted),
            Container::Har => har::parts(content, wanted),
            Container::JsonLines => lines::parts(content, wanted),
            Container::Epub => epub::parts(content, wanted),
        }
    }

    /// Says that no part holds a document of the syntax with this name.
    pub(super) fn lack(self, syntax: &str) -> String {
        match self {
            Container::Warc => format!("no record here is an HTTP response with {syntax}"),
            Container::Mime => format!("no part of this message is {syntax}"),
            Container::Har => format!("no entry here is a response with {syntax}"),
            Container::JsonLines => "no line here holds a page".into(),
            Container::Epub => "this book has no chapter".into(),
        }
    }
}
