use std::collections::HashMap;

use pleach::chunks::Chunk;
use pleach::{Document, Dtd, ErrorKind, Format, Parser, Writer};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::cli::pleach;
use crate::markdown::{TAGS, TEXT, read_back, soup, words};
use crate::{fragment, pages, seeded};

fn chunks(document: &Document, format: Format, most: usize) -> Vec<Chunk> {
    let chunks = Writer::new(format).chunks(document.root(), most).unwrap();
    for chunk in &chunks {
        assert!((1..=most).contains(&chunk.text().chars().count()), "{most}: {chunk:?}");
    }
    chunks
}

fn texts(html: &str, most: usize) -> Vec<String> {
    chunks(&fragment(html), Format::Markdown, most).iter().map(|it| it.text().into()).collect()
}

#[test]
fn it_cuts_at_headings_then_blocks_then_sentences() {
    let html = "<h1>Tea</h1><p>It is a drink.<h2>Brewing</h2><p>Warm the pot first.\
                <p>Dr. Lu says to wait, e.g. 4 minutes. Then pour it out. Drink it hot.";
    let expected = [
        "# Tea\n\nIt is a drink.",
        "## Brewing\n\nWarm the pot first.",
        "Dr. Lu says to wait, e.g. 4 minutes.",
        "Then pour it out. Drink it hot.",
    ];
    assert_eq!(texts(html, 50), expected);
    assert_eq!(
        texts("お茶を飲む。それから、本を読む。", 12),
        ["お茶を飲む。", "それから、本を読む。"]
    );
    assert_eq!(texts("abcdefg", 3), ["abc", "def", "g"]);
}

#[test]
fn small_sections_are_joined_and_no_heading_is_left_behind() {
    assert_eq!(texts("<h2>a</h2>b<h2>c</h2>d", 100), ["## a\n\nb\n\n## c\n\nd"]);
    assert_eq!(
        texts("<h1>a</h1><h2>b</h2>One two. Three four.", 22),
        ["# a\n\n## b\n\nOne two.", "Three four."]
    );
}

#[test]
fn each_piece_is_markdown_by_itself() {
    assert_eq!(
        texts("<i>One two. <a href=u>Three four.</a></i>", 20),
        ["*One two.*", "*[Three four.](u)*"]
    );
    assert_eq!(texts("<img src=a><img src=b><img src=c>", 12), ["![](a)![](b)", "![](c)"]);
    assert_eq!(texts("<b>お茶を飲みました</b>", 7)[0], "**お茶を**");
    assert_eq!(texts("<a href=https://e.test/a/long/path>a b</a>", 20), ["a b"]);
    assert_eq!(texts("abcd efg - h", 8), ["abcd efg", "\\- h"]);
    assert_eq!(texts("<blockquote>One two. Three.", 12), ["> One two.", "> Three."]);
    let list = "<ol><li>The first one<ol><li>Its inner item<li>Another</ol><li>The last one</ol>";
    assert_eq!(
        texts(list, 38),
        ["1. The first one", "1. Its inner item\n2. Another", "2. The last one"]
    );
}

#[test]
fn a_table_repeats_its_header_and_code_its_fence() {
    let table = "<table><tr><th>a<th>b<tr><td>1<td>2<tr><td>3<td>4<tr><td>5<td>Six six. Seven.";
    let rows = ["| 1 | 2 |\n| 3 | 4 |", "| 5 | Six six. |", "|  | Seven. |"];
    assert_eq!(texts(table, 44), rows.map(|row| format!("| a | b |\n| --- | --- |\n{row}")));
    let plain = chunks(&fragment(table), Format::Text, 22);
    assert_eq!(plain.last().unwrap().text(), "a\tb\n5\tSix six. Seven.");

    let code = "<pre class=lang-sh>one\n  two\nthree four five</pre>";
    assert_eq!(
        texts(code, 20),
        ["one\n  two", "three four", "five"].map(|it| format!("```sh\n{it}\n```"))
    );
}

fn places(document: &Document, most: usize) -> Vec<String> {
    let place = |it: &Chunk| {
        format!("{} #{} {}", it.headings().join(">"), it.anchor().unwrap_or(""), it.line().unwrap())
    };
    chunks(document, Format::Markdown, most).iter().map(place).collect()
}

#[test]
fn a_chunk_says_where_it_stands() {
    let html = "<title>Notes</title><div id=top>Before it all.\n\
                <h1 id=t>Tea</h1>It is a drink.\n\
                <section id=b><h2>Brew <i>it</i></h2>Warm the pot.\nAdd the leaves now.</section>\n\
                <h3>Time</h3>Wait a while.\n\
                <a name=p></a><h2>Pot</h2><pre>one two\nthree four five</pre>";
    let doc = pleach::parse(html).unwrap();
    let expected = [
        " #top 1",
        "Tea #t 2",
        "Tea>Brew it #b 3",
        "Tea>Brew it #b 4",
        "Tea>Brew it>Time #b 5",
        "Tea>Pot #p 6",
        "Tea>Pot #p 7",
    ];
    assert_eq!(places(&doc, 30), expected);
    assert_eq!(chunks(&doc, Format::Text, 30)[0].title(), Some("Notes"));
}

#[test]
fn it_goes_by_kind_in_any_vocabulary() {
    let xml = "<chapter xml:id='c'><title>Tea</title><para>It is a drink.</para>\n\
               <section id='s'><title>Pot</title><para>Warm it first.</para></section></chapter>";
    let doc = Parser::new(&Dtd::xml().extend_builtin("docbook").unwrap()).parse(xml).unwrap();
    assert_eq!(places(&doc, 30), ["Tea #c 1", "Tea>Pot #s 2"]);
    assert_eq!(pleach::chunks::title(&doc).unwrap(), "Tea");
}

#[test]
fn only_markdown_and_text_have_chunks_with_room_in_them() {
    for (format, most) in [(Format::Html, 9), (Format::Text, 0)] {
        let error = Writer::new(format).chunks(fragment("a").root(), most).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Usage);
    }
}

#[test]
fn the_command_writes_a_line_for_each() {
    let page = "<title>T</title><h1 id=a>Tea</h1><a href=u>Hot</a><img src=i>";
    let run = |arguments: &str| pleach(arguments.split(' ')).stdin(page);
    let line: Value = serde_json::from_str(&run("--chunks 99 --no-links").succeeds()).unwrap();
    let expected = json!({"file": "<stdin>", "url": null, "title": "T", "headings": ["Tea"],
        "anchor": "a", "line": 1, "text": "# Tea\n\nHot![](i)"});
    assert_eq!(line, expected);
    assert!(run("--chunks 99 -f text").succeeds().ends_with("\"text\":\"Tea\\n\\nHot\"}\n"));
    let expected = "---\ntitle: \"T\"\nfile: \"\\u003Cstdin>\"\n---\n\n# Tea\n\n[Hot](u)\n";
    assert_eq!(run("--front-matter --no-images").succeeds(), expected);
    assert!(run("--chunks 9 -f html").run().stderr.contains("need --format markdown or text"));
    assert_eq!(run("--chunks 0").run().status, 2);
}

/// Each word of the whole is in the chunks, as often or, in a repeated header, more often.
fn assert_no_word_is_lost(document: &Document, format: Format, most: usize, name: &str) {
    let read = |text: &str| match format {
        Format::Markdown => words(&read_back(text)),
        _ => text.split_whitespace().map(String::from).collect(),
    };
    let whole = chunks(document, format, usize::MAX / 2);
    let mut left: HashMap<String, usize> = HashMap::new();
    let pieces = chunks(document, format, most);
    for word in pieces.iter().flat_map(|chunk| read(chunk.text())) {
        *left.entry(word).or_default() += 1;
    }
    // A word that is too long for a chunk, or is a sentence of Chinese, has to be cut.
    let can_stay = |word: &String| {
        word.len() <= most / 8 && !word.contains(['。', '、', '，', '：', '！', '？', '；'])
    };
    for word in whole.iter().flat_map(|chunk| read(chunk.text())).filter(can_stay) {
        let count = left.get_mut(&word).filter(|count| **count > 0);
        *count.unwrap_or_else(|| {
            panic!("{word:?} of {name:?} is lost at {most}: {:.900}", format!("{pieces:?}"))
        }) -= 1;
    }
}

const PROSE: &[&str] = &["tea ", "Pot. ", "a longer run of words ", "hot, ", "\n", "<p>", "<h2>"];

/// Blocks and marks around words that are all different.
fn numbered() -> impl Strategy<Value = (String, usize)> {
    let piece = prop_oneof![4 => select(&[" @ ", " @. ", " @ @ @ "][..]), 2 => select(&TAGS[..29])];
    prop::collection::vec(piece, 1..60).prop_map(|pieces| {
        let text = pieces.concat();
        let parts = text.split('@').enumerate();
        let html =
            parts.map(|(at, part)| if at == 0 { part.into() } else { format!("W{at}x{part}") });
        (html.collect(), text.matches('@').count())
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_chunk_is_too_long_or_loses_a_word(
        html in soup(prop_oneof![select(TEXT), select(TAGS), select(PROSE)]),
        most in 1..120_usize,
    ) {
        for format in [Format::Markdown, Format::Text] {
            assert_no_word_is_lost(&fragment(&html), format, most, &html);
        }
    }

    #[test]
    fn every_word_of_the_page_is_in_a_chunk((html, count) in numbered(), most in 30..200_usize) {
        for format in [Format::Markdown, Format::Text] {
            let all: String = chunks(&fragment(&html), format, most).iter().map(|it| format!("{}\n", it.text())).collect();
            for number in 1..=count {
                prop_assert!(all.contains(&format!("W{number}x")), "W{}x in {}", number, all);
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_pages_lose_no_word() {
    for (name, document) in pages().step_by(12) {
        assert_no_word_is_lost(&document, Format::Markdown, 300, &name);
    }
}

#[test]
fn an_id_that_every_element_may_have_is_an_anchor() {
    let table =
        "global_attributes = [{ name = 'key', type = 'id' }]\n[element.h]\nkind = 'heading'";
    let parser = Parser::new(&Dtd::xml().extend_toml(table).unwrap());
    assert_eq!(places(&parser.parse("<r><h key='t'>Tea</h></r>").unwrap(), 30), ["Tea #t 1"]);
}
