//! Any table that loads gives a parse that ends, and a page whose text stays text.

use std::sync::mpsc;
use std::time::Duration;

use pleach::stream::Handler;
use pleach::{Dtd, Parser};

use crate::soup::Random;
use crate::suite::assert_sound;

const NAMES: &[&str] = &[
    "html",
    "head",
    "body",
    "p",
    "div",
    "b",
    "a",
    "code",
    "nobr",
    "li",
    "table",
    "tbody",
    "tr",
    "td",
    "caption",
    "col",
    "form",
    "select",
    "option",
    "selectedcontent",
    "template",
    "script",
    "title",
    "noscript",
    "svg",
    "math",
    "mi",
    "image",
    "img",
    "br",
    "frameset",
    "object",
    "x",
    "y",
];
const CONTENTS: &[&str] = &["empty", "any", "cdata", "cdata", "rcdata", "transparent"];
const FACTS: &[&str] = &[
    "special",
    "bounds-scope",
    "bounds-table-scope",
    "implied-end",
    "breaks-out",
    "holds-html",
    "annotation",
    "supplied",
];

/// Text that was written with references, and is an element if it is ever written without.
const BAIT: &str = "&lt;bait&gt;";

/// A table file that may well contradict itself, and the names that it speaks of.
fn table(random: &mut Random, rules: &[&str]) -> (String, Vec<&'static str>) {
    let (mut file, mut names) = (String::new(), Vec::new());
    for _ in 0..=random.below(3) {
        let (name, other) = (random.pick(NAMES), random.pick(NAMES));
        names.extend([name, other]);
        file += &format!("[element.\"{}{name}\"]\n", random.pick(&["", "", "", "", "svg "]));
        let keys = [
            format!("content = '{}'", random.pick(CONTENTS)),
            format!("{} = '{other}'", random.pick(&["like", "like", "counts_as"])),
            format!("rule = '{}'", random.pick(rules)),
            format!("rule = 'alias'\ntarget = '{other}'"),
            format!("facts = ['{}']", random.pick(FACTS)),
            format!("parents = ['{other}']"),
            "self_closing = true".to_owned(),
            "htext = false".to_owned(),
        ];
        for (place, key) in keys.iter().enumerate() {
            if random.below(if place < 3 { 2 } else { 7 }) == 0 {
                file += &format!("{key}\n");
            }
        }
    }
    (file, names)
}

fn page(random: &mut Random, names: &[&str]) -> String {
    let piece = |random: &mut Random| {
        let name = if random.below(3) == 0 { random.pick(NAMES) } else { random.pick(names) };
        match random.below(8) {
            0..=2 => format!("<{name}>"),
            3 => format!("<{name}/>"),
            4 | 5 => format!("</{name}>"),
            _ => BAIT.to_owned(),
        }
    };
    (0..=random.below(14)).map(|_| piece(random)).collect()
}

fn assert_text_stays_text(parser: &Parser, page: &str, file: &str) {
    struct Idle;
    impl Handler for Idle {}

    // A table may lack a row that the parser must supply.
    let Ok(document) = parser.parse(page) else { return };
    assert_sound(&document);
    document.check().unwrap();
    parser.stream(page.as_bytes()).unwrap().drive(&mut Idle).unwrap();
    let written = document.root().html();
    let again = parser.parse(&written).unwrap();
    let has_bait = again.root().descendants().any(|node| node.name() == Some("bait"));
    assert!(!has_bait && !written.contains("<bait"), "{file}\n{page}\n{written}");
}

/// Runs cases on another thread, so that one which never ends is a failure with its input.
fn watch(cases: impl FnOnce(&dyn Fn(&Parser, &str, &str)) + Send + 'static) {
    let (sender, started) = mpsc::channel();
    let worker = std::thread::spawn(move || {
        cases(&|parser, page, file| {
            sender.send(format!("{file}\n{page}")).unwrap();
            assert_text_stays_text(parser, page, file);
        });
    });
    let mut last = String::new();
    loop {
        match started.recv_timeout(Duration::from_secs(60)) {
            Ok(case) => last = case,
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("this never ends:\n{last}"),
            Err(mpsc::RecvTimeoutError::Disconnected) => return worker.join().unwrap(),
        }
    }
}

#[test]
fn random_tables_and_pages() {
    watch(|run| {
        let (mut random, html, mut loaded) = (Random(12), Dtd::html(), 0);
        let mut rules: Vec<&str> = html.elements().map(|row| row.rule()).collect();
        rules.sort_unstable();
        rules.dedup();
        let count = std::env::var("RANDOM_TABLES").map_or(400, |count| count.parse().unwrap());
        for _ in 0..count {
            let (file, names) = table(&mut random, &rules);
            let Ok(dtd) = html.extend_toml(&file) else { continue };
            loaded += 1;
            for _ in 0..20 {
                let parser = Parser::new(&dtd).diagnostics(true).fragment(random.below(3) == 0);
                run(&parser.scripting(random.below(4) == 0), &page(&mut random, &names), &file);
            }
        }
        assert!(loaded > count / 3, "only {loaded} tables loaded");
    });
}

#[test]
fn a_raw_formatting_element_is_not_opened_again() {
    let dtd = Dtd::html().extend_toml("[element.code]\ncontent = 'cdata'").unwrap();
    let page = "<p><code>a</code></p><p>&lt;img src=x&gt;</p>";
    assert_eq!(Parser::new(&dtd).fragment(true).parse(page).unwrap().root().html(), page);
}

#[test]
fn a_root_that_counts_as_a_template_ends() {
    watch(|run| {
        let file = "[element.x]\nlike = 'template'\nrule = 'root'";
        run(&Parser::new(&Dtd::html().extend_toml(file).unwrap()).diagnostics(true), "<x>a", file);
    });
}
