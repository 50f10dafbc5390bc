//! Parse plus select, against selectolax.

use std::hint::black_box;
use std::process::Command;

use pleach_benches::{output, page_files, project, python, race, seconds};

const SELECTORS: &[&str] = &[
    "a[href]",
    ".title",
    "div p",
    "ul > li:nth-child(odd) a:not([rel])",
    "h1, h2, h3, meta[name=description]",
    "div:has(> img)",
];

/// The selector is compiled for each page, as the peer does it.
fn count(pages: &[String], selector: &str) -> usize {
    let matches = |page: &String| {
        let document = pleach::parse(page).unwrap();
        black_box(document.select(selector).unwrap().collect::<Vec<_>>()).len()
    };
    pages.iter().map(matches).sum()
}

fn main() {
    let (python, files) = (python(&["selectolax==1.0.2"]), page_files());
    let pages: Vec<String> =
        files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let bytes = pages.iter().map(String::len).sum();
    for selector in SELECTORS {
        let peer = || {
            let script = project().join("benches/peers/select_pages.py");
            let printed = output(Command::new(&python).arg(script).arg(selector).args(&files));
            serde_json::from_str::<(usize, f64)>(&printed).unwrap()
        };
        let title =
            format!("{selector} ({} matches; selectolax {})", count(&pages, selector), peer().0);
        let ours = || seconds(|| _ = black_box(count(&pages, selector)));
        race(&title, bytes, 7, &[("pleach", &ours), ("selectolax (lexbor)", &|| peer().1)]);
    }
}
