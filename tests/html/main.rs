//! HTML: the standard's suites, real pages, a browser as the oracle, and users' rows.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;
#[path = "../common/suite.rs"]
mod suite;

mod browser;
mod conformance;
mod conventions;
mod documents;
mod extension;
mod limits;
mod modes;
mod random_tables;
mod tokenizer;
