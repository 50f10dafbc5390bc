//! The cases in `fixtures/html`: a file for each insertion mode, and for each part of the tokenizer.

use pleach::stream::Event;
use pleach::{Dtd, Parser};

use crate::common::{files, fixture};
use crate::suite::{Case, assert_sound, cases, dump};

pub fn own_cases() -> Vec<Case> {
    let all: Vec<Case> = files(&fixture("html"), ".dat").iter().flat_map(|it| cases(it)).collect();
    assert!(all.len() > 160);
    all
}

#[test]
fn each_input_gives_its_tree_and_its_errors() {
    for case in own_cases() {
        for parser in case.parsers(&Dtd::html()) {
            assert_eq!(dump(&parser.parse(&case.data).unwrap()), case.tree, "{:?}", case.data);
            let document = parser.diagnostics(true).parse(&case.data).unwrap();
            assert_sound(&document);
            assert_eq!(dump(&document), case.tree, "{:?}", case.data);
            let mut errors = document.diagnostics().to_vec();
            errors.dedup();
            let errors: Vec<&str> = errors.iter().map(|error| error.code().name()).collect();
            assert_eq!(errors, case.errors, "{:?}", case.data);
        }
    }
}

/// The names of the elements that start, unless the stream says that the tree differs.
fn streamed_names(parser: &Parser, text: &str) -> Option<Vec<String>> {
    let (mut reader, mut names) = (parser.stream(text.as_bytes()).unwrap(), Vec::new());
    loop {
        match reader.next_event().unwrap() {
            Event::Start(tag) => names.push(tag.name().to_owned()),
            Event::Diagnostic(fault, _) if fault.code().name() == "differs-from-tree" => {
                return None;
            }
            Event::EndOfInput => return Some(names),
            _ => {}
        }
    }
}

#[test]
fn a_stream_has_the_trees_elements_or_says_that_it_differs() {
    let mut agreed = 0;
    for case in own_cases() {
        let parser = case.parsers(&Dtd::html()).remove(0).diagnostics(true);
        let Some(streamed) = streamed_names(&parser, &case.data) else { continue };
        let document = parser.parse(&case.data).unwrap();
        let names: Vec<&str> = document.root().descendants().filter_map(|it| it.name()).collect();
        assert_eq!(streamed, names, "{:?}", case.data);
        agreed += 1;
    }
    assert!(agreed > 120, "{agreed}");
}
