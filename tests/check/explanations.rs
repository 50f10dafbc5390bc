//! Each code has an explanation, whose examples are wrong and right as it says.

use pleach::check::Explanation;
use pleach::{Code, Dtd, Parser};

use crate::cli::pleach;

/// A parser for the examples of a code.
fn parser(code: Code, explanation: &Explanation) -> Parser {
    let all = include_str!("../../dtd/check/codes.toml");
    let entry = all.split("\n\n").find(|entry| entry.starts_with(&format!("[{code}]"))).unwrap();
    let read_as = entry.lines().find_map(|line| line.strip_prefix("read_as = "));
    let html = explanation.table().map_or(Dtd::html(), |it| Dtd::html().extend_toml(it).unwrap());
    let parser = match read_as.map(|name| name.trim_matches('"')) {
        None => Parser::new(&html).fragment(true),
        Some("page") => Parser::new(&html),
        Some(syntax @ ("xml" | "sgml")) => Parser::new(&Dtd::new(syntax.parse().unwrap())),
        Some(extension) => Parser::new(&html.extend_builtin(extension).unwrap()).fragment(true),
    };
    parser.diagnostics(true).pedantic(explanation.rule().contains("on request"))
}

#[test]
fn each_wrong_example_has_its_code_and_each_right_one_has_no_problem() {
    for code in Code::all() {
        let explanation = Explanation::of(code).unwrap();
        let Some((wrong, right)) = explanation.example() else { continue };
        let parser = parser(code, &explanation);
        let codes = |text| match parser.parse(text) {
            Ok(document) => document.check().unwrap().iter().map(|it| it.code().name()).collect(),
            Err(_) => vec!["not-well-formed"],
        };
        assert!(codes(wrong).contains(&code.name()), "{code}: {:?}", codes(wrong));
        assert_eq!(codes(right), [""; 0], "{code}");
    }
}

#[test]
fn the_command_gives_the_rule_its_section_and_the_examples() {
    let shown = pleach(["check", "--explain", "Redundant-Role"]).succeeds();
    assert!(shown.starts_with("warning[redundant-role]: "), "{shown}");
    assert!(shown.contains("\nSee ARIA in HTML "), "{shown}");
    assert!(
        shown.ends_with("Wrong:\n    <nav role=navigation></nav>\n\nRight:\n    <nav></nav>\n"),
        "{shown}"
    );
    assert!(pleach(["check", "--explain", "tea"]).fails().contains("--list-codes"));
}
