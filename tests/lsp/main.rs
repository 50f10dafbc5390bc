//! `pleach lsp`, as an editor meets it.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/folder.rs"]
mod folder;

mod completion;
mod diagnostics;
mod editor;
mod navigation;
mod neovim;
mod protocol;
