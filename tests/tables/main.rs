//! Table files: wrong ones, saved ones, exported ones, compiled ones and the ready extensions.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/mod.rs"]
mod common;

mod command;
mod compiled;
mod export;
mod files;
mod ready;
