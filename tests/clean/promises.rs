//! The three promises of the manual, on seeded soup, on pages and under seeded policies.

use std::collections::HashSet;

use pleach::clean::{Policy, Removed};
use pleach::{Document, Edge, Format, Node, Parser, Writer};

use crate::hostile::{Loadable, inputs, random_policy};
use crate::soup::Random;
use crate::{common, fragment, policy};

fn parse(html: &str, is_page: bool, scripting: bool) -> Document {
    let parser = Parser::default().scripting(scripting);
    if is_page { parser } else { parser.context("div") }.parse(html).unwrap()
}

fn elements(document: &Document) -> impl Iterator<Item = Node<'_>> {
    document.root().descendants().filter(|node| node.is_element())
}

/// Promise 1. The URLs are read by the parser of `Document::base_url`, not by the sanitizer's.
fn assert_cannot_run(output: &Document) {
    let base = output.base_url(Some("http://page.test/")).unwrap();
    for element in elements(output) {
        let name = element.name().unwrap();
        assert!(!["script", "style", "object", "embed", "base", "use", "frame"].contains(&name));
        for attribute in element.attributes() {
            assert!(!attribute.name().starts_with("on") && attribute.name() != "srcdoc");
            let url = base.resolve(attribute.value()).unwrap_or_default();
            assert!(!url.starts_with("javascript:"), "{attribute:?}");
            assert!(!url.starts_with("data:text") || attribute.name() != "src");
        }
    }
}

/// The names of the tags in a clean text, in which each `<` must start one.
fn written_tags(html: &str) -> Vec<String> {
    let tags = html.split('<').skip(1).filter(|tag| !tag.starts_with("!DOCTYPE"));
    tags.map(|tag| tag.split([' ', '>']).next().unwrap().to_owned()).collect()
}

fn parsed_tags(document: &Document) -> Vec<String> {
    let is_void = |node: Node<'_>| {
        node.namespace().is_some_and(|uri| uri.ends_with("xhtml"))
            && node.row().is_some_and(|row| row.content() == "empty")
    };
    let tag = |edge| match edge {
        Edge::Enter(node) => Node::name(node).map(str::to_owned),
        Edge::Leave(node) => node.name().filter(|_| !is_void(node)).map(|name| format!("/{name}")),
    };
    document.root().walk().filter_map(tag).collect()
}

/// Promises 1 and 2. Gives the tree of the output.
fn assert_safe_and_settled(policy: &Policy, input: &str, is_page: bool) -> Document {
    let output = policy.clean_tree(&parse(input, is_page, input.len().is_multiple_of(5))).unwrap();
    let context = || format!("from {input:?}\n  to {output:?}");
    let [with_scripts, without] = [true, false].map(|scripting| parse(&output, is_page, scripting));
    for tree in [&with_scripts, &without] {
        assert_eq!(parsed_tags(tree), written_tags(&output), "{}", context());
        assert_cannot_run(tree);
    }
    let (again, removals) = policy.clean_and_list(&without).unwrap();
    assert_eq!(again, output, "{}", context());
    // The policy adds these itself.
    let is_given = |it: &&pleach::clean::Removal| {
        it.attribute() == Some("rel")
            || (it.element() == Some("meta") && it.what() != Removed::Attribute)
    };
    assert_eq!(removals.iter().find(|it| !is_given(it)), None, "{}", context());
    without
}

fn builtin_policies() -> Vec<Policy> {
    let drawings = policy("email").extend_builtin("svg").unwrap();
    let options = [drawings.linkify(true), policy("prose").escape(true).linkify(true)];
    ["prose", "comment", "email", "standard"].map(policy).into_iter().chain(options).collect()
}

#[test]
fn the_built_in_policies_give_safe_and_settled_output() {
    for (seed, policy) in builtin_policies().iter().enumerate() {
        for (place, input) in inputs(seed as u64, scaled(1200)).iter().enumerate() {
            assert_safe_and_settled(policy, input, place % 3 == 0);
        }
    }
}

/// `CLEAN_ROUNDS` makes a longer search.
fn scaled(count: usize) -> usize {
    count * std::env::var("CLEAN_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

#[test]
fn any_policy_gives_safe_and_settled_output_with_only_what_it_allows() {
    let (loadable, mut random) = (Loadable::find(), Random(28));
    let supplied = ["html", "head", "meta", "body", "colgroup", "tbody", "tr", "td"];
    for seed in 0..scaled(30) {
        let made = random_policy(&mut random, &loadable);
        for (place, input) in inputs(seed as u64, 200).iter().enumerate() {
            let check = || assert_safe_and_settled(&made.policy, input, place % 3 == 0);
            let output = std::panic::catch_unwind(std::panic::AssertUnwindSafe(check));
            for element in elements(&output.unwrap_or_else(|_| panic!("under\n{}", made.text))) {
                let space = match element.namespace().unwrap().rsplit('/').next() {
                    Some("svg") => "svg ",
                    Some("MathML") => "math ",
                    _ => "",
                };
                let key = format!("{space}{}", element.name().unwrap());
                assert!(
                    made.rows.contains_key(&key) || supplied.contains(&&*key),
                    "{key} from {input:?}"
                );
                let own = made.rows.get(&key).map_or(&[][..], |own| own);
                for name in element.attributes().map(|attribute| attribute.name()) {
                    assert!(
                        own.contains(&name) || ["rel", "charset"].contains(&name),
                        "{name} from {input:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn text_stays_text() {
    let escaped =
        |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('\r', "&#13;");
    for (seed, policy) in builtin_policies().iter().enumerate() {
        for text in inputs(seed as u64, 300).iter().map(|text| text.replace('\0', "")) {
            let output = policy.clean(&format!("<p>{}", escaped(&text))).unwrap();
            assert_eq!(fragment(&output).root().text(), text);
        }
    }
}

/// The words of a tree as the writer of plain text shows them.
fn shown(document: &Document) -> String {
    Writer::new(Format::Text).render(document.root()).unwrap()
}

#[test]
fn prose_loses_no_word_that_a_reader_saw_and_joins_none() {
    let prose = policy("prose");
    for input in inputs(3, scaled(3000)) {
        // Each tag is followed by a word of its own, such as `[7]`.
        let pieces = input.split_inclusive('>').enumerate();
        let input: String = pieces.map(|(place, piece)| format!("{piece}[{place}]")).collect();
        let (before, output) = (shown(&fragment(&input)), prose.clean(&input).unwrap());
        let after = fragment(&output);
        let (kept, seen) = (after.root().text(), shown(&after));
        let words: Vec<String> = (0..80).map(|place| format!("[{place}]")).collect();
        for word in words.iter().filter(|&word| before.contains(word)) {
            assert!(kept.contains(word), "{word} is lost from {input:?}");
        }
        // A formula's notation has brackets and signs of its own.
        for pair in words.windows(2).filter(|_| !input.contains("<math")) {
            let were_apart = [" ", "\n", "\n\n"].iter().any(|gap| before.contains(&pair.join(gap)));
            assert!(
                !were_apart || !seen.contains(&pair.concat()),
                "{pair:?} in {input:?}\n{output}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_promises_hold_on_real_pages() {
    let policies = builtin_policies();
    let words = |text: &str| -> HashSet<String> {
        text.split(|it: char| !it.is_alphabetic()).map(str::to_owned).collect()
    };
    let paths = common::files(&common::shared("pages/utf8"), ".html");
    for (place, path) in paths.iter().take(scaled(70)).enumerate() {
        let page = std::fs::read_to_string(path).unwrap();
        assert_safe_and_settled(&policies[place % policies.len()], &page, place % 5 < 2);

        let input = fragment(&page);
        let output = fragment(&policies[0].clean_tree(&input).unwrap());
        let (seen, written) = (words(&shown(&input)), input.root().text());
        let (still_seen, kept) = (words(&shown(&output)), output.root().text());
        let mut missing = seen.difference(&still_seen);
        let lost = missing.find(|word| written.contains(*word) && !kept.contains(*word));
        assert_eq!(lost, None, "{}", path.display());
    }
}
