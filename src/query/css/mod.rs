//! CSS selectors.
//!
//! Servo's `selectors` crate reads them. Its matcher recurses on the tree's depth for `:has`, and
//! searches ancestors and siblings afresh for each element. So a selector is compiled to a
//! [`Test`](test::Test), and `matcher` runs that in time linear in the document.

mod compile;
mod fault;
mod forms;
mod grammar;
mod matcher;
mod memo;
mod prefixes;
pub(crate) mod reach;
pub(crate) mod relative;
mod sieve;
pub(crate) mod simple;
pub(crate) mod streamed;
mod test;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use self::matcher::Matcher;
use self::memo::Identity;
use self::sieve::Sieve;
use self::test::Test;
use crate::base::error::Error;
use crate::store::view::Tag;
use crate::tree::{Document, Node};

/// A compiled CSS selector. It is cheap to clone, and can serve many documents and threads.
///
/// ```
/// let price = pleach::Selector::new("dt:contains(Price) + dd")?;
/// let doc = pleach::parse("<dl><dt>Size<dd>1<dt>Price<dd>2</dl>")?;
/// let found: Vec<String> = price.select(doc.root()).map(|dd| dd.text()).collect();
/// assert_eq!(found, ["2"]);
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone)]
pub struct Selector(Arc<Compiled>);

struct Compiled {
    identity: Identity,
    test: Test,
}

impl Selector {
    /// Compiles a selector, or a list of them with commas between.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Selector`](crate::ErrorKind::Selector), with the position from which it is
    /// wrong or unsupported.
    pub fn new(text: &str) -> Result<Selector, Error> {
        let mut test = compile::compile(text)?;
        let mut identity = Identity { text: text.into(), parts: 0 };
        test.number_parts(&mut identity.parts);
        Ok(Selector(Arc::new(Compiled { identity, test })))
    }

    /// The elements under `scope` that match, in document order, as `querySelectorAll` gives them
    /// in a browser. The rest of the selector may match anywhere; `:scope` matches `scope`.
    ///
    /// A template's content is searched only when the template is `scope`.
    pub fn select<'a>(&self, scope: Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let (selector, mut matcher) = (self.clone(), Matcher::new(scope));
        let mut sieve = Sieve::new(matcher.conventions);
        scope.live_descendants().filter(move |&node| {
            let Compiled { identity, test } = &*selector.0;
            sieve.lets_through(node, test) && matcher.passes(identity, node, test)
        })
    }

    /// The first element under `scope` that matches. In XML, `link` comes before an earlier
    /// `atom:link`, which it finds too.
    pub fn first<'a>(&self, scope: Node<'a>) -> Option<Node<'a>> {
        let mut all = self.select(scope);
        let is_as_written =
            |node: Node<'_>| node.tag().is_none_or(|tag| self.names_as_written(tag));
        let first = all.next()?;
        if is_as_written(first) {
            return Some(first);
        }
        all.find(|&node| node.local_name() == first.local_name() && is_as_written(node))
            .or(Some(first))
    }

    /// As [`Selector::select`], but a name with no prefix reaches the elements that have one only
    /// if it finds no others.
    #[cfg(feature = "edit")]
    pub(crate) fn select_preferred<'a>(&self, scope: Node<'a>) -> Vec<Node<'a>> {
        prefixes::partition(self.select(scope).collect(), |tag| self.names_as_written(tag)).0
    }

    /// For an element that matches: false if it has a prefix that the selector does not name.
    pub(crate) fn names_as_written(&self, tag: Tag<'_>) -> bool {
        prefixes::names_as_written(tag, &self.0.test)
    }

    /// Whether this node is an element that matches. To find many, [`Selector::select`] is faster.
    pub fn matches(&self, node: Node<'_>) -> bool {
        node.is_element() && Matcher::new(node).passes(&self.0.identity, node, &self.0.test)
    }

    /// The text that it was compiled from.
    pub fn as_str(&self) -> &str {
        &self.0.identity.text
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Selector, Error> {
        Selector::new(text)
    }
}

impl fmt::Debug for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Selector").field(&self.as_str()).finish()
    }
}

/// Finding elements by a CSS selector.
impl<'a> Node<'a> {
    /// The elements under it that match. See [`Selector::select`].
    ///
    /// ```
    /// let doc = pleach::parse("<table><tr><td>Sencha<td>4<tr><td>Assam<td>3</table>")?;
    /// for row in doc.select("tr:has(td:contains(Assam))")? {
    ///     assert_eq!(row.select_first("td:last-child")?.unwrap().text(), "3");
    /// }
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Selector::new`].
    pub fn select(self, selector: &str) -> Result<impl Iterator<Item = Node<'a>> + use<'a>, Error> {
        Ok(Selector::new(selector)?.select(self))
    }

    /// The first element under it that matches. See [`Selector::first`].
    ///
    /// # Errors
    ///
    /// As [`Selector::new`].
    pub fn select_first(self, selector: &str) -> Result<Option<Node<'a>>, Error> {
        Ok(Selector::new(selector)?.first(self))
    }
}

impl Document {
    /// The elements that match a CSS selector. See [`Selector::select`].
    ///
    /// # Errors
    ///
    /// As [`Selector::new`].
    pub fn select<'a>(
        &'a self,
        selector: &str,
    ) -> Result<impl Iterator<Item = Node<'a>> + use<'a>, Error> {
        self.root().select(selector)
    }
}
