//! The policy `standard` against Chromium's `setHTML` and `Document.parseHTML`.

use serde_json::{Value, json};

use crate::hostile::inputs;
use crate::{browser, common, policy};

/// Fails unless each result is Chromium's, or Chromium's is a tree that changes when it is written
/// and read again. Gives the share of the second sort.
fn share_of_unsettled(cases: impl Iterator<Item = (String, bool)>) -> f64 {
    let standard = policy("standard");
    let case = |(input, is_page): (String, bool)| {
        let ours = match is_page {
            true => standard.clean_tree(&pleach::parse(&input).unwrap()),
            false => standard.clean(&input),
        };
        json!([input, ours.unwrap(), is_page])
    };
    let cases: Vec<Value> = cases.map(case).collect();
    let script = format!("const CASES = {};", json!(cases));
    let report: Value =
        serde_json::from_str(&browser::run(include_str!("standard.html"), &script)).unwrap();
    let faults: Vec<String> =
        report["faults"].as_array().unwrap().iter().map(Value::to_string).collect();
    println!("of {}: {} same, {} unsettled", cases.len(), report["same"], report["unsettled"]);
    assert!(
        faults.is_empty(),
        "{} differ:\n{}",
        faults.len(),
        faults[..faults.len().min(25)].join("\n")
    );
    report["unsettled"].as_f64().unwrap() / cases.len() as f64
}

#[test]
#[ignore = "needs chromium"]
fn soup_gives_chromiums_result() {
    // Chromium's parser departs from the standard where a NUL comes before the body, and does not
    // count `search` among the special elements.
    let soups = inputs(86, 6000).into_iter();
    let soups = soups.map(|input| input.replace('\0', "").replace("search", "section"));
    let cases = soups.enumerate().map(|(place, input)| (input, place % 4 == 0));
    assert!(share_of_unsettled(cases) < 0.05);
}

#[test]
#[ignore = "needs chromium and ../shared"]
fn real_pages_give_chromiums_result() {
    let paths = common::files(&common::shared("pages/utf8"), ".html");
    let pages = paths.iter().map(|path| std::fs::read_to_string(path).unwrap());
    let pages = pages.map(|page| page.trim_start_matches('\u{FEFF}').to_owned());
    assert!(
        share_of_unsettled(pages.enumerate().map(|(place, page)| (page, place % 2 == 0))) < 0.05
    );
}
