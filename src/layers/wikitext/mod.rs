//! Wikitext, the markup of MediaWiki pages, as a typed tree.
//!
//! Any text parses, in linear time: what is not markup is text. Templates are **not expanded**,
//! so the tree holds `{{convert|3|km}}`. Prose shows `3 km` for it, as the `wikitext` table says.
//!
//! ```
//! use pleach::layers::wikitext::{self, Kind};
//!
//! let page = wikitext::parse("'''Tea''' is a [[drink]].<ref>{{cite web|title=Leaves}}</ref>");
//! assert_eq!(page.prose(), "Tea is a drink.");
//!
//! let citation = page.templates().next().unwrap();
//! assert_eq!(citation.name(), Some("cite web"));
//! assert_eq!(citation.parameter("title").unwrap().content(), "Leaves");
//!
//! let first = page.root().children().next().unwrap();
//! assert_eq!((first.kind(), first.span()), (Kind::Bold, 0..9));
//! ```

// Like MediaWiki, we read a page twice. `pairs` matches the delimiters that bind tightest, and
// `builder` then makes nodes, knowing where each such construct ends. Neither ever backtracks.
mod builder;
mod dialect;
mod expand;
mod kind;
mod namespaces;
mod node;
mod pairs;
mod prose;
mod scan;
mod stored;
mod tags;
mod templates;
mod tree;
mod typesetter;
mod variants;
mod words;

pub use dialect::Dialect;
pub use kind::{Kind, ListKind};
pub use node::Node;
pub(crate) use templates::verify_section;
pub use tree::Wikitext;

/// Parses a page that uses the English namespace names. See [`Dialect`] for other wikis.
pub fn parse(source: &str) -> Wikitext<'_> {
    Dialect::new().parse(source)
}
