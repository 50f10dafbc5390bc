//! What a query or a field that finds nothing may have meant.

use std::ops::ControlFlow;

use super::cleanup::Cleaned;
use super::fields::{Fields, Source};
use super::query::{Language, Match, Query};
use super::shortfall::Shortfall;
use super::spelling::{respelled, texts_in};
use crate::query::css::Selector;
use crate::query::css::relative::Relative;
use crate::tree::{Document, Node};

impl Query {
    /// For one that finds nothing from `scope`: how far it gets.
    ///
    /// ```
    /// let doc = pleach::parse("<div class=item><b class=title>Assam</b></div>")?;
    /// let shortfall = pleach::records::Query::css(".item .titel")?.shortfall(doc.root()).unwrap();
    /// let words = "`.item` finds 1, and none holds `.titel`; the nearest is `.title`";
    /// assert_eq!(shortfall.to_string(), words);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn shortfall(&self, scope: Node<'_>) -> Option<Shortfall> {
        let find = |text: &str| self.0.find_other(text, scope);
        find(self.as_str()).filter(Vec::is_empty)?;
        Shortfall::of(self.as_str(), !matches!(self.0, Language::Css(_)), &[scope], find)
    }

    /// For one that finds nothing: its text in another letter case, in which it finds something.
    pub(crate) fn in_other_case(&self, document: &Document) -> Option<String> {
        let finds = |text: &String| {
            self.0.find_other(text, document.root()).is_some_and(|it| !it.is_empty())
        };
        respelled(self.as_str(), texts_in(document.root())).into_iter().find(finds)
    }

    /// For XPath that finds nothing in XML: an element that it names with no prefix, where all of that
    /// name are in namespaces that need one.
    #[cfg(feature = "xpath")]
    pub(crate) fn in_other_namespace<'a>(&self, document: &'a Document) -> Option<Node<'a>> {
        let Language::XPath(xpath, options) = &self.0 else { return None };
        if document.dtd().syntax() != crate::dtd::Syntax::Xml {
            return None;
        }
        let is_in_name = |each: char| each.is_alphanumeric() || "-_.:@$'\"".contains(each);
        let steps = xpath.as_str().split(|each| !is_in_name(each)).filter(|step| !step.is_empty());
        steps
            .filter_map(|step| step.rsplit("::").next())
            .take(super::spelling::MOST_TRIES)
            .find_map(|name| {
                let root = document.root();
                let element = root.descendants().find(|node| node.local_name() == Some(name))?;
                let found = options.compile(&format!("//{name}")).ok()?.select(root).ok()?;
                found.is_empty().then_some(element)
            })
    }
}

impl Language {
    /// The nodes that another text in this language finds; `None` if it is not one that finds nodes.
    fn find_other<'a>(&self, text: &str, scope: Node<'a>) -> Option<Vec<Node<'a>>> {
        match self {
            Language::Css(_) => Some(Selector::new(text).ok()?.select(scope).collect()),
            #[cfg(feature = "xpath")]
            Language::XPath(_, options) => {
                let items = options.compile(text).ok()?.select(scope).ok()?;
                Some(items.into_iter().map(|item| item.node()).collect())
            }
        }
    }
}

impl Fields {
    fn source(&self, name: &str) -> Option<&Source> {
        Some(&self.fields[self.names().position(|own| own == name)?].source)
    }

    /// For a field that finds nothing in these matches of `query`: how far it gets.
    pub(crate) fn shortfall<'a>(
        &self,
        name: &str,
        query: &Query,
        matches: &[Match<'a>],
    ) -> Option<Shortfall> {
        let elements: Vec<_> = matches.iter().filter_map(Match::node).collect();
        let first_of = |find: &dyn Fn(Node<'a>) -> Option<Node<'a>>| {
            elements.iter().filter_map(|&element| find(element)).collect()
        };
        let shortfall = match self.source(name)? {
            Source::Css(css) => Shortfall::of(css.selector_text(), false, &elements, |text| {
                let selector = Relative::new(text).ok()?;
                Some(first_of(&|element| selector.each(element, ControlFlow::Break).break_value()))
            }),
            #[cfg(feature = "xpath")]
            Source::XPath(xpath) => Shortfall::of(xpath.as_str(), true, &elements, |text| {
                let other = xpath.options().compile(text).ok()?;
                let evaluator = other.evaluator(elements.first()?.document()).ok()?;
                let evaluator = std::cell::RefCell::new(evaluator);
                Some(first_of(&|element| {
                    let value =
                        evaluator.borrow_mut().evaluate_field(element.into(), Some(&|_| true));
                    Some(value.ok()?.as_nodes()?.first()?.node())
                }))
            }),
        };
        Some(shortfall.filter(Shortfall::is_telling)?.of_field(query.as_str(), elements.len()))
    }

    /// For a CSS field that finds nothing in `element`: its selector in another letter case, in
    /// which it finds something.
    pub(crate) fn in_other_case(&self, name: &str, element: Node<'_>) -> Option<String> {
        let text = match self.source(name)? {
            Source::Css(css) => &css.text,
            #[cfg(feature = "xpath")]
            Source::XPath(_) => return None,
        };
        let document = Cleaned::from(element.document());
        respelled(text, texts_in(element)).into_iter().find(|text| {
            let record = Fields::new()
                .css(name, text)
                .and_then(|fields| fields.extractor(&document).record(element));
            record.is_ok_and(|record| !record.values[0].is_missing())
        })
    }
}
