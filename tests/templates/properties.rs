//! Seeded tag soup with code in it.

use std::io::{self, Read};
use std::ops::Range;

use pleach::stream::Event;
use pleach::template::{Branches, Delimiters};
use pleach::{Document, Dtd, Parser};

use crate::real::LANGUAGES;
use crate::soup::{Random, soup, soups};
use crate::suite::{assert_sound, dump};
use crate::table;

const CODE: &[&str] = &[
    "{{ a }}",
    "{{",
    "}}",
    "{% raw %}",
    "{% endraw %}",
    "{% comment %}",
    "{% endcomment %}",
    "{%",
    "%}",
    "<%",
    "%>",
    "<?php ",
    "?>",
    "{",
    "}",
    "'",
    "\"",
    "\\",
    "=",
    "@if (",
    ")",
    "<c:x ",
    "${",
    "/*",
    "//",
    "é",
    "---\n",
    "{{!--",
    "<<<A\n",
    "\nA",
    "`",
    "(/",
    "@end",
    "@php",
    "<%%",
    "{a}",
    "[[",
    "]]",
    "<p v-pre>",
    "{{ '{{' }}",
    "{% if a %}",
    "{% else %}",
    "{% endif %}",
    "\n",
];

fn template(random: &mut Random) -> String {
    let mut text = soup(random);
    for _ in 0..random.below(12) {
        text.insert_str(text.floor_char_boundary(random.below(text.len() + 1)), random.pick(CODE));
    }
    text
}

#[test]
fn code_that_a_page_lacks_changes_nothing() {
    let unused = Dtd::html().with_code([Delimiters::new("unused", "<§", "§>")]).unwrap();
    let (plain, with_code) =
        (Parser::default().diagnostics(true), Parser::new(&unused).diagnostics(true));
    for text in soups(13, 4000) {
        let (with_code, plain) = (with_code.parse(&text).unwrap(), plain.parse(&text).unwrap());
        assert_eq!(dump(&with_code), dump(&plain), "{text:?}");
        assert_eq!(with_code.diagnostics(), plain.diagnostics(), "{text:?}");
    }
}

struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn events(parser: &Parser, input: impl Read) -> Vec<String> {
    let (mut reader, mut events) = (parser.stream(input).unwrap(), Vec::new());
    loop {
        match reader.next_event().unwrap() {
            Event::EndOfInput => return events,
            event => events.push(format!("{event:?}")),
        }
    }
}

fn assert_branches_nest(document: &Document) {
    for block in Branches::of(document).blocks() {
        let Range { start, end } = block.range();
        assert!(block.branches().all(|own| start <= own.range().start && own.range().end <= end));
        let outer = block.parent().map(|parent| parent.block().range());
        assert!(outer.is_none_or(|outer| outer.start <= start && end <= outer.end));
    }
}

#[test]
fn any_template_gives_a_sound_tree() {
    let mut random = Random(13);
    for (extension, _) in LANGUAGES {
        let parser = Parser::new(&table(extension)).diagnostics(true);
        for _ in 0..200 {
            let document = parser.parse(&template(&mut random)).unwrap();
            assert_sound(&document);
            assert_branches_nest(&document);
            document.check().unwrap();
            parser.parse(&document.root().html()).unwrap();
        }
    }
}

#[test]
fn a_stream_is_the_same_wherever_it_is_cut() {
    // The first 64 KB are read in one go.
    let (start, mut random) = (" ".repeat(64 * 1024 - 20), Random(14));
    for (extension, _) in LANGUAGES {
        let parser = Parser::new(&table(extension)).encoding("utf-8");
        for _ in 0..6 {
            let text: String = (0..8).map(|_| template(&mut random)).collect();
            let (start, bytes) = (start.as_bytes(), text.as_bytes());
            let cut = events(&parser, start.chain(Pieces(bytes, 1 + random.below(40))));
            assert_eq!(cut, events(&parser, start.chain(bytes)), "{extension}: {text:?}");
        }
    }
}
