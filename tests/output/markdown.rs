use std::collections::BTreeSet;

use pleach::{Document, Dtd, Format, Image, Kind, Link, Parser, Row};
use proptest::prelude::*;
use proptest::sample::select;
use pulldown_cmark::{Event, Options};

use crate::{assert_written, fragment, pages, seeded};

#[test]
fn inline_kinds_have_the_usual_style() {
    assert_written(
        Format::Markdown,
        &[
            ("<b>a</b> <i>b</i> <s>c</s> <code>d</code>", "**a** *b* ~~c~~ `d`\n"),
            ("a<b> b </b>c<b></b><b><b>d</b></b><b>e</b>", "a **b** c**de**\n"),
            ("<a href='/a (b)'>c <img src=d alt='e]'></a>", "[c ![e\\]](d)](/a%20\\(b\\))\n"),
            ("<a href=' JavaScript:x'>a</a> <a name=b>b</a>!<a href=c>c</a>", "a b\\![c](c)\n"),
            ("<img src=javascript:x><img src=data:image/png,x>", "![](data:image/png,x)\n"),
            ("<code>`a` *b*</code>", "`` `a` *b* ``\n"),
            ("<b><i>a </i><s><i>(b)", "***a* ~~(b)~~**\n"),
            ("a<br>b<br><br>c", "a\\\nb\n\nc\n"),
            ("<b><p>a<p>b", "**a**\n\n**b**\n"),
            ("snake_case, 1. a - b & c # d", "snake_case, 1. a - b & c # d\n"),
            ("1. *a* &lt;b> &amp;lt;", "1\\. \\*a\\* \\<b> \\&lt;\n"),
        ],
    );
}

#[test]
fn block_kinds_have_the_usual_style() {
    assert_written(
        Format::Markdown,
        &[
            ("<h2>a<br>b</h2><h3></h3>c<hr>", "## a b\n\nc\n\n---\n"),
            ("<blockquote>a<blockquote>b</blockquote>c", "> a\n>\n> > b\n>\n> c\n"),
            (
                "<ol start=9><li>a<li>b<ul><li>c</ul><li>d<p>e",
                "9. a\n10. b\n    - c\n11. d\n\n    e\n",
            ),
            ("<ol><li>a</ol><ol><li>b</ol><ol><li>c", "1. a\n\n1) b\n\n1. c\n"),
            ("<ul><li>a</li><ul><li>b</ul><li>c", "- a\n  - b\n- c\n"),
            ("<pre class=language-sh>```\n a</pre>", "````sh\n```\n a\n````\n"),
            (
                "<table><caption>t<tr><th>a<th>b|<tr><td colspan=2><code>|</code>",
                "t\n\n| a | b\\| |\n| --- | --- |\n| `\\|` |  |\n",
            ),
            ("<table><tr><td><h1>a</h1><td>b", "# a\n\nb\n"),
        ],
    );
}

#[test]
fn it_goes_by_kind_in_any_vocabulary() {
    let dtd = Dtd::xml().extend([
        Row::new("name").kind(Kind::Heading).htext(false).level(2),
        Row::new("para").kind(Kind::Paragraph).htext(false),
        Row::new("see").kind(Kind::Link).urls(["to"]),
        Row::new("info").kind(Kind::Metadata),
    ]);
    let xml = "<doc><info>x</info><name>a</name><para>b <see to='c'>d</see></para></doc>";
    let doc = Parser::new(&dtd.unwrap()).parse(xml).unwrap();
    assert_eq!(doc.root().render(Format::Markdown).unwrap(), "## a\n\nb [d](c)\n");
    assert_eq!(doc.root().render(Format::Text).unwrap(), "a\n\nb d\n");
}

#[test]
fn outside_html_the_table_parts_words_and_empty_links_show_their_target() {
    let dtd = Dtd::xml().extend([
        Row::new("by").content("(name+)"),
        Row::new("name").content("(#PCDATA | name)*"),
        Row::new("see").kind(Kind::Link).urls(["to"]),
    ]);
    let xml = "<p>(<by><name>A<name>n</name></name><name>B</name></by>) <see to='c'/> <see to='d:e'/></p>";
    let doc = Parser::new(&dtd.unwrap()).parse(xml).unwrap();
    assert_eq!(doc.root().render(Format::Markdown).unwrap(), "(An B) c [d:e](d:e)\n");
    assert_eq!(doc.root().render(Format::Text).unwrap(), "(An B) c d:e\n");
    assert_written(Format::Text, &[("a<a href=b></a>", "a\n")]);
}

/// The document that a Markdown reader makes of the Markdown. Only scripts and breaks may be read as HTML.
pub fn read_back(markdown: &str) -> Document {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_MATH;
    let events = pulldown_cmark::Parser::new_ext(markdown, options).inspect(|event| {
        if let Event::Html(tag) | Event::InlineHtml(tag) = event {
            assert!(
                matches!(&**tag, "<sup>" | "</sup>" | "<sub>" | "</sub>" | "<br>"),
                "{event:?}"
            );
        }
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    fragment(&html)
}

pub fn words(document: &Document) -> Vec<String> {
    document.root().text_line().split_whitespace().map(String::from).collect()
}

fn count(document: &Document, kinds: &[Kind<'_>]) -> usize {
    let all = document.root().descendants().filter_map(|node| node.kind());
    all.filter(|kind| kinds.contains(kind)).count()
}

pub const TEXT: &[&str] = &[
    "a", "b", "1", "é", "茶", "。", "€", " ", " ", "    ", "\n", "\t", "&nbsp;", "*", "**", "_",
    "`", "```", "~", "~~", "#", "-", "---", "+", "=", ".", ")", "(", "[", "]", "[x]", "]:", "^",
    "!", "\\", "|", ":", "\"", "&lt;", "&lt;b>", ">", "&amp;", "amp;", "#35;", "&#13;", "<br>",
    "<span>", "$", ";", "&amp;lt",
];

pub const TAGS: &[&str] = &[
    "<b>",
    "</b>",
    "<i>",
    "</i>",
    "<s>",
    "</s>",
    "<code>",
    "</code>",
    "<a href=u>",
    "</a>",
    "<a href='\\(`|*&amp;lt;'>",
    "<img src=v alt='*[`|\\'>",
    "<p>",
    "<h1>",
    "</h1>",
    "<hr>",
    "<pre>",
    "</pre>",
    "<blockquote>",
    "</blockquote>",
    "<ul>",
    "</ul>",
    "<ol start=2>",
    "</ol>",
    "<li>",
    "<table><td>",
    "<td>",
    "<tr><td>",
    "</table>",
    "<li value=7>",
    "<ol reversed>",
    "<li><input type=checkbox>",
    "<button>",
    "<span style=font-weight:400>",
    "<span style=font-style:italic>",
    "<u hidden>",
    "</span>",
];

/// One of each sort of character that decides how a delimiter beside it is read.
const NEIGHBOURS: &[&str] = &["a", " ", "*", "_", ".", "€", "。", "<br>"];

const SCRIPTS: &[&str] = &["<sup>", "</sup>", "<sub>", "</sub>"];

pub fn soup(piece: impl Strategy<Value = &'static str>) -> impl Strategy<Value = String> {
    prop::collection::vec(piece, 1..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn text_alone_makes_no_markup(html in soup(select(TEXT))) {
        let doc = fragment(&html);
        let again = read_back(&doc.root().render(Format::Markdown).unwrap());
        prop_assert_eq!(words(&again), words(&doc));
        let elements = again.root().descendants().filter(|node| node.is_element());
        prop_assert_eq!(elements.count(), count(&again, &[Kind::Paragraph, Kind::Break]));
    }

    #[test]
    fn text_among_inline_marks_stays_text(html in soup(prop_oneof![select(TEXT), select(&TAGS[..12])])) {
        assert_text_stays_text(&fragment(&html), &html);
    }

    #[test]
    fn text_among_crowded_marks_stays_text(html in soup(prop_oneof![2 => select(NEIGHBOURS), 3 => select(&TAGS[..6]), 1 => select(&TAGS[6..10])])) {
        assert_text_stays_text(&fragment(&html), &html);
    }

    #[test]
    fn text_among_scripts_stays_text(html in soup(prop_oneof![select(NEIGHBOURS), select(&TAGS[..10]), select(SCRIPTS)])) {
        assert_text_stays_text(&fragment(&html), &html);
    }

    #[test]
    fn text_among_any_tags_stays_text(html in soup(prop_oneof![select(TEXT), select(TAGS)])) {
        assert_text_stays_text(&fragment(&html), &html);
    }
}

fn assert_text_stays_text(document: &Document, name: &str) {
    let markdown = document.root().render(Format::Markdown).unwrap();
    let again = read_back(&markdown);
    let (read, meant) = (words(&again), words(document));
    let same = read.iter().zip(&meant).take_while(|(one, other)| one == other).count();
    let [read, meant] = [&read, &meant].map(|all| &all[same..all.len().min(same + 9)]);
    assert_eq!(read, meant, "{name:?} as\n{markdown:.300}");
    assert!(again.all::<Image>().count() <= document.all::<Image>().count(), "{name:?}");
    assert!(again.all::<Link>().count() == 0 || document.all::<Link>().count() > 0, "{name:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_text_of_real_pages_stays_text() {
    for (name, document) in pages() {
        let mut again = read_back(&document.root().render(Format::Markdown).unwrap());
        let tokens = |document: &Document| -> BTreeSet<String> {
            let line = document.root().text_line();
            line.split(|each: char| !each.is_alphanumeric()).map(String::from).collect()
        };
        let differing: Vec<_> = (&tokens(&again) ^ &tokens(&document)).into_iter().collect();
        assert_eq!(differing, [""; 0], "{name}");

        // A table's header and signs are joined, so only the words outside tables keep their order.
        let tables: Vec<_> = again.all::<pleach::Table>().map(|table| table.id()).collect();
        tables.into_iter().for_each(|table| again.remove(table).unwrap());
        let mut meant = words(&document).into_iter();
        for word in words(&again) {
            assert!(meant.any(|other| other == word), "{word:?} in {name}");
        }
    }
}

#[test]
fn a_reopened_link_is_repeated_unless_its_attributes_are_too_many_to_search() {
    for (count, expected) in [(63, "[a](/)\n\n[b](/)\n"), (64, "[a](/)\n\nb\n")] {
        let attributes: String = (0..count).map(|n| format!(" a{n}")).collect();
        let document = pleach::parse(&format!("<p><a{attributes} href=/>a<p>b")).unwrap();
        assert_eq!(document.root().render(Format::Markdown).unwrap(), expected);
    }
}

const URL_PARTS: &[&str] =
    &["https://e.test/", "www.e.test/", "<wbr>", "~a", "_b", "&amp;lt;", "?", "/"];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn text_among_urls_stays_text(html in soup(prop_oneof![select(URL_PARTS), select(TEXT), select(&TAGS[..12])])) {
        let doc = fragment(&html);
        let markdown = doc.root().render(Format::Markdown).unwrap();
        prop_assert_eq!(words(&read_back(&markdown)), words(&doc), "{}", markdown);
    }
}
