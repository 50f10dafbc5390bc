//! The layers for MediaWiki dumps, wikitext and Green Button, and their commands.

#[cfg(feature = "cli")]
#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "green-button")]
mod green_button;
#[cfg(feature = "cli")]
mod green_button_command;
#[cfg(feature = "mediawiki")]
mod mediawiki;
#[cfg(feature = "cli")]
mod real_data;
#[cfg(feature = "cli")]
mod wiki_command;
#[cfg(feature = "wikitext")]
mod wiki_languages;
mod wikitext;
