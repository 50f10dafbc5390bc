//! The W3C XML Conformance Test Suite.

use std::fs;
use std::path::PathBuf;

use pleach::{Document, Error, FileResolver, Parser};

use crate::{canonical, common, parser};

pub struct Case {
    pub id: String,
    /// `valid`, `invalid`, `not-wf`, or `error`, for which any outcome is right.
    pub class: String,
    pub path: PathBuf,
    pub parser: Parser,
    output: Option<PathBuf>,
    needs_files: bool,
    has_namespaces: bool,
}

impl Case {
    pub fn parse(&self) -> Result<Document, Error> {
        self.parser.parse_bytes(&fs::read(&self.path).unwrap())
    }

    /// How the outcome differs from what the suite wants.
    fn miss(&self, outcome: Result<Document, Error>) -> Option<String> {
        let how = match (self.class.as_str(), outcome) {
            ("error", _) => return None,
            ("not-wf", Ok(_)) => "accepted".to_owned(),
            ("not-wf", Err(error)) if error.position().is_some() => return None,
            (_, Err(error)) => error.to_string(),
            (_, Ok(document)) => {
                let expected = fs::read_to_string(self.output.as_ref()?).unwrap();
                Some(canonical::form(&document)).filter(|form| *form != expected)?
            }
        };
        Some(self.describe(how))
    }

    fn describe(&self, outcome: impl std::fmt::Display) -> String {
        format!("{} {}: {outcome}", self.id, self.path.display())
    }
}

pub fn cases() -> Vec<Case> {
    let folder = common::shared("xmlconf");
    let files = FileResolver::new().allow_dir(&folder).unwrap();
    let table = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    let each = table.lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split('\t').collect();
        let [id, class, entities, namespaces, path, output, ..] = fields[..] else {
            panic!("{line}")
        };
        let path = folder.join(path);
        Case {
            id: id.into(),
            class: class.into(),
            parser: parser()
                .namespaces(namespaces == "yes")
                .resolver(files.clone())
                .location(&path),
            path,
            output: (!output.is_empty()).then(|| folder.join(output)),
            needs_files: entities != "none",
            has_namespaces: namespaces == "yes",
        }
    });
    let cases: Vec<Case> = each.collect();
    assert!(cases.len() > 1600);
    cases
}

#[track_caller]
fn assert_none(misses: impl Iterator<Item = String>) {
    let misses: Vec<String> = misses.collect();
    assert!(misses.is_empty(), "{} misses:\n{}", misses.len(), misses.join("\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn verdicts_and_canonical_forms() {
    assert_none(cases().iter().filter_map(|case| case.miss(case.parse())));
}

#[test]
#[ignore = "needs ../shared"]
fn cases_that_need_no_files_need_no_resolver() {
    assert_none(cases().iter().filter(|case| !case.needs_files).filter_map(|case| {
        let parser = parser().namespaces(case.has_namespaces);
        case.miss(parser.parse_bytes(&fs::read(&case.path).unwrap()))
    }));
}

/// The cases of this class, parsed to be checked.
fn checkable(class: &str, is_pedantic: bool) -> impl Iterator<Item = (Case, Document)> {
    cases().into_iter().filter(move |case| case.class == class).map(move |case| {
        let case = Case { parser: case.parser.diagnostics(true).pedantic(is_pedantic), ..case };
        let document = case.parse().unwrap();
        (case, document)
    })
}

#[test]
#[ignore = "needs ../shared"]
fn no_valid_case_is_flagged() {
    assert_none(checkable("valid", true).filter_map(|(case, document)| {
        document.check().unwrap().first().map(|problem| case.describe(problem))
    }));
}

/// The suite also counts it as invalid to declare no element at all, which a check lets pass.
#[test]
#[ignore = "needs ../shared"]
fn every_invalid_case_that_declares_an_element_is_flagged() {
    let (passed, flagged): (Vec<_>, Vec<_>) =
        checkable("invalid", false).partition(|(_, document)| document.check().unwrap().is_empty());
    println!("{} of {} are flagged", flagged.len(), flagged.len() + passed.len());
    let missed = passed.iter().filter(|(_, document)| document.dtd().elements().next().is_some());
    assert_none(missed.map(|(case, _)| case.describe("nothing was found")));
}

#[test]
#[ignore = "needs ../shared"]
fn a_pedantic_check_flags_every_invalid_case() {
    let missed = checkable("invalid", true).filter(|(_, it)| it.check().unwrap().is_empty());
    assert_none(missed.map(|(case, _)| case.describe("nothing was found")));
}
