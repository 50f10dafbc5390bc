//! Suggested selectors, through the library and the command.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/folder.rs"]
mod folder;
#[path = "../common/soup.rs"]
mod soup;

mod command;
mod library;
