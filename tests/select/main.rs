//! CSS selectors, through the library.

#![cfg(feature = "select")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;

mod browser;
mod matching;
mod refusals;
