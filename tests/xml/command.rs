//! XML through the real binary.

#[path = "../common/cli.rs"]
mod cli;

use std::fs;
use std::path::Path;

use self::cli::{Run, pleach};
use crate::safety::ladder;

fn xml(command: &str, text: &str) -> Run {
    pleach(command.split(' ').chain(["--syntax", "xml"])).stdin(text)
}

#[test]
fn ill_formed_xml_stops_dump_and_is_a_problem_for_check() {
    let text = "<a>\n <b></a>";
    assert!(xml("dump", text).fails().contains(":2:5: `</a>` does not close `<b>`"));
    let checked = xml("check -f short", text).run();
    assert_eq!(checked.status, 1);
    assert!(checked.stdout.contains(":2:5: ") && checked.stdout.contains("[not-well-formed]"));
}

#[test]
fn a_check_needs_no_dtd_unless_it_is_pedantic() {
    assert_eq!(xml("check", "<a/>").succeeds(), "");
    assert!(xml("check --pedantic", "<a/>").run().stdout.contains("no-dtd"));
}

#[test]
fn namespaces_can_be_turned_off() {
    assert!(xml("dump", "<p:a/>").fails().contains("`xmlns:p`"));
    assert!(xml("dump -f xml --no-namespaces", "<p:a/>").succeeds().ends_with("<p:a/>\n"));
}

#[test]
fn a_bomb_is_refused_by_the_name_of_its_limit() {
    let text = format!("<!DOCTYPE a [{}]><a>&e9;</a>", ladder(&"x".repeat(1000), 10, 9));
    assert!(xml("dump", &text).fails().contains("--max-expansion"));
}

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn text_of(folder: &Path) -> Run {
    pleach(["-f", "text"]).arg(folder.join("a.xml"))
}

#[test]
fn a_file_beside_the_document_is_read_only_if_it_is_allowed() {
    let document = "<!DOCTYPE a [<!ENTITY e SYSTEM 'e.txt'>]><a>green &e;</a>";
    let folder = folder(&[("a.xml", document), ("e.txt", "tea")]);
    let refused = text_of(folder.path()).run();
    assert_eq!((refused.status, refused.stdout.trim()), (0, "green"));
    assert!(refused.stderr.contains("--allow-dir"), "{refused:?}");
    let allowed = text_of(folder.path()).arg("--allow-dir").arg(folder.path());
    assert_eq!(allowed.succeeds(), "green tea\n");
}

#[test]
fn a_chosen_dtd_reads_its_modules_but_does_not_vouch_for_the_document() {
    let folder = folder(&[
        ("a.dtd", "<!ELEMENT a ANY><!ENTITY % module SYSTEM 'a.ent'>%module;"),
        ("a.ent", "<!ENTITY tea 'Assam'>"),
        ("catalog", "PUBLIC '-//Tea//DTD A//EN' a.dtd"),
        ("e.txt", "private"),
        (
            "a.xml",
            "<!DOCTYPE a PUBLIC '-//Tea//DTD A//EN' 'absent.dtd' [<!ENTITY e SYSTEM 'e.txt'>]>\
             <a>&tea;&e;</a>",
        ),
    ]);
    for (flag, file) in [("--dtd", "a.dtd"), ("--catalog", "catalog")] {
        let outcome = text_of(folder.path()).arg(flag).arg(folder.path().join(file)).run();
        assert_eq!((outcome.stdout.trim(), outcome.stderr.lines().count()), ("Assam", 1));
    }
}
