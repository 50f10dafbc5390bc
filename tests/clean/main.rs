//! The sanitizer, and its command.

#![cfg(feature = "clean")]

#[path = "../common/browser.rs"]
mod browser;
#[cfg(feature = "cli")]
#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "cli")]
#[path = "../common/folder.rs"]
mod folder;
#[path = "../common/soup.rs"]
mod soup;

mod builtin;
#[cfg(feature = "cli")]
mod command;
mod files;
mod hostile;
mod promises;
mod served;
mod settled;
mod standard;
mod values;

use pleach::clean::Policy;
use pleach::{Document, Parser};

fn policy(name: &str) -> Policy {
    Policy::builtin(name).unwrap()
}

fn from_toml(text: &str) -> Policy {
    Policy::from_toml(text).unwrap()
}

fn fragment(html: &str) -> Document {
    Parser::default().context("div").parse(html).unwrap()
}

/// Each input gives its output, which a second cleaning leaves as it is.
#[track_caller]
fn assert_cleans(policy: &Policy, cases: &[(&str, &str)]) {
    for &(input, output) in cases {
        assert_eq!(policy.clean(input).unwrap(), output, "from {input:?}");
        assert_eq!(policy.clean(output).unwrap(), output, "cleaned again");
    }
}

#[track_caller]
fn assert_keeps(policy: &Policy, cases: &[&str]) {
    cases.iter().for_each(|html| assert_cleans(policy, &[(html, html)]));
}
