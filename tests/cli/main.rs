//! The `pleach` command, run for real.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/folder.rs"]
mod folder;
#[path = "../common/warc.rs"]
mod records;

mod crawl;
mod dump;
mod failures;
mod many;
mod select;
#[cfg(target_os = "linux")]
mod terminal;

use folder::{Folder, assert_has, pleach};
