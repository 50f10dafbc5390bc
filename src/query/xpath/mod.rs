//! XPath 1.0, with Scrapy's `has-class()` and EXSLT's regular expressions and sets.
//!
//! ```
//! let doc = pleach::parse("<dl><dt>Size<dd>1<dt>Price<dd>2.50</dl>")?;
//! let price = doc.xpath("//dt[. = 'Price']/following-sibling::dd[1]")?;
//! assert_eq!(price.to_number(), 2.5);
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! An [`XPath`] is compiled once, and serves any number of documents and threads. To give it
//! variables, make an [`Evaluator`].

// Section numbers in this module are those of the XPath 1.0 Recommendation.
// Each part imports only from those above it.
mod item;
mod root;

mod value;

mod fault;

mod strings;

pub(crate) mod pattern;

mod syntax;

pub(crate) mod eval;

#[cfg(feature = "select")]
pub(crate) mod streamed;

#[cfg(feature = "select")]
mod reach;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use self::eval::Evaluator;
pub use self::fault::XPathFault;
pub use self::item::Item;
pub use self::syntax::Options;
use self::syntax::Program;
pub use self::value::Value;
use crate::base::error::Error;
use crate::tree::{Document, Node};

/// A compiled expression. It is cheap to clone.
///
/// ```
/// let links = pleach::xpath::XPath::new("//a[has-class('next')]/@href")?;
/// let doc = pleach::parse("<a href=1>Back</a> <a class='page next' href=3>On</a>")?;
/// assert_eq!(links.select(doc.root())?[0].text(), "3");
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone)]
pub struct XPath(Arc<Program>);

impl Options {
    /// Compiles an expression with these options.
    ///
    /// # Errors
    ///
    /// As [`XPath::new`]. In strict mode, a prefix that was not given is an error too.
    pub fn compile(&self, text: &str) -> Result<XPath, Error> {
        Ok(XPath(Arc::new(Program::compile(text, self)?)))
    }
}

impl XPath {
    /// Compiles an expression with the default [`Options`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Selector`](crate::ErrorKind::Selector), with the position at which it is wrong.
    pub fn new(text: &str) -> Result<XPath, Error> {
        Options::new().compile(text)
    }

    /// Its value, with `context` as the node that relative paths start from.
    ///
    /// # Errors
    ///
    /// As [`XPath::evaluator`] and [`Evaluator::evaluate`].
    pub fn evaluate<'a>(&self, context: impl Into<Item<'a>>) -> Result<Value<'a>, Error> {
        let context = context.into();
        self.evaluator(context.node().document())?.evaluate(context)
    }

    /// The nodes that it finds, in document order.
    ///
    /// # Errors
    ///
    /// As [`XPath::evaluate`], and if its value is a string, a number or a boolean.
    pub fn select<'a>(&self, context: impl Into<Item<'a>>) -> Result<Vec<Item<'a>>, Error> {
        match self.evaluate(context)? {
            Value::Nodes(items) => Ok(items),
            other => Err(XPathFault::GivesNoNodes(other.type_of()).into()),
        }
    }

    /// Prepares to run it on one document, many times or with variables.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Selector`](crate::ErrorKind::Selector), if the document is XML and a prefix in the expression is declared
    /// neither on its root nor in the [`Options`].
    pub fn evaluator<'a>(&self, document: &'a Document) -> Result<Evaluator<'a>, Error> {
        Evaluator::new(Arc::clone(&self.0), document)
    }

    /// Whether it is sure to read nothing but its context node and what is under it.
    pub fn stays_inside(&self) -> bool {
        self.0.stays_inside()
    }

    #[cfg(feature = "select")]
    pub(crate) fn options(&self) -> &Options {
        &self.0.options
    }

    /// The text that it was compiled from.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }
}

impl FromStr for XPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<XPath, Error> {
        XPath::new(text)
    }
}

impl fmt::Debug for XPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("XPath").field(&self.as_str()).finish()
    }
}

/// Evaluating XPath.
impl<'a> Node<'a> {
    /// The value of an XPath expression whose relative paths start at this node.
    ///
    /// # Errors
    ///
    /// As [`XPath::new`] and [`XPath::evaluate`].
    pub fn xpath(self, expression: &str) -> Result<Value<'a>, Error> {
        XPath::new(expression)?.evaluate(self)
    }
}

impl Document {
    /// The value of an XPath expression.
    ///
    /// # Errors
    ///
    /// As [`XPath::new`] and [`XPath::evaluate`].
    pub fn xpath(&self, expression: &str) -> Result<Value<'_>, Error> {
        self.root().xpath(expression)
    }
}
