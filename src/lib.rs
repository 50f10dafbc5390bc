//! Builds document trees from a DTD table: the browser's tree for HTML, and XML and SGML too.
//!
//! ```
//! use pleach::{Dtd, Link, Parser, Row};
//!
//! let doc = pleach::parse("<p>See <a href=/assam>Assam</a>")?;
//! assert_eq!(doc.all::<Link>().next().unwrap().href(), Some("/assam"));
//!
//! // One row teaches the parser a tag.
//! let dtd = Dtd::html().extend(Row::new("icon").content("empty"))?;
//! let doc = Parser::new(&dtd).fragment(true).parse("<icon>Tea")?;
//! assert_eq!(doc.root().children().count(), 2);
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Parse HTML text | [`parse`] |
//! | Parse bytes, fragments, XML or SGML | [`Parser`] |
//! | Open a file of any type, compressed or not | [`files`] |
//! | Read or change the tree | [`Document`], [`Node`], [`View`] |
//! | Write it out | [`Format`], [`Writer`] |
//! | Cut it into pieces for a search index | [`chunks`] |
//! | Make untrusted HTML safe to show | [`clean`] |
//! | Read the data that a page declares | [`data`] |
//! | Find the selectors for a page | [`suggest`] |
//! | Change a file, and keep its other bytes | [`edit`], [`Format::Source`] |
//! | Find a document's faults, and repair the harmless ones | [`check`], [`fix`] |
//! | Add an element | [`Dtd`], [`Row`] |
//! | Write a table from sample documents | [`infer`] |
//! | Search by CSS or XPath | [`Selector`], [`xpath`] |
//! | Turn matches into rows with named fields | [`records`] |
//! | Read a document too large for a tree | [`stream`] |
//! | Read the pages of a crawl | [`warc`] |
//! | Find a page's main content, or read wiki dumps or Green Button data | [`layers`] |

#![forbid(unsafe_code)]
// The core has no feature gates, so it holds what a job needs even where that job is left out.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Generated tables name this crate in the same way here as in a user's crate.
extern crate self as pleach;

// Each room imports only from those above it.
mod base;

mod dtd;

mod input;

mod declarations;

mod store;

mod scanner;

mod tree;

mod parser;

pub mod stream;

mod query;

pub mod check;

mod output;

mod jobs;

pub mod layers;

#[cfg(feature = "toml")]
mod sections;

/// Templates: HTML with another language's code in it.
pub mod template {
    #[cfg(feature = "toml")]
    pub use crate::check::language::*;
    pub use crate::dtd::code::Delimiters;
}

pub use base::diagnostic::{Code, Diagnostic, Position, Span};
pub use base::error::{Error, ErrorKind};
pub use base::limits::Limit;
pub use declarations::{FileResolver, Request, RequestKind, Resolver, Resource};
pub use dtd::{AttributeType, Dtd, ElementType, Kind, Row, Syntax};
pub use input::{Encoding, EncodingSource};
pub use jobs::change::links::Place;
#[cfg(feature = "clean")]
pub use jobs::clean;
#[cfg(feature = "data")]
pub use jobs::data;
#[cfg(feature = "edit")]
pub use jobs::edit;
#[cfg(feature = "edit")]
pub use jobs::fix;
#[cfg(feature = "infer")]
pub use jobs::infer;
pub use jobs::open as files;
#[cfg(feature = "warc")]
pub use jobs::open::warc;
#[cfg(feature = "select")]
pub use jobs::records;
#[cfg(feature = "suggest")]
pub use jobs::suggest;
#[cfg(feature = "url")]
pub use jobs::urls::BaseUrl;
pub use output::{Format, Paragraph, Writer, chunks};
pub use parser::{Identifiers, Parser, parse};
#[cfg(feature = "select")]
pub use query::css::Selector;
#[cfg(feature = "xpath")]
pub use query::xpath;
pub use scanner::states::html::TextMode;
pub use store::view::{Attribute, Attributes, Doctype, Instruction, Tag, Text, Token};
pub use stream::tokenizer::Tokenizer;
pub use tree::views::{
    Composite, Field, Form, Grid, Heading, Image, Link, List, Preformatted, Table, View,
};
pub use tree::{Document, Edge, Node, NodeId, NodeType, QuirksMode, Walk};

/// Runs the manual's examples as tests.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    macro_rules! pages {
        ($($page:ident)*) => {
            $(#[doc = include_str!(concat!("../docs/", stringify!($page), ".md"))] mod $page {})*
        };
    }

    #[doc = include_str!("../README.md")]
    mod readme {}

    pages!(article check chunks clean cookbook data editing files formats infer layers library records select sgml streaming suggest tables templates xml xpath);
}

#[doc(hidden)]
pub mod __private;
