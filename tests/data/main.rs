//! The data that a page declares, and its command.

#![cfg(feature = "data")]

#[cfg(feature = "cli")]
#[path = "../common/cli.rs"]
mod cli;
#[cfg(feature = "cli")]
#[path = "../common/folder.rs"]
mod folder;
#[cfg(feature = "cli")]
#[path = "../common/warc.rs"]
mod warc;

mod attributes;
#[cfg(feature = "cli")]
mod command;
mod json_ld;
mod limits;

use serde_json::Value;

/// All that a page declares, if it came from `https://tea.test/a/b`.
fn data(page: &str) -> Value {
    let document = pleach::parse(page).unwrap();
    let data = pleach::data::read(&document, Some("https://tea.test/a/b")).unwrap();
    assert!(data.warnings().is_empty(), "{page}: {:?}", data.warnings());
    serde_json::from_str(&data.json().unwrap()).unwrap()
}

fn items(page: &str) -> Value {
    data(page)["items"].take()
}

fn script(json: &str) -> String {
    format!("<script type=application/ld+json>{json}</script>")
}
