//! Suggested selectors, through the library and the command.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/folder.rs"]
mod folder;
#[path = "../common/soup.rs"]
#[allow(dead_code, reason = "only one kind of soup is needed")]
mod soup;

mod command;
mod library;
