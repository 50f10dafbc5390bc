//! The chapters of a book, in the order of its spine. The numbers are sections of EPUB 3.3.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use super::part::{Body, PartError, Parts, Wanted};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::dtd::{Dtd, Syntax};
use crate::input::compression::Decompressed;
use crate::jobs::open::bytes::{ByteSource, read_at_most};
use crate::jobs::open::origin::Origin;
use crate::parser::Parser;
use crate::tree::{Document, Node};

/// The limit on each file that describes the book. Real ones are a thousand times smaller.
const DESCRIPTION_SIZE: u64 = 32 << 20;

/// §4.3.3: the first entry of the zip file is stored, and names the media type.
pub(super) fn is_at_start(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04")
        && start.get(30..).is_some_and(|rest| rest.starts_with(b"mimetypeapplication/epub+zip"))
}

pub(super) fn parts(content: Decompressed<ByteSource>, wanted: Wanted) -> Result<Parts> {
    let not_epub = |cause: &dyn ToString| Error::from(PartError::NotEpub(cause.to_string()));
    let bytes = read_at_most(wanted.file_size, content, 0)?;
    let mut book = Book(ZipArchive::new(Cursor::new(bytes)).map_err(|error| not_epub(&error))?);

    // §4.2.6.3.1: the container names the package document.
    let container = book.description("META-INF/container.xml").map_err(|error| not_epub(&error))?;
    let package_path = named(&container, "rootfile").find_map(|it| it.attribute("full-path"));
    let package_path = resolve("", package_path.ok_or_else(|| not_epub(&"it names no package"))?);
    let package = book.description(&package_path).map_err(|error| not_epub(&error))?;

    // §4.2.6.3.2: most books have no such file.
    let encryption = book.description("META-INF/encryption.xml").ok();
    let references = encryption.iter().flat_map(|document| named(document, "CipherReference"));
    let encrypted: HashSet<String> =
        references.filter_map(|it| Some(resolve("", it.attribute("URI")?))).collect();

    let chapters = spine(&package, &package_path, &wanted).into_iter();
    Ok(Box::new(chapters.map(move |chapter| {
        let origin = chapter?;
        let path = origin.part().unwrap_or_default();
        let bytes = match encrypted.contains(path) {
            true => Err(PartError::Encrypted.into()),
            false => book.read(path, wanted.page_size),
        };
        wanted.part(origin, bytes.map(Body::Bytes))
    })))
}

/// §5.7: the spine refers to items of the manifest, each of which it may list only once.
fn spine(package: &Document, package_path: &str, wanted: &Wanted) -> Vec<Result<Origin>> {
    let items = named(package, "item").filter_map(|item| Some((item.attribute("id")?, item)));
    let (items, mut seen_ids, mut seen_paths): (HashMap<_, _>, _, _) =
        (items.collect(), HashSet::new(), HashSet::new());
    let ids = named(package, "itemref").filter_map(|reference| reference.attribute("idref"));
    let chapters = ids.filter(|&id| seen_ids.insert(id)).filter_map(|id| {
        let Some((item, href)) = items.get(id).and_then(|it| Some((it, it.attribute("href")?)))
        else {
            return Some(Err(Error::from(PartError::Unlisted).within(id)));
        };
        let media_type = item.attribute("media-type").unwrap_or_default().to_ascii_lowercase();
        let path = resolve(package_path, href);
        // A spine may also hold pictures, which are documents only to one who asks for XML.
        let is_text = wanted.syntax == Syntax::Xml || !media_type.starts_with("image/");
        (is_text && seen_paths.insert(path.clone()))
            .then(|| Ok(Origin { part: Some(path), media_type, ..Origin::default() }))
    });
    chapters.collect()
}

struct Book(ZipArchive<Cursor<Vec<u8>>>);

impl Book {
    fn read(&mut self, path: &str, most: u64) -> Result<Vec<u8>> {
        let packed = |error: &dyn ToString| PartError::Packed(error.to_string());
        let (file, mut bytes) = (self.0.by_name(path).map_err(|error| packed(&error))?, Vec::new());
        file.take(most.saturating_add(1))
            .read_to_end(&mut bytes)
            .map_err(|error| packed(&error))?;
        if bytes.len() as u64 > most { Err(Error::limit(Limit::Size, most)) } else { Ok(bytes) }
    }

    fn description(&mut self, path: &str) -> Result<Document> {
        let bytes = self.read(path, DESCRIPTION_SIZE);
        let parser = Parser::new(&Dtd::xml()).recover(true);
        bytes.and_then(|bytes| parser.parse_vec(bytes)).map_err(|error| error.within(path))
    }
}

fn named<'a>(document: &'a Document, name: &'a str) -> impl Iterator<Item = Node<'a>> {
    document.root().descendants().filter(move |node| node.local_name() == Some(name))
}

/// §4.2.5: the path in the zip file that a URL in the file at `base` stands for.
fn resolve(base: &str, url: &str) -> String {
    let url = percent_decode_str(url.split('#').next().unwrap_or_default()).decode_utf8_lossy();
    let folder = base.rsplit_once('/').filter(|_| !url.starts_with('/')).map_or("", |it| it.0);
    let mut segments = Vec::new();
    for segment in folder.split('/').chain(url.split('/')) {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            name => segments.push(name),
        }
    }
    segments.join("/")
}
