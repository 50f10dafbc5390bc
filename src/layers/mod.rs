//! Vocabularies and jobs built on the public API, each behind a feature of its own.

#[cfg(feature = "article")]
pub mod article;
#[cfg(feature = "green-button")]
pub mod green_button;
#[cfg(feature = "mediawiki")]
pub mod mediawiki;
#[cfg(feature = "wikitext")]
pub mod wikitext;
