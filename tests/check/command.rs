use serde_json::{Value, json};

use crate::cli::pleach;

const FAULTY: &str = "<!doctype html><title>é</title>\n<p>é<p shade=dark></b>";

#[test]
fn the_status_says_whether_there_are_problems() {
    assert_eq!(pleach(["check", "fixtures/check/valid.html"]).succeeds(), "");
    assert_eq!(pleach(["check"]).stdin(FAULTY).run().status, 1);
    assert!(pleach(["check", "missing.html"]).fails().contains("missing.html"));
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let check =
        |flags: &[&str]| pleach([&["check", "--fragment"], flags].concat()).stdin("<p align=left>");
    assert!(check(&[]).succeeds().starts_with("warning[obsolete-attribute]: "));
    assert!(check(&["-f", "short"]).succeeds().starts_with("<stdin>:1:4: warning: "));
    assert!(check(&["-f", "json"]).succeeds().contains(r#""severity":"warning""#));
    assert_eq!(check(&["--strict"]).run().status, 1);
    assert_eq!(check(&["--strict", "--ignore", "obsolete-attribute"]).succeeds(), "");
}

#[test]
fn a_snippet_shows_a_second_place() {
    let shown = pleach(["check", "--fragment"]).stdin("<p><div>\nx</div></p>").run().stdout;
    assert!(shown.contains("2 | x</div></p>\n  |        ^^^^\n"), "{shown}");
    assert!(shown.contains("1 | <p><div>\n  |    ---- `<div>` ends the paragraph here"), "{shown}");
}

#[test]
fn a_snippet_points_at_the_problem() {
    let shown = pleach(["check"]).stdin(FAULTY).run().stdout;
    let lines: Vec<&str> = shown.lines().collect();
    assert_eq!(lines[0], "error[unknown-attribute]: `<p>` has no attribute `shade`");
    assert_eq!(lines[1], " --> <stdin>:2:8");
    assert!(shown.contains("2 | <p>é<p shade=dark></b>\n  |        ^^^^^\n"), "{shown}");
}

#[test]
fn a_snippet_of_a_long_line_is_short_and_keeps_its_column() {
    let page = format!("{0}<p x>{0}", "é".repeat(5000));
    let shown = pleach(["check", "--fragment"]).stdin(page).run().stdout;
    assert!(shown.contains("<stdin>:1:5004") && shown.len() < 500, "{shown}");
}

#[test]
fn the_documents_control_characters_do_not_reach_the_terminal() {
    for format in ["snippet", "short"] {
        let run = pleach(["check", "--fragment", "-f", format]).stdin("<p \x1B[2J\u{9B}0m>");
        let shown = run.run().stdout;
        assert!(shown.contains("unknown-attribute"));
        assert!(!shown.contains(['\x1B', '\u{9B}']), "{shown:?}");
    }
}

#[test]
fn json_has_a_line_for_each_problem() {
    let shown = pleach(["check", "--format", "json"]).stdin(FAULTY).run().stdout;
    let lines: Vec<Value> = shown.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first = json!({
        "file": "<stdin>", "entity": null, "line": 2, "column": 8, "start": 41, "end": 46,
        "code": "unknown-attribute", "message": "`<p>` has no attribute `shade`",
        "severity": "error",
    });
    assert_eq!((&lines[0], &lines[1]["code"], lines.len()), (&first, &json!("dropped-end-tag"), 2));
}

#[test]
fn codes_can_be_silenced() {
    let some =
        pleach(["check", "-f", "short", "--ignore", "unknown-attribute"]).stdin(FAULTY).run();
    assert_eq!((some.status, some.stdout.lines().count()), (1, 1));
    let all = pleach(["check", "--ignore", "Unknown-Attribute,dropped-end-tag"]).stdin(FAULTY);
    assert_eq!(all.succeeds(), "");
    assert!(pleach(["check", "--ignore", "unknown"]).fails().contains("--list-codes"));
    assert_eq!(
        pleach(["check", "--list-codes"]).succeeds().lines().count(),
        pleach::Code::all().count()
    );
}

#[test]
fn xml_that_is_not_well_formed_is_a_problem() {
    let outcome = pleach(["check", "--syntax", "xml"]).stdin("\u{FEFF}<a>\r\n é<b></a>").run();
    assert_eq!((outcome.status, &*outcome.stderr), (1, ""));
    assert!(outcome.stdout.starts_with("error[not-well-formed]"));
    assert!(outcome.stdout.contains("2 |  é<b></a>\n  |      ^\n"), "{}", outcome.stdout);
}

#[test]
fn many_documents_are_reported_in_order_and_one_failure_stops_none() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.html", "<title>a</title>"), ("b.xml", "<a>"), ("c.xml", "<a/>")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let outcome = pleach(["check", "-f", "short", "missing.html"]).arg(folder.path()).run();
    let codes: Vec<&str> =
        outcome.stdout.lines().map(|it| it.rsplit(' ').next().unwrap()).collect();
    assert_eq!((outcome.status, &codes[..]), (2, &["[missing-doctype]", "[not-well-formed]"][..]));
    assert!(outcome.stdout.contains("b.xml:1:4: "));
}

#[test]
fn a_template_that_is_part_of_a_page_is_checked_as_one() {
    let check = |text| pleach(["check", "--extend", "jinja", "-f", "short"]).stdin(text).run();
    assert_eq!(check("{% for a in b %}<tr><td>{{ a }}</td></tr>{% endfor %}").stdout, "");
    assert!(check("<li colour=red>{{ a }}</li>").stdout.ends_with("[unknown-attribute]\n"));
    assert!(check("<html><title>{{ a }}</title>").stdout.contains("[missing-doctype]"));
    assert_eq!(pleach(["check"]).stdin("<p>a").run().status, 1);
}
