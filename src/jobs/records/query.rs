//! What to find, in either language, and what is found.

use super::Value;
#[cfg(feature = "xpath")]
use super::spelling::MOST_TRIES;
use super::spelling::{respelled, texts_in};
use crate::base::error::Error;
use crate::query::css::Selector;
#[cfg(feature = "xpath")]
use crate::query::xpath::{self, Item, XPath};
use crate::tree::{Document, Node};

/// A CSS selector or an XPath expression that searches a whole document.
#[derive(Clone, Debug)]
pub struct Query(pub(super) Language);

#[derive(Clone, Debug)]
pub(super) enum Language {
    Css(Selector),
    #[cfg(feature = "xpath")]
    XPath(XPath, xpath::Options),
}

impl Query {
    /// Compiles a CSS selector.
    ///
    /// # Errors
    ///
    /// As [`Selector::new`].
    pub fn css(selector: &str) -> Result<Query, Error> {
        Selector::new(selector).map(Query::from)
    }

    /// Compiles an XPath expression.
    ///
    /// # Errors
    ///
    /// As [`xpath::Options::compile`].
    #[cfg(feature = "xpath")]
    pub fn xpath(expression: &str, options: &xpath::Options) -> Result<Query, Error> {
        Ok(Query(Language::XPath(options.compile(expression)?, options.clone())))
    }

    /// The text that it was compiled from.
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Language::Css(selector) => selector.as_str(),
            #[cfg(feature = "xpath")]
            Language::XPath(xpath, _) => xpath.as_str(),
        }
    }

    /// The matches, in document order. A string, a number or a boolean is one match.
    ///
    /// # Errors
    ///
    /// If an XPath expression uses a variable, or a prefix that has no namespace.
    pub fn find<'a>(&self, document: &'a Document) -> Result<Vec<Match<'a>>, Error> {
        match &self.0 {
            Language::Css(selector) => {
                Ok(selector.select(document.root()).map(Match::from).collect())
            }
            #[cfg(feature = "xpath")]
            Language::XPath(xpath, _) => {
                Ok(Match::all_of(xpath.evaluate(document.root())?).collect())
            }
        }
    }

    /// For one that finds nothing: its text in another letter case, in which it finds something.
    ///
    /// ```
    /// let doc = pleach::parse("<p class=Price>4.50")?;
    /// let query = pleach::records::Query::css("p.price")?;
    /// assert_eq!(query.in_other_case(&doc).unwrap(), "p.Price");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn in_other_case(&self, document: &Document) -> Option<String> {
        respelled(self.as_str(), texts_in(document.root())).into_iter().find(|text| {
            let query = match &self.0 {
                Language::Css(_) => Query::css(text),
                #[cfg(feature = "xpath")]
                Language::XPath(_, options) => Query::xpath(text, options),
            };
            query.and_then(|query| query.find(document)).is_ok_and(|found| !found.is_empty())
        })
    }

    /// For XPath that finds nothing in XML: an element that it names with no prefix, where all of that
    /// name are in namespaces that need one.
    #[cfg(feature = "xpath")]
    pub fn in_other_namespace<'a>(&self, document: &'a Document) -> Option<Node<'a>> {
        let Language::XPath(xpath, options) = &self.0 else { return None };
        if document.dtd().syntax() != crate::dtd::Syntax::Xml {
            return None;
        }
        let is_in_name = |each: char| each.is_alphanumeric() || "-_.:@$'\"".contains(each);
        let steps = xpath.as_str().split(|each| !is_in_name(each)).filter(|step| !step.is_empty());
        steps.filter_map(|step| step.rsplit("::").next()).take(MOST_TRIES).find_map(|name| {
            let root = document.root();
            let element = root.descendants().find(|node| node.local_name() == Some(name))?;
            let found = options.compile(&format!("//{name}")).ok()?.select(root).ok()?;
            found.is_empty().then_some(element)
        })
    }
}

impl From<Selector> for Query {
    fn from(selector: Selector) -> Query {
        Query(Language::Css(selector))
    }
}

/// One thing that a [`Query`] has found: an element or, in XPath, any node or value.
#[derive(Clone, Debug)]
pub struct Match<'a>(pub(super) Found<'a>);

#[derive(Clone, Debug)]
pub(super) enum Found<'a> {
    Node(Node<'a>),
    /// A node that has a value of its own, such as an attribute or a text.
    #[cfg(feature = "xpath")]
    Leaf(Item<'a>),
    #[cfg(feature = "xpath")]
    Value(Value),
}

impl<'a> Match<'a> {
    /// The element that it is, or the document's root.
    pub fn node(&self) -> Option<Node<'a>> {
        match self.0 {
            Found::Node(node) => Some(node),
            #[cfg(feature = "xpath")]
            _ => None,
        }
    }

    /// The value of any other match. It is missing for those that have a [`Match::node`].
    pub fn into_value(self) -> Value {
        match self.0 {
            Found::Node(_) => Value::Missing,
            #[cfg(feature = "xpath")]
            Found::Leaf(item) => Value::Text(item.text().into_owned()),
            #[cfg(feature = "xpath")]
            Found::Value(value) => value,
        }
    }

    #[cfg(feature = "xpath")]
    pub(super) fn all_of(value: xpath::Value<'a>) -> impl Iterator<Item = Match<'a>> {
        let (items, computed) = match value {
            xpath::Value::Nodes(items) => (items, None),
            xpath::Value::String(text) => (Vec::new(), Some(Value::Text(text))),
            xpath::Value::Number(number) => (Vec::new(), Some(Value::Number(number))),
            xpath::Value::Boolean(boolean) => (Vec::new(), Some(Value::Boolean(boolean))),
        };
        items.into_iter().map(Match::from).chain(computed.map(|value| Match(Found::Value(value))))
    }
}

impl<'a> From<Node<'a>> for Match<'a> {
    fn from(node: Node<'a>) -> Match<'a> {
        Match(Found::Node(node))
    }
}

#[cfg(feature = "xpath")]
impl<'a> From<Item<'a>> for Match<'a> {
    fn from(item: Item<'a>) -> Match<'a> {
        let holder =
            item.as_node().filter(|&node| node.is_element() || node == node.document().root());
        Match(holder.map_or(Found::Leaf(item), Found::Node))
    }
}
