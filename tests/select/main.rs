//! CSS selectors, through the library.

#![cfg(feature = "select")]

#[path = "../common/browser.rs"]
mod chromium;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;

mod browser;
mod forms;
mod loops;
mod matching;
mod random;
mod refusals;
