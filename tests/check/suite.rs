//! Scores `check` on the labelled documents of the Nu checker's suite.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};

use flate2::read::GzDecoder;
use pleach::check::Severity;
use pleach::{Diagnostic, Dtd, Parser};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::common;

/// The attribute or else the element that Nu's words for a fault are about.
fn subject(cause: &str) -> Option<&str> {
    let leads = ["for attribute “", "Attribute “", "required attribute “", "Element “"];
    let named = leads.iter().find_map(|lead| cause.split_once(lead)?.1.split('”').next());
    named.or_else(|| cause.strip_prefix("The “")?.split('”').next())
}

fn sort(file: &str, cause: &str) -> &'static str {
    const URLS: [&str; 9] =
        ["href", "src", "cite", "action", "formaction", "data", "poster", "itemid", "itemtype"];
    let attribute = subject(cause).filter(|_| cause.starts_with("Bad value"));
    let is_about =
        |words: &[&str]| words.iter().any(|word| file.contains(word) || cause.contains(word));
    match attribute {
        Some(name) if URLS.contains(&name) || file.contains("type-url") => "URLs",
        _ if is_about(&["aria", "role"]) => "ARIA",
        _ if is_about(&["/img/", "/picture/", "srcset", "“sizes”"]) => "images",
        Some(_) if is_about(&["date", "time", "week", "month"]) => "dates",
        Some(_) => "other values",
        None => "structure",
    }
}

/// Whether an error is about what Nu's is about, as far as the words of each show.
fn is_for(cause: &str, error: &Diagnostic, source: &str) -> bool {
    let ours = format!("{} {source}", error.message()).to_lowercase();
    subject(cause).is_none_or(|name| ours.contains(&name.to_lowercase()))
}

/// The rules were written without sight of one case in five, which are scored apart.
fn is_set_aside(file: &str) -> bool {
    Sha256::digest(file)[0] % 5 == 0
}

#[test]
#[ignore = "needs ../shared"]
fn invalid_documents_are_caught_and_valid_ones_pass() {
    let file = std::fs::File::open(common::shared("conformance/cases.jsonl.gz")).unwrap();
    let parser = Parser::new(&Dtd::html()).diagnostics(true);
    // By part and by sort: how many are right, and how many there are.
    let mut scores = BTreeMap::<(&str, &str), (u32, u32)>::new();
    for line in BufReader::new(GzDecoder::new(file)).lines() {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let [name, verdict, cause, text] =
            ["file", "verdict", "cause", "text"].map(|key| case[key].as_str().unwrap_or_default());
        let document = parser.parse(text).unwrap();
        let problems = document.check().unwrap();
        let mut errors = problems.iter().filter(|each| each.severity() == Severity::Error);
        let (sorts, is_right) = match verdict {
            "error" => {
                let is_caught =
                    errors.any(|it| is_for(cause, it, document.source(it.span()).unwrap()));
                (vec!["all invalid", sort(name, cause)], is_caught)
            }
            _ => (vec!["valid"], errors.next().is_none()),
        };
        let part = if is_set_aside(name) { "set aside" } else { "seen" };
        for sort in sorts {
            let (right, all) = scores.entry((part, sort)).or_default();
            (*right, *all) = (*right + u32::from(is_right), *all + 1);
        }
    }
    scores
        .iter()
        .for_each(|((part, sort), (right, all))| println!("{part}, {sort}: {right} of {all}"));
    assert_eq!(scores.len(), 16);
    for ((part, sort), (right, all)) in scores {
        let least = match sort {
            "valid" => 99,
            "all invalid" => 97,
            _ => 90,
        };
        assert!(100 * right >= least * all, "{part}, {sort}: {right} of {all}");
    }
}
