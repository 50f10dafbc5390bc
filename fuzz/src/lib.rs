//! What must hold for any input, whatever its syntax.

use std::borrow::Cow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};

use pleach::stream::Event;
use pleach::{Document, Error, Format, Limit, Parser, Request, Resolver, Resource, Writer};

/// Declares a target, which also gets some [`stretched`] inputs.
#[macro_export]
macro_rules! target {
    (|$data:ident| $body:block) => {
        libfuzzer_sys::fuzz_target!(|data: &[u8]| {
            let $data = &*$crate::stretched(data);
            $body
        });
    };
}

/// For one input in 2,048: the same with a part of it repeated, until it is longer than the 320 KB
/// of a stream's first two reads. The fuzzer's own inputs stay short, and so quick.
pub fn stretched(data: &[u8]) -> Cow<'_, [u8]> {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(data) as usize;
    if data.is_empty() || !hash.is_multiple_of(2048) {
        return data.into();
    }
    let start = (hash >> 16) % data.len();
    let part = &data[start..=start + (hash >> 32) % (data.len() - start)];
    [&data[..start], &part.repeat(330_000 / part.len()), &data[start..]].concat().into()
}

/// Cuts an input in two at its first form feed.
pub fn halves(data: &[u8]) -> (&[u8], &[u8]) {
    let cut = data.iter().position(|&byte| byte == 0x0C);
    cut.map_or((data, &[]), |cut| (&data[..cut], &data[cut + 1..]))
}

/// Answers every request for a DTD or an entity with the same bytes.
pub struct Always(pub Vec<u8>);

impl Resolver for Always {
    fn resolve(&self, request: &Request<'_>) -> Result<Resource, Error> {
        Ok(Resource::new(request.system_id().unwrap_or("entity"), self.0.clone()))
    }
}

/// Parses, checks, writes and streams a document.
pub fn exercise(parser: Parser, data: &[u8]) {
    // Low limits, so that an input is slow only if it does more work than they allow.
    let parser = parser.limit(Limit::Nodes, 20_000).limit(Limit::Expansion, 100_000);
    let parser = parser.limit(Limit::Cells, 10_000).diagnostics(data.len().is_multiple_of(2));
    if let Ok(document) = parser.parse_bytes(data) {
        assert_sound(&document);
        drop(document.check());
        drop(pleach::template::Branches::of(&document));
        let format = FORMATS[data.len() / 2 % FORMATS.len()];
        drop(Writer::new(format).spans(true).write(document.root(), io::sink()));
    }
    events(&parser, data);
    if data.len().is_multiple_of(61) {
        assert_cuts_change_nothing(&parser, data);
    }
}

const FORMATS: [Format; 9] = [
    Format::Tree,
    Format::Json,
    Format::Html,
    Format::Xml,
    Format::Text,
    Format::Markdown,
    Format::Csv,
    Format::Test,
    Format::Esis,
];

/// Every link has its way back, and every span is in its source.
fn assert_sound(document: &Document) {
    for node in std::iter::once(document.root()).chain(document.root().descendants()) {
        let mut before = None;
        for child in node.children() {
            assert!(child.parent() == Some(node) && child.previous_sibling() == before);
            before = Some(child);
        }
        assert!(node.last_child() == before);
        assert_eq!(node.span().is_some(), node.source().is_some(), "{:?}", node.span());
    }
    for diagnostic in document.diagnostics() {
        assert!(document.source(diagnostic.span()).is_some(), "{diagnostic:?}");
    }
}

/// A stream's events, which must be balanced, unless it fails.
fn events(parser: &Parser, input: impl Read) -> Option<Vec<String>> {
    let mut reader = parser.stream(input).ok()?;
    let (mut events, mut depth) = (Vec::new(), 0_usize);
    loop {
        events.push(match reader.next_event().ok()? {
            Event::Start(tag) => {
                depth += 1;
                tag.attributes()
                    .map(|each| each.value())
                    .fold(tag.name().into(), |a: String, b| a + b)
            }
            Event::End(tag) => {
                depth = depth.checked_sub(1).expect("an end has no start");
                tag.name().into()
            }
            Event::Text(text) | Event::Cdata(text) => text.as_str().into(),
            Event::EndOfInput => break,
            _ => continue,
        });
    }
    assert_eq!(depth, 0);
    Some(events)
}

fn assert_cuts_change_nothing(parser: &Parser, data: &[u8]) {
    struct OneByOne<'a>(&'a [u8]);

    impl Read for OneByOne<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    // The first 64 KB are read in one go.
    let comment = [&b"<!--"[..], &[b'_'; 64 * 1024 - 7], b"-->"].concat();
    let parser = parser.clone().encoding("utf-8");
    let whole = events(&parser, comment.chain(data));
    assert_eq!(events(&parser, comment.chain(OneByOne(data))), whole);
}
