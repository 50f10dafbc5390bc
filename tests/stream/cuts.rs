//! Where the reads happen to end changes nothing.

use std::io::{self, Read};

use pleach::stream::Event;
use pleach::{ErrorKind, Format, Parser};

use crate::soup::{Random, soups};
use crate::{brief, collect, html, xml};

/// Gives at most `longest` bytes a read.
struct Cut<'a> {
    rest: &'a [u8],
    random: Random,
    longest: usize,
}

fn cut(bytes: &[u8], longest: usize) -> Cut<'_> {
    Cut { rest: bytes, random: Random(bytes.len() as u64), longest }
}

impl Read for Cut<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The first 64 KB are read in one go, so there is nothing to learn from cutting them.
        let longest =
            if self.rest.len() > 4096 && self.rest[0] == b'_' { 4096 } else { self.longest };
        let length = buffer.len().min(1 + self.random.below(longest));
        self.rest.read(&mut buffer[..length])
    }
}

/// `text`, after enough that it is read piece by piece.
fn past_the_first_read(text: &str) -> String {
    format!("<!--{}-->{text}", "_".repeat(64 * 1024))
}

fn in_full(event: Event<'_>) -> String {
    let position = match event {
        Event::Start(tag) => tag.position(),
        _ => None,
    };
    format!("{:.200} {:?} {position:?}", brief(event), event.span())
}

fn assert_cuts_change_nothing(parser: &Parser, bytes: &[u8]) {
    let whole = collect(parser.stream(bytes).unwrap(), in_full);
    assert!(whole.1.is_none());
    for longest in [1, 9] {
        let pieces = collect(parser.stream(cut(bytes, longest)).unwrap(), in_full);
        assert_eq!(pieces.0, whole.0, "{:?}", String::from_utf8_lossy(&bytes[64 * 1024..]));
    }
}

#[test]
fn tag_soup_gives_the_same_events() {
    let count = std::env::var("SOUP_COUNT").map_or(150, |count| count.parse().unwrap());
    for (number, text) in soups(13, count).iter().enumerate() {
        let parser = html().encoding("utf-8").diagnostics(number % 2 == 0);
        assert_cuts_change_nothing(&parser, past_the_first_read(text).as_bytes());
    }
}

#[test]
fn a_character_may_be_cut_in_any_encoding() {
    let text = past_the_first_read("<p title='緑茶'>煎茶\r\n🍵</p>");
    let utf16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_cuts_change_nothing(&xml(), bytes);
        assert_eq!(collect(xml().stream(cut(bytes, 1)).unwrap(), brief).0[2], "{煎茶\n🍵}");
    }
}

#[test]
fn the_encoding_is_settled_on_the_first_64_kb() {
    let page = [&b" ".repeat(60_000)[..], b"<meta charset=koi8-r><p>\xDE\xC1\xCA"].concat();
    let reader = html().stream(cut(&page, 1)).unwrap();
    assert_eq!(reader.encoding().name(), "KOI8-R");
    assert!(collect(reader, brief).0.contains(&"{чай}".to_owned()));
}

/// At one byte a read, scanning the token again for each would take hours.
#[test]
fn a_long_token_is_not_scanned_again_for_each_read() {
    let long = "x".repeat(1 << 20);
    for text in [format!("<p>{long}"), format!("<p a='{long}'>"), format!("<script>{long}")] {
        let (events, _) = collect(html().stream(cut(text.as_bytes(), 1)).unwrap(), brief);
        assert!(events.iter().any(|event| event.contains(&long)));
    }
}

#[test]
fn a_taken_element_keeps_its_source_and_its_lines() {
    let record =
        "<t:tea xmlns:u='urn:u' u:id='1'>\n<t:name>A&amp;B</t:name><!--c--><?p d?></t:tea>";
    let text = past_the_first_read(&format!("\n<all xmlns:t='urn:t'>\n  {record}</all>"));
    let mut reader = xml().stream(cut(text.as_bytes(), 3)).unwrap();
    reader.next_child().unwrap();
    reader.next_child().unwrap();
    let document = reader.take_element().unwrap();
    let tea = document.root_element().unwrap();
    assert_eq!((tea.source(), tea.namespace()), (Some(record), Some("urn:t")));
    assert_eq!(tea.span().unwrap().start(), text.find(record).unwrap() as u64);
    let name = tea.children().find(|node| node.is_element()).unwrap();
    assert_eq!(name.position().unwrap().to_string(), "4:1");
    let whole = xml().parse(&text).unwrap();
    let same = whole.root_element().unwrap().last_child().unwrap();
    assert_eq!(tea.render(Format::Json).unwrap(), same.render(Format::Json).unwrap());
    assert!(reader.next_child().unwrap().is_none());
}

#[test]
fn a_failed_read_comes_after_all_that_was_read() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let mut reader = xml().stream(b"<a><b>one</b>\n<c".chain(Broken)).unwrap();
    for expected in ["<a>", "<b>", "{one}", "</b>", "{\n}"] {
        assert_eq!(brief(reader.next_event().unwrap()), expected);
    }
    for _ in 0..2 {
        let error = reader.next_event().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::ConnectionReset));
        assert_eq!(error.position().unwrap().to_string(), "2:3");
    }
}
