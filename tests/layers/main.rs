//! The layers for MediaWiki dumps, wikitext and Green Button, and their commands.

#[cfg(feature = "wikitext")]
mod wikitext;
