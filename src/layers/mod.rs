//! Vocabularies built on the public streaming API, each behind a feature of its own.

#[cfg(feature = "green-button")]
pub mod green_button;
#[cfg(feature = "mediawiki")]
pub mod mediawiki;
#[cfg(feature = "wikitext")]
pub mod wikitext;
