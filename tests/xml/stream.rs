//! A stream gives the same events however its reads fall, and they describe the tree.

use std::io::{self, Read};

use pleach::stream::Event;
use pleach::{Document, Edge, Error, ErrorKind, Limit, NodeType, Parser};
use proptest::prelude::*;

use crate::safety::ladder;
use crate::{conformance, parser, seeded, with_files};

/// What a stream reads at once, to settle its encoding. Only later reads can cut a token.
const HEAD: usize = 64 * 1024;

/// Gives reads of these sizes, over and over.
struct Cut<'a> {
    bytes: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl Read for Cut<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(*self.sizes.next().unwrap());
        self.bytes.read(&mut buffer[..size])
    }
}

/// Calls `each` for every event, up to the end or an error.
fn drain(parser: &Parser, input: impl Read, mut each: impl FnMut(Event<'_>)) -> Result<(), Error> {
    let mut reader = parser.stream(input)?;
    loop {
        match reader.next_event()? {
            Event::EndOfInput => return Ok(()),
            event => each(event),
        }
    }
}

/// All that can be seen of each event, and then of the outcome.
fn transcript(parser: &Parser, bytes: &[u8], sizes: &[usize]) -> Vec<String> {
    let mut lines = Vec::new();
    let (head, bytes) = bytes.split_at(bytes.len().min(HEAD));
    let outcome = drain(parser, head.chain(Cut { bytes, sizes: sizes.iter().cycle() }), |event| {
        let namespace = if let Event::Start(tag) = event { tag.namespace() } else { None };
        lines.push(format!("{event:?} {namespace:?} {:?}", event.span()));
    });
    lines.push(format!("{:?}", outcome.map_err(|error| error.to_string())));
    lines
}

fn outline_of_stream(parser: &Parser, bytes: &[u8]) -> Result<String, Error> {
    let mut outline = String::new();
    drain(parser, bytes, |event| match event {
        Event::Start(tag) => {
            outline += &format!("<{} {:?} {:?}>", tag.name(), tag.namespace(), tag.attributes());
        }
        Event::End(tag) => outline += &format!("</{}>", tag.name()),
        Event::Text(text) | Event::Cdata(text) => outline += text.as_str(),
        Event::Comment(text) => outline += &format!("<!--{}-->", text.as_str()),
        Event::Instruction(instruction) => outline += &format!("{instruction:?}"),
        _ => {}
    })?;
    Ok(outline)
}

fn outline_of_tree(document: Document) -> String {
    let each = document.root().walk().filter_map(|edge| match edge {
        Edge::Leave(node) => Some(format!("</{}>", node.name()?)),
        Edge::Enter(node) => Some(match node.node_type() {
            NodeType::Element => {
                format!("<{} {:?} {:?}>", node.name()?, node.namespace(), node.attributes())
            }
            NodeType::Text => node.value()?.to_owned(),
            NodeType::Comment => format!("<!--{}-->", node.value()?),
            _ => format!("{:?}", node.as_instruction()?),
        }),
    });
    each.collect()
}

#[track_caller]
fn assert_stream_is_tree(parser: &Parser, bytes: &[u8]) {
    let cause = |error: Error| (error.kind(), error.position());
    let tree = parser.parse_bytes(bytes).map(outline_of_tree).map_err(cause);
    assert_eq!(outline_of_stream(parser, bytes).map_err(cause), tree);
}

const DOCTYPE: &str = "<!DOCTYPE r SYSTEM 'unread' [<!-- ']> --><?p ]>?>\r\n\
    <!ENTITY a-rather-long-name-for-text 'tea&#13;\r\n'><!ENTITY file SYSTEM 'e.xml'>\
    <!ENTITY markup '1<b c=\"&a-rather-long-name-for-text;\">&file;</b>2'>\
    <!ELEMENT r (b*)><!ATTLIST b d NMTOKENS ' 1  2 ' xmlns:p CDATA 'default'>]>";

const SOUND: &[&str] = &[
    "tea",
    " ",
    "\r\n",
    "\r",
    "茶🍵",
    "\u{FFFD}",
    "]]",
    "&amp;",
    "&#x1F375;",
    "&#32;",
    "&a-rather-long-name-for-text;",
    "&markup;",
    "&file;",
    "&unknown;",
    "<b/>",
    "<b\r\n></b >",
    "<b p:c = '&lt;\r\n' d=\" >  &unknown;\">1</b>",
    "<p:é xmlns:p='1' xmlns='2'><b/></p:é>",
    "<an-element-with-a-name-of-more-than-32-bytes/>",
    "<!---->",
    "<!-- <a> -\r\n -->",
    "<![CDATA[]]>",
    "<![CDATA[<]]]>",
    "<?p?>",
    "<?p ? >\r\n?>",
];

const BROKEN: &[&str] =
    &["<", "&", "&#0;", "]]>", "</b>", "<b>", "<b c='", "<b c='' c=''/>", "<q:b/>", "<!--", "\0"];

/// What follows the stream's head: a document, perhaps with one fault, perhaps cut short.
fn documents() -> impl Strategy<Value = String> {
    let pieces = prop::collection::vec(prop::sample::select(SOUND), 0..25);
    let fault =
        prop::option::weighted(0.2, (prop::sample::select(BROKEN), any::<prop::sample::Index>()));
    let end = prop::option::weighted(0.2, any::<prop::sample::Index>());
    (pieces, fault, end).prop_map(|(mut pieces, fault, end)| {
        if let Some((fault, at)) = fault {
            pieces.insert(at.index(pieces.len() + 1), fault);
        }
        let text = format!("{DOCTYPE}\r\n<r>{}</r> <!-- end -->", pieces.concat());
        text.chars().take(end.map_or(usize::MAX, |end| end.index(text.len()))).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn cuts_change_nothing(
        text in documents(),
        sizes in prop::collection::vec(1..40_usize, 1..8),
        is_utf16 in prop::bool::weighted(0.25),
    ) {
        let parser = with_files(&[("e.xml", "<?xml encoding='UTF-8'?>3<c/>\r\n")]).diagnostics(true);
        let bytes = match is_utf16 {
            false => (" ".repeat(HEAD) + &text).into_bytes(),
            true => format!("\u{FEFF}{}{text}", " ".repeat(HEAD / 2))
                .encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        let whole = transcript(&parser, &bytes, &[usize::MAX]);
        prop_assert_eq!(&transcript(&parser, &bytes, &sizes), &whole);
        prop_assert_eq!(&transcript(&parser, &bytes, &[1]), &whole);
        assert_stream_is_tree(&parser, &bytes);
    }
}

/// Were a token scanned again for each read, these would take minutes.
#[test]
fn long_tokens_pass_a_byte_at_a_time() {
    let shapes = [
        ("<a>", "x&lt;", "</a>"),
        ("<a b='", "x&lt;", "'/>"),
        ("<a", "     ", "/>"),
        ("<a", "aaaaa", "/>"),
        ("<a><!--", "-x>x>", "--></a>"),
        ("<a><![CDATA[", "]]x]>", "]]></a>"),
        ("<?p ", "?x>x>", "?><a/>"),
        ("<!DOCTYPE a [", "<?p?>", "]><a/>"),
    ];
    for (start, middle, end) in shapes {
        let text = [start, &middle.repeat(60_000), end].concat();
        let whole = transcript(&parser(), text.as_bytes(), &[usize::MAX]);
        assert_eq!(whole.last().unwrap(), "Ok(())");
        assert!(transcript(&parser(), text.as_bytes(), &[1]) == whole, "{start}");
    }
}

#[test]
fn a_truncated_stream_first_delivers_what_came_before() {
    let text = "<a><b c='d'>tea</b><!--e--><f/></a>";
    // Where each event is complete.
    let ends = [3, 12, 13, 19, 27, 31, 31];
    for cut in 0..text.len() {
        let mut count = 0;
        let error = drain(&parser(), &text.as_bytes()[..cut], |_| count += 1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Syntax);
        assert_eq!(count, ends.iter().filter(|&&end| end <= cut).count(), "{}", &text[..cut]);
    }
}

#[test]
fn what_a_stream_keeps_is_limited() {
    let refusal =
        |parser: Parser, text: String| drain(&parser, text.as_bytes(), |_| {}).unwrap_err();
    let bomb = |body| format!("<!DOCTYPE a [{}]>{body}", ladder(&"x".repeat(100), 10, 9));
    for body in ["<a>&e9;</a>", "<a b='&e9;'/>"] {
        let unbounded = parser().limit(Limit::Expansion, u64::MAX).limit(Limit::Token, 100_000);
        assert_eq!(refusal(unbounded, bomb(body)).kind(), ErrorKind::Limit(Limit::Token));
        let bounded = parser().limit(Limit::Expansion, 100_000);
        assert_eq!(refusal(bounded, bomb(body)).kind(), ErrorKind::Limit(Limit::Expansion));
    }
    for each in ["<nN/>", "<a xmlns='N'/>", "<a xmlns:pN='1'/>"] {
        let all = (0..2000).map(|number| each.replace('N', &number.to_string()));
        let text = format!("<a>{}</a>", all.collect::<String>());
        let error = refusal(parser().limit(Limit::Names, 1000), text);
        assert_eq!(error.kind(), ErrorKind::Limit(Limit::Names));
    }
}

#[test]
fn the_limit_on_a_token_is_not_one_on_many() {
    let body = "<b>&e0;</b>".repeat(1000);
    let text = format!("<!DOCTYPE a [{}]><a>{body}</a>", ladder(&"x".repeat(100), 0, 0));
    drain(&parser().limit(Limit::Token, 200), text.as_bytes(), |_| {}).unwrap();
}

#[test]
#[ignore = "needs ../shared"]
fn the_suite_streams_as_it_parses() {
    for case in conformance::cases() {
        println!("{}", case.id);
        let bytes = std::fs::read(&case.path).unwrap();
        match case.parse() {
            // A tree's bytes are all decoded first, so it may meet another fault first.
            Err(_) => assert!(outline_of_stream(&case.parser, &bytes).is_err()),
            Ok(_) => assert_stream_is_tree(&case.parser, &bytes),
        }
    }
}
