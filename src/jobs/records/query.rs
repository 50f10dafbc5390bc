//! What to find, in either language, and what is found.

use super::Value;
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

    /// False for an element with a prefix that a CSS selector has found by its local name alone.
    pub(super) fn is_as_written(&self, found: &Match<'_>) -> bool {
        match (&self.0, found.node().and_then(Node::tag)) {
            (Language::Css(selector), Some(tag)) => selector.names_as_written(tag),
            _ => true,
        }
    }

    /// The first of these matches. In XML, `link` comes before an earlier `atom:link`.
    pub(crate) fn first_of<'m, 'a>(
        &self,
        mut matches: impl Iterator<Item = &'m Match<'a>>,
    ) -> Option<&'m Match<'a>> {
        let first = matches.next()?;
        let name = |found: &Match<'a>| found.node().and_then(Node::local_name);
        if self.is_as_written(first) {
            return Some(first);
        }
        matches.find(|each| name(each) == name(first) && self.is_as_written(each)).or(Some(first))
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

    /// The node that it stands in or, as an attribute, on.
    pub(super) fn parent(&self) -> Option<Node<'a>> {
        match self.0 {
            Found::Node(node) => node.parent(),
            #[cfg(feature = "xpath")]
            Found::Leaf(item) => item.parent(),
            #[cfg(feature = "xpath")]
            Found::Value(_) => None,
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
