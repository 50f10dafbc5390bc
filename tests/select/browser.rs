//! Compares matches with those of Chromium's `querySelectorAll`.

use std::collections::HashMap;
use std::fs;

use pleach::{Node, Selector};
use serde_json::json;

use crate::chromium;
use crate::common::{files, shared};
use crate::random::{page, selector};
use crate::soup::Random;

/// How many elements match, and the sum of their places in the page.
type Matches = (usize, usize);

fn ask_browser(pages: &[String], selectors: &[String]) -> Vec<Vec<Matches>> {
    let cases = format!("const PAGES = {}, SELECTORS = {};", json!(pages), json!(selectors));
    serde_json::from_str(&chromium::run(include_str!("browser.html"), &cases)).unwrap()
}

/// Gives how many of the selectors matched anything.
fn compare(pages: &[String], selectors: &[String], name: impl Fn(usize) -> String) -> usize {
    let answers = ask_browser(pages, selectors);
    assert_eq!(answers.len(), pages.len());
    let compiled: Vec<Selector> = selectors.iter().map(|text| text.parse().unwrap()).collect();
    let mut failures = Vec::new();
    for (number, (page, expected)) in pages.iter().zip(&answers).enumerate() {
        let document = pleach::parse(page).unwrap();
        let places: HashMap<_, usize> =
            document.select("*").unwrap().map(Node::id).zip(0..).collect();
        for (selector, &expected) in compiled.iter().zip(expected) {
            let found = selector.select(document.root());
            let found =
                found.fold((0, 0), |(count, sum), node| (count + 1, sum + places[&node.id()]));
            if found != expected {
                failures.push(format!(
                    "{selector:?}: {found:?}, not {expected:?}, in {}",
                    name(number)
                ));
            }
        }
    }
    let count = failures.len();
    failures.truncate(40);
    assert!(failures.is_empty(), "{count} differences:\n{}", failures.join("\n"));
    (0..selectors.len()).filter(|&each| answers.iter().any(|page| page[each].0 > 0)).count()
}

#[test]
#[ignore = "needs ../shared and Chromium"]
fn real_pages_have_the_browsers_matches() {
    let paths = files(&shared("pages/utf8"), ".html");
    let read = |path| fs::read_to_string(path).unwrap().trim_start_matches('\u{FEFF}').to_owned();
    let pages: Vec<String> = paths.iter().map(read).collect();
    let lines = include_str!("selectors.txt").lines().filter(|line| !line.starts_with("# "));
    let selectors: Vec<String> = lines.map(str::to_owned).collect();
    let fruitful = compare(&pages, &selectors, |number| paths[number].display().to_string());
    assert!(fruitful > selectors.len() * 9 / 10, "{fruitful}");
}

#[test]
#[ignore = "needs Chromium"]
fn random_selectors_have_the_browsers_matches() {
    let mut random = Random(11);
    let pages: Vec<String> = (0..60).map(|_| page(&mut random)).collect();
    let selectors: Vec<String> = (0..1500).map(|_| selector(&mut random, 2, true)).collect();
    let fruitful = compare(&pages, &selectors, |number| pages[number].clone());
    assert!(fruitful > selectors.len() / 3, "{fruitful}");
}

#[test]
#[ignore = "needs Chromium"]
fn random_forms_have_the_browsers_states() {
    let pieces: Vec<&str> =
        "<form>|<form id=f>|</form>|<fieldset>|<fieldset disabled>|</fieldset>|\
        <legend>|</legend>|<div>|</div>|<input>|<input required>|<input type=hidden required>|\
        <input type=range required>|<input type=checkbox checked required>|<input checked>|\
        <input type=RADIO name=a checked>|<input type=radio name=b checked disabled>|\
        <input type=radio checked>|<input type=radio name=a>|<button required></button>|\
        <button disabled></button>|<textarea required disabled></textarea>|<a disabled href=x></a>|\
        <select>|<select required size=3>|<select multiple>|<select disabled>|</select>|</select>|\
        <option>|<option>|<option selected>|<option disabled>|<optgroup>|<optgroup disabled>|\
        <datalist>|</datalist>|<output></output>"
            .split('|')
            .collect();
    let mut random = Random(3);
    let pages: Vec<String> =
        (0..3000).map(|_| (0..9).map(|_| random.pick(&pieces)).collect()).collect();
    let selectors = [":checked", ":disabled", ":enabled", ":required"].map(String::from);
    assert_eq!(compare(&pages, &selectors, |number| pages[number].clone()), 4);
}
