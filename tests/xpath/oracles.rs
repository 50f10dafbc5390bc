//! Compares results with libxml2's on XML, and with Chromium's on real pages.

#![allow(clippy::mutable_key_type, reason = "an item is hashed by its place, which never changes")]

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use pleach::Document;
use pleach::xpath::{Item, Options, Value};
use serde_json::{Value as Json, json};

use crate::common::{files, shared};
use crate::random::{Writer, document};
use crate::soup::Random;
use crate::{browser, xml};

fn hash(numbers: impl Iterator<Item = usize>) -> usize {
    numbers.fold(0, |hash, number| (hash * 31 + number) % 1_000_003)
}

/// A value as the oracles' scripts write it. Nodes are hashed in order: an element by its place,
/// and others by their text. lxml cannot give the root, so all sides leave it out.
fn digest(value: &Value<'_>, places: &HashMap<Item<'_>, usize>) -> Json {
    let of_text = |text: &str| hash(text.chars().map(|character| character as usize));
    match value {
        Value::Nodes(items) => {
            let items = items.iter().filter(|item| item.node().parent().is_some());
            let of_item = |item| places.get(item).copied().unwrap_or_else(|| of_text(&item.text()));
            json!([items.clone().count(), hash(items.map(of_item))])
        }
        Value::String(text) => json!(of_text(text)),
        Value::Number(number) if number.is_nan() => json!("NaN"),
        Value::Number(number) => json!(format!("{:016x}", (number + 0.0).to_bits())),
        other => json!(other.to_boolean()),
    }
}

/// Each expression starts from the root element. Gives how many of them found nodes.
fn compare(documents: &[Document], expressions: &[String], answers: &str) -> usize {
    let answers: Vec<Vec<Json>> = serde_json::from_str(answers).unwrap();
    assert_eq!((answers.len(), answers[0].len()), (documents.len(), expressions.len()));
    let options = Options::new().strict(true).namespace("p", "urn:p");
    let compiled: Vec<_> =
        expressions.iter().map(|text| options.compile(text).expect(text)).collect();
    let mut failures = Vec::new();
    for (number, (document, expected)) in documents.iter().zip(&answers).enumerate() {
        let elements = document.xpath("//*").unwrap();
        let places = elements.as_nodes().unwrap().iter().copied().zip(0..).collect();
        for (xpath, expected) in compiled.iter().zip(expected) {
            let found = digest(&xpath.evaluate(document.root_element().unwrap()).unwrap(), &places);
            if found != *expected {
                failures.push(format!("{xpath:?}: {found}, not {expected}, in document {number}"));
            }
        }
    }
    failures.sort_by_key(String::len);
    let count = failures.len();
    failures.truncate(30);
    assert!(failures.is_empty(), "{count} differences:\n{}", failures.join("\n"));
    let has_nodes = |answer: &Json| answer[0].as_u64().is_some_and(|count| count > 0);
    (0..expressions.len()).filter(|&each| answers.iter().any(|all| has_nodes(&all[each]))).count()
}

#[test]
#[ignore = "needs Debian's python3-lxml"]
fn random_expressions_give_libxml2s_results() {
    let (elements, attributes) = (&["a", "b", "c", "p:a", "p:*"], &["k", "l", "*", "p:k"]);
    let mut writer = Writer { random: Random(5), elements, attributes, is_free: true };
    let texts: Vec<String> = (0..12).map(|_| document(&mut writer.random)).collect();
    let expressions: Vec<String> = (0..4000).map(|_| writer.expression()).collect();

    let cases = tempfile::NamedTempFile::new().unwrap();
    fs::write(&cases, json!([texts, expressions]).to_string()).unwrap();
    let mut python = Command::new("/usr/bin/python3");
    let output =
        python.args(["-c", include_str!("libxml2.py")]).arg(cases.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let documents: Vec<Document> = texts.iter().map(|text| xml(text)).collect();
    let fruitful = compare(&documents, &expressions, str::from_utf8(&output.stdout).unwrap());
    assert!(fruitful > expressions.len() / 5, "{fruitful}");
}

#[test]
#[ignore = "needs ../shared and Chromium"]
fn real_and_random_expressions_give_chromiums_results() {
    let elements = &["div", "a", "li", "p", "SPAN", "h2", "td", "img", "svg"];
    let attributes = &["class", "href", "id", "width"];
    let mut writer = Writer { random: Random(7), elements, attributes, is_free: false };
    let real = fs::read_to_string(shared("xpath/spiders.txt")).unwrap();
    let random = (0..300).map(|_| writer.expression());
    let expressions: Vec<String> = real.lines().map(str::to_owned).chain(random).collect();

    // Chromium counts a character past U+FFFF as two.
    let is_left_out = |character| matches!(character, '\u{FEFF}' | '\u{10000}'..);
    let read = |path| fs::read_to_string(path).unwrap().replace(is_left_out, "");
    let pages: Vec<String> =
        files(&shared("pages/utf8"), ".html").iter().step_by(10).map(read).collect();
    let cases = format!("const PAGES = {}, EXPRESSIONS = {};", json!(pages), json!(expressions));
    let answers = browser::run(include_str!("browser.html"), &cases);

    let documents: Vec<Document> = pages.iter().map(|page| pleach::parse(page).unwrap()).collect();
    let fruitful = compare(&documents, &expressions, &answers);
    assert!(fruitful > expressions.len() / 6, "{fruitful}");
}
