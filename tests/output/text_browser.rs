//! Compares the visible text of real pages with Chromium's `innerText`.

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use pleach::{Format, Writer};
use serde_json::json;

use crate::common::{files, shared};

fn inner_texts(pages: &[String]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    fs::write(path("pages.js"), format!("const PAGES = {};", json!(pages))).unwrap();
    fs::write(path("browser.html"), include_str!("text_browser.html")).unwrap();
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-background-networking", "--dump-dom"])
        .args(["--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"])
        .args(["--no-proxy-server"].into_iter().chain(is_root.then_some("--no-sandbox")))
        .arg(format!("--user-data-dir={}", path("profile")))
        .arg(format!("file://{}", path("browser.html")))
        .output()
        .expect("this test needs chromium");
    let page = String::from_utf8(output.stdout).unwrap();
    let answer = page.split_once("<pre id=\"out\">").unwrap().1.split_once("</pre>").unwrap().0;
    serde_json::from_str(answer).unwrap()
}

/// How many words two texts share, with their repeats, and how many the longer has.
fn shared_words(ours: &str, theirs: &str) -> (usize, usize) {
    let mut counts: HashMap<&str, [usize; 2]> = HashMap::new();
    for (side, text) in [ours, theirs].into_iter().enumerate() {
        text.split_whitespace().for_each(|word| counts.entry(word).or_default()[side] += 1);
    }
    let total = |side: usize| counts.values().map(|both| both[side]).sum::<usize>();
    (counts.values().map(|&[one, other]| one.min(other)).sum(), total(0).max(total(1)))
}

#[test]
#[ignore = "needs ../shared and Chromium"]
fn real_pages_have_the_words_that_a_browser_shows() {
    let read = |path| fs::read_to_string(path).unwrap().trim_start_matches('\u{FEFF}').to_owned();
    let pages: Vec<String> = files(&shared("pages/utf8"), ".html").iter().map(read).collect();
    let (texts, writer) = (inner_texts(&pages), Writer::new(Format::Text).visible(true));
    assert_eq!(texts.len(), pages.len());
    let (mut same, mut all) = (0, 0);
    for (page, theirs) in pages.iter().zip(&texts) {
        let ours = writer.render(pleach::parse(page).unwrap().root()).unwrap();
        let (shared, longer) = shared_words(&ours, theirs);
        (same, all) = (same + shared, all + longer);
    }
    println!("{same} of {all} words agree");
    assert!(all > 100_000 && same * 100 >= all * 99, "{same} of {all} words agree");
}
