//! An expression's text to a [`Program`], or to an error with its position.

pub(super) mod expr;

pub(super) mod function;

mod cursor;

mod parser;

mod plan;

use indexmap::{IndexMap, IndexSet};

use self::expr::{Expr, Mention};
use self::parser::Parser;
use super::fault::XPathFault;
use crate::base::diagnostic::LineCounter;
use crate::base::error::Error;

/// How an expression's names are matched.
///
/// ```
/// let options = pleach::xpath::Options::new().strict(true).namespace("t", "urn:tea");
/// let doc = pleach::Parser::new(&pleach::Dtd::xml()).parse("<pot xmlns='urn:tea'/>")?;
/// assert_eq!(options.compile("/t:pot")?.select(doc.root())?.len(), 1);
/// assert_eq!(options.compile("/pot")?.select(doc.root())?.len(), 0);
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(super) is_strict: bool,
    pub(super) namespaces: IndexMap<String, String>,
}

impl Options {
    /// Names match as people mostly mean them. In XML, the document's root gives the prefixes, and
    /// a name with no prefix also matches in the root's default namespace. In HTML, such a name
    /// matches in any namespace.
    pub fn new() -> Options {
        Options::default()
    }

    /// Matches as the specification says: the only prefixes are `xml` and those given here, and a
    /// name with no prefix is in no namespace. In HTML it is in HTML's, as in a browser.
    #[must_use]
    pub fn strict(mut self, is_strict: bool) -> Options {
        self.is_strict = is_strict;
        self
    }

    /// Binds a prefix, whatever the document binds it to. The empty prefix stands in for the
    /// root's default namespace.
    #[must_use]
    pub fn namespace(mut self, prefix: impl Into<String>, uri: impl Into<String>) -> Options {
        self.namespaces.insert(prefix.into(), uri.into());
        self
    }
}

/// A compiled expression, with what it needs from its caller and its document.
pub(super) struct Program {
    pub text: Box<str>,
    pub expr: Expr,
    pub options: Options,
    /// The prefixes that are left for the document to bind.
    pub prefixes: Vec<Mention>,
    pub variables: IndexSet<Box<str>>,
    /// How many [`Expr::Fixed`] there are.
    pub fixed_count: usize,
}

impl Program {
    pub fn compile(text: &str, options: &Options) -> Result<Program, Error> {
        let mut parser = Parser::new(text, options.is_strict, &options.namespaces);
        let mut expr = parser.whole().map_err(|(at, fault)| error(text, at, fault))?;
        let fixed_count = plan::plan(&mut expr);
        let prefixes = parser.prefixes.into_iter().map(|(name, at)| Mention { name, at });
        Ok(Program {
            text: text.into(),
            expr,
            options: options.clone(),
            prefixes: prefixes.collect(),
            variables: parser.variables,
            fixed_count,
        })
    }

    /// An error whose cause is at this byte of the text.
    pub fn error(&self, at: usize, fault: XPathFault) -> Error {
        error(&self.text, at, fault)
    }

    /// Whether it was compiled from the same text with the same options.
    pub fn is_same_as(&self, other: &Program) -> bool {
        self.text == other.text && self.options == other.options
    }

    pub fn stays_inside(&self) -> bool {
        self.expr.least_depth(0).is_some()
    }
}

fn error(text: &str, at: usize, fault: XPathFault) -> Error {
    let position = LineCounter::default().after(&text.as_bytes()[..at]).position();
    Error::from(fault).at(position)
}
