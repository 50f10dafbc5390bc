//! Vocabularies built on the public streaming API, each behind a feature of its own.

#[cfg(feature = "wikitext")]
pub mod wikitext;
