//! Compares matches with those of Chromium's `querySelectorAll`.

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use pleach::{Node, Selector};
use serde_json::json;

use crate::common::{files, shared};
use crate::soup::Random;

/// How many elements match, and the sum of their places in the page.
type Matches = (usize, usize);

fn ask_browser(pages: &[String], selectors: &[String]) -> Vec<Vec<Matches>> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    let cases = format!("const PAGES = {}, SELECTORS = {};", json!(pages), json!(selectors));
    fs::write(path("cases.js"), cases).unwrap();
    fs::write(path("browser.html"), include_str!("browser.html")).unwrap();
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-background-networking", "--dump-dom"])
        .args(["--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", path("profile")))
        .arg(format!("file://{}", path("browser.html")))
        .output()
        .expect("this test needs chromium");
    let page = String::from_utf8(output.stdout).unwrap();
    let answer = page.split_once("<pre id=\"out\">").unwrap().1.split_once("</pre>").unwrap().0;
    serde_json::from_str(answer).unwrap()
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

const NAMES: &[&str] = &["div", "span", "section", "a", "svg", "foreignObject", "template", "x-y"];

fn page(random: &mut Random) -> String {
    const ATTRIBUTES: &[&str] = &[
        "",
        "",
        " class=k",
        " class='K l'",
        " id=i",
        " lang=en-GB",
        " lang=''",
        " xml:lang=de",
        " href=h",
        " xlink:href=h",
        " type=T",
        " viewbox=v",
    ];
    let mut text = random.pick(&["", "<!doctype html>"]).to_owned();
    for _ in 0..60 {
        text += &match random.below(10) {
            0..=3 => format!("<{}{}>", random.pick(&NAMES[..3]), random.pick(ATTRIBUTES)),
            4 => format!("<{}{}>", random.pick(NAMES), random.pick(ATTRIBUTES)),
            5..=8 => format!("</{}>", random.pick(NAMES)),
            _ => random.pick(&["x", " ", "<!---->"]).to_owned(),
        };
    }
    text
}

fn selector(random: &mut Random, depth: usize, may_use_has: bool) -> String {
    let mut text = compound(random, depth, may_use_has);
    for _ in 0..random.below(3) {
        text += random.pick(&[" ", " > ", " + ", " ~ ", ", "]);
        text += &compound(random, depth, may_use_has);
    }
    text
}

fn compound(random: &mut Random, depth: usize, may_use_has: bool) -> String {
    const TESTS: &[&str] = &[
        ".k",
        ".l",
        "#I",
        "[href]",
        "[*|href]",
        "[type=t]",
        "[viewBox]",
        ":lang(en)",
        ":lang(de)",
        ":empty",
        ":any-link",
        ":first-child",
        ":last-of-type",
        ":only-child",
        ":nth-child(2n)",
        ":nth-last-of-type(2)",
    ];
    let name = if random.below(3) == 0 { random.pick(NAMES) } else { "*" };
    let test = match random.below(if depth == 0 { 4 } else { 8 }) {
        0 | 1 => String::new(),
        2 | 3 => random.pick(TESTS).to_owned(),
        4 | 5 if may_use_has => {
            let combinator = random.pick(&["", ">", "+", "~"]);
            format!(":has({combinator} {})", selector(random, depth - 1, false))
        }
        _ => {
            let opening = random.pick(&[":is(", ":not(", ":nth-child(odd of "]);
            format!("{opening}{})", selector(random, depth - 1, may_use_has))
        }
    };
    format!("{name}{test}")
}
