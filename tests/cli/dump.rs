//! `pleach dump`, and the options that say how to parse.

use serde_json::Value;

use crate::{Folder, assert_has, pleach};

#[test]
fn dump_is_the_default_command_and_tree_its_default_format() {
    let folder = Folder::new().with("thé.HTM", "<p>x");
    let tree = folder.pleach("dump --format TREE thé.HTM").succeeds();
    assert_has(&tree, "└");
    assert_eq!(folder.pleach("thé.HTM").succeeds(), tree);
    assert_eq!(pleach("-").stdin("<p>x").succeeds(), tree);
    assert_eq!(pleach("").stdin("<p>x").succeeds(), tree);
}

#[test]
fn options_shape_the_tree() {
    for (arguments, input, expected) in [
        ("-f html", "x", "<html><head></head><body>x</body></html>\n"),
        ("-f test --depth 1", "x", "| <html>\n"),
        ("-f html --fragment", "<td>x", "<td>x</td>\n"),
        ("-f html --context table", "<td>x", "<tbody><tr><td>x</td></tr></tbody>\n"),
        ("-f test --fragment", "<noscript><b>", "| <noscript>\n|   <b>\n"),
        ("-f test --fragment --scripting", "<noscript><b>", "| <noscript>\n|   \"<b>\"\n"),
        ("-f test --syntax xml --no-namespaces", "<a:b/>", "| <a:b>\n"),
        ("-f text", "<title>t</title><p>a  b", "a b\n"),
        ("-f markdown", "<h2>a</h2>", "## a\n"),
    ] {
        assert_eq!(pleach(arguments).stdin(input).succeeds(), expected, "{arguments}");
    }
}

#[test]
fn json_names_its_file_and_gives_spans() {
    let line = pleach("-f json --spans --fragment").stdin("\n<p>x").succeeds();
    let json: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(json["file"], "<stdin>");
    assert_eq!(json["children"][1]["span"]["line"], 2);
}

#[test]
fn colour_is_for_terminals_or_on_request() {
    assert!(!pleach("").stdin("<p>").succeeds().contains('\x1B'));
    assert_has(&pleach("--color always").stdin("<p>").succeeds(), "\x1B[");
}

#[test]
fn bytes_that_contradict_their_declaration_get_a_warning() {
    for (input, text, label) in [
        ("<meta charset=latin1>thé".as_bytes(), "thÃ©\n", "utf-8"),
        (b"<meta charset=utf-8>th\xE9", "th\u{FFFD}\n", "latin1"),
    ] {
        let outcome = pleach("-f text").stdin(input).run();
        assert_eq!((outcome.status, &*outcome.stdout), (0, text));
        assert_has(&outcome.stderr, "--encoding");
        assert_eq!(pleach("-f text --encoding").arg(label).stdin(input).succeeds(), "thé\n");
        assert_eq!(pleach("-f text --quiet").stdin(input).succeeds(), text);
    }
}

#[test]
fn dropped_table_parts_get_a_warning() {
    for (arguments, status) in [("dump", 0), ("select td", 1)] {
        let outcome = pleach(arguments).stdin("<tr><td>1").run();
        assert_eq!((outcome.status, outcome.stderr.lines().count()), (status, 1));
        assert_has(&outcome.stderr, "--fragment");
    }
    pleach("").stdin("<table></table><td>").succeeds();
}

#[test]
fn what_is_left_out_of_xml_gets_a_warning_for_each_cause() {
    let input = format!("<!DOCTYPE a SYSTEM 'none.dtd'>\n<a>{}</a>", "&e;".repeat(50));
    let outcome = pleach("--syntax xml").stdin(input).run();
    assert_eq!(outcome.status, 0);
    assert!(outcome.stderr.lines().count() <= 2, "{outcome:?}");
    assert_has(&outcome.stderr, "<stdin>:2:4: ");
    assert_has(&outcome.stderr, "49 more");
}

#[test]
fn each_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&pleach("completions").arg(shell).succeeds(), "remove-nodes");
    }
}

#[test]
fn the_man_page_has_each_command_with_its_flags() {
    let page = pleach("man").succeeds();
    assert_has(&page, ".TH pleach 1");
    for part in ["PLEACH SELECT", "PLEACH DTD INFER", r"\-\-remove\-nodes", "Exit status"] {
        assert_has(&page, part);
    }
}

#[test]
fn input_that_is_plainly_read_the_wrong_way_gets_a_warning_that_names_the_flag() {
    let (input, flag) = ("<\0p\0>\0", "--encoding utf-16le");
    assert_has(&pleach("-").stdin(input).run().stderr, flag);
    pleach(flag).stdin(input).succeeds();
    pleach("-").stdin("<?xml version='1.0'?><html><p>a</p></html>").succeeds();
    assert_has(&pleach("--dtd docbook").fails(), "--extend docbook");
    assert_has(&pleach("--extend ofx").fails(), "--dtd ofx");
}

#[test]
fn xhtml_read_as_xml_can_have_htmls_kinds() {
    let page = "<html><head><title/></head><body><h2>Hi</h2><a href='u'>x</a></body></html>";
    let markdown = pleach("--syntax xml --extend xhtml -f md").stdin(page).succeeds();
    assert_eq!(markdown, "## Hi\n\n[x](u)\n");
}
