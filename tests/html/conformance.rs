use std::fs;

use pleach::{Document, Dtd, EncodingSource, Parser};
use sha2::{Digest, Sha256};

use crate::common::{files, shared};
use crate::suite::{assert_sound, cases, dump};

#[test]
#[ignore = "needs ../shared"]
fn tree_construction_suite() {
    let all: Vec<_> = files(&shared("html5/tree-construction"), ".dat")
        .iter()
        .flat_map(|path| cases(path))
        .collect();
    assert_eq!(all.len(), 1930);
    let mut failures = Vec::new();
    for case in &all {
        for parser in case.parsers(&Dtd::html()) {
            let document = parser.diagnostics(true).parse(&case.data).unwrap();
            assert_sound(&document);
            if dump(&document) != case.tree {
                failures.push(format!(
                    "{:?} in {:?}\n{}but got\n{}",
                    case.data,
                    case.context,
                    case.tree,
                    dump(&document)
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn encoding_suite() {
    let mut count = 0;
    for path in files(&shared("html5/encoding"), ".dat") {
        // One character for each byte, to split the file as text.
        let text: String = fs::read(path).unwrap().into_iter().map(char::from).collect();
        for case in text.split("#data\n").skip(1) {
            let (data, expected) = case.split_once("\n#encoding\n").unwrap();
            let bytes: Vec<u8> = data.chars().map(|character| character as u8).collect();
            let encoding =
                Parser::new(&Dtd::html()).parse_bytes(&bytes).unwrap().encoding().unwrap();
            let is_undeclared = encoding.source() == EncodingSource::Guess && bytes.is_ascii();
            let found = if is_undeclared { "windows-1252" } else { encoding.name() };
            assert_eq!(found.to_lowercase(), expected.trim().to_lowercase(), "{data}");
            count += 1;
        }
    }
    assert_eq!(count, 82);
}

fn hash(document: &Document) -> String {
    Sha256::digest(dump(document)).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn utf8_pages_give_the_browsers_tree() {
    let list = fs::read_to_string(shared("pages/utf8.sha256")).unwrap();
    assert_eq!(list.lines().count(), 200);
    for (expected, name) in list.lines().map(|line| line.split_once("  ").unwrap()) {
        let text = fs::read_to_string(shared("pages/utf8").join(name)).unwrap();
        assert_eq!(hash(&pleach::parse(&text).unwrap()), expected, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn legacy_pages_give_the_browsers_tree_with_no_hint() {
    let list = fs::read_to_string(shared("pages/legacy.tsv")).unwrap();
    assert_eq!(list.lines().skip(1).count(), 21);
    for line in list.lines().skip(1) {
        let [name, encoding, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let bytes = fs::read(shared("pages/legacy").join(name)).unwrap();
        let document = Parser::new(&Dtd::html()).parse_bytes(&bytes).unwrap();
        assert_eq!(
            (document.encoding().unwrap().name(), &*hash(&document)),
            (encoding, expected),
            "{name}"
        );
    }
}
