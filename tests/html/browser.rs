use std::io::Write;
use std::process::{Command, Stdio};

use pleach::{Dtd, Parser};
use serde_json::json;

use crate::common::shared;
use crate::soup::{Random, soups};
use crate::suite::{Case, assert_sound, dump};

const CONTEXTS: &[&str] = &[
    "div",
    "td",
    "tr",
    "tbody",
    "table",
    "caption",
    "colgroup",
    "select",
    "template",
    "html",
    "head",
    "body",
    "title",
    "script",
    "frameset",
    "form",
    "svg path",
    "svg foreignObject",
    "math mi",
];

fn browser_trees(cases: &[Case]) -> Vec<String> {
    let input: Vec<_> =
        cases.iter().map(|case| json!({"data": case.data, "context": case.context})).collect();
    let mut command = Command::new("python3");
    command
        .arg(shared("tools/browser-tree"))
        .arg("--json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut browser = command.spawn().unwrap();
    browser.stdin.take().unwrap().write_all(json!(input).to_string().as_bytes()).unwrap();
    serde_json::from_slice(&browser.wait_with_output().unwrap().stdout).unwrap()
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Whether the case may meet one of Chromium's departures from the standard, which
/// `docs/parsing.md` lists.
fn may_depart(case: &Case) -> bool {
    let has = |text: &str| case.data.contains(text);
    let is_in = |context: &str| case.context.as_deref() == Some(context);
    let after_body = case.data.find("</body>").into_iter().chain(case.data.find("</html>")).min();
    let has_late_blank = after_body.is_some_and(|at| {
        case.data[at..].split('>').any(|piece| piece.starts_with([' ', '\n', '\r']))
    });
    has("<search")
        || has_late_blank
        || (has("&#0;") && has("<frameset"))
        || ["clipPath", "foreignObject"].iter().any(|name| {
            let first = case.data.find(&format!("<{name}"));
            first.is_some_and(|at| case.data[at..].contains("<svg")) && has(&format!("</{name}"))
        })
        || (is_in("select") && has("<input"))
        || (is_in("template") && has("<form"))
}

/// `SOUP_SEED` and `SOUP_COUNT` try other inputs.
#[test]
#[ignore = "needs ../shared and Chromium"]
fn tag_soup_gives_the_browsers_tree() {
    let mut random = Random(7);
    let case = |data| {
        let context = (random.below(4) == 0).then(|| random.pick(CONTEXTS).to_owned());
        Case { data, context, scripting: Some(false), errors: Vec::new(), tree: String::new() }
    };
    let cases: Vec<Case> = soups(setting("SOUP_SEED", 1), setting("SOUP_COUNT", 5000) as usize)
        .into_iter()
        .map(case)
        .filter(|case| !may_depart(case))
        .collect();
    assert!(cases.len() > 3000);
    let trees = browser_trees(&cases);
    assert_eq!(trees.len(), cases.len());
    let mut failures = Vec::new();
    for (case, expected) in cases.iter().zip(trees) {
        let document = case.parsers(&Dtd::html())[0].parse(&case.data).unwrap();
        if dump(&document) != expected {
            failures.push(json!({"data": case.data, "context": case.context}).to_string());
        }
    }
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
}

#[test]
#[ignore = "needs ../shared and Chromium"]
fn our_own_cases_have_the_browsers_trees() {
    let mut cases = crate::modes::own_cases();
    cases.retain(|case| case.scripting != Some(true) && !case.data.starts_with("<button>"));
    for (case, tree) in cases.iter().zip(browser_trees(&cases)) {
        assert_eq!(case.tree, tree, "{:?}", case.data);
    }
}

#[test]
fn tag_soup_gives_a_sound_tree_with_or_without_diagnostics() {
    for text in soups(2, 3000) {
        let document = Parser::new(&Dtd::html()).diagnostics(true).parse(&text).unwrap();
        assert_sound(&document);
        assert_eq!(dump(&document), dump(&pleach::parse(&text).unwrap()), "{text:?}");
    }
}
