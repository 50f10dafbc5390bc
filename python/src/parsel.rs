//! The nodes behind `pleach.parsel`.
//!
//! As in `tree`, whoever holds a page's lock runs no Python code.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use pleach::__private::binding::Cache;
use pleach::__private::parsel::{Css, Page, markup};
use pleach::xpath::{self, Item, XPath, XPathFault};
use pleach::{Error, ErrorKind, Node, NodeId, NodeType, Syntax};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::Result;
use crate::queries;

/// An element, a comment or an instruction, in a tree that is shaped as lxml's.
#[pyclass(frozen, eq, module = "pleach._native")]
pub struct Spot {
    page: Arc<RwLock<Page>>,
    id: NodeId,
    #[pyo3(get)]
    is_xml: bool,
}

impl PartialEq for Spot {
    fn eq(&self, other: &Spot) -> bool {
        self.id == other.id && Arc::ptr_eq(&self.page, &other.page)
    }
}

/// What a query gives, on its way out of the lock.
#[derive(IntoPyObject)]
enum Found {
    Node(Spot),
    Text(String),
    Number(f64),
    Boolean(bool),
}

type Pairs = Vec<(String, String)>;

#[pymethods]
impl Spot {
    /// Parses a page, and gives its root element.
    #[new]
    fn parse(py: Python<'_>, text: &Bound<'_, PyString>, is_xml: bool) -> Result<Spot> {
        let text = text.to_string_lossy();
        let page = crate::fork::detach(py, || Page::parse(&text, is_xml))?;
        let id = page.document().root_element().unwrap_or(page.document().root()).id();
        let is_xml = page.document().dtd().syntax() == Syntax::Xml;
        Ok(Spot { page: Arc::new(RwLock::new(page)), id, is_xml })
    }

    fn css(&self, query: &str, namespaces: &Bound<'_, PyDict>) -> Result<Vec<Found>> {
        static CACHE: Cache<String, Arc<Css>> = Cache::new();
        let namespaces = if query.contains('|') { pairs(namespaces)? } else { Vec::new() };
        let uri_of = |prefix: &str| Some(&*namespaces.iter().find(|it| it.0 == prefix)?.1);
        let page = self.settled()?;
        let node = self.node(&page);
        let query = Css::with_prefixes_of(node, query, uri_of);
        let css = CACHE.get(&*query, |query| Css::new(query).map(Arc::new))?;
        Ok(self.all_of(css.select(node)?))
    }

    fn xpath(
        &self,
        py: Python<'_>,
        query: &str,
        namespaces: &Bound<'_, PyDict>,
        variables: &Bound<'_, PyDict>,
    ) -> Result<Vec<Found>> {
        static CACHE: Cache<(String, bool, Pairs), XPath> = Cache::new();
        let has_prefix = query.split("::").any(|part| part.contains(':'));
        let namespaces = if has_prefix { pairs(namespaces)? } else { Vec::new() };
        let xpath =
            CACHE.get(&(query.to_owned(), self.is_xml, namespaces), |(_, is_xml, all)| {
                let options = Page::options(*is_xml, all.iter().map(|it| (&*it.0, &*it.1)));
                options.compile(query).map_err(|error| in_lxml_words(&error, query))
            })?;
        let variables =
            variables.iter().map(|(name, value)| Ok((name.extract()?, scalar(&value)?)));
        let variables = variables.collect::<PyResult<Vec<(String, _)>>>()?;
        let job = || {
            let page = self.settled()?;
            let mut evaluator = xpath.evaluator(page.document())?;
            variables.iter().for_each(|(name, value)| _ = evaluator.set(name, value.clone()));
            Ok(match evaluator.evaluate(self.node(&page))? {
                xpath::Value::Nodes(items) => self.all_of(items),
                xpath::Value::Number(number) => vec![Found::Number(number)],
                xpath::Value::Boolean(boolean) => vec![Found::Boolean(boolean)],
                other => vec![Found::Text(other.to_string())],
            })
        };
        queries::interruptibly(py, queries::briefly(job), job)
    }

    /// It and all under it, as lxml writes them.
    fn markup(&self) -> Result<String> {
        Ok(markup(self.node(&self.read()))?)
    }

    /// An element's name, with `{URI}` before it if it is in a namespace of XML.
    fn tag(&self) -> Option<String> {
        let page = self.read();
        let node = self.node(&page);
        Some(self.expanded(node.namespace(), node.local_name()?))
    }

    fn attributes(&self) -> Pairs {
        let page = self.read();
        let all = self.node(&page).attributes();
        let is_declaration = |name: &str| self.is_xml && name.split(':').next() == Some("xmlns");
        let named = all.filter(|own| !is_declaration(own.name())).map(|own| match self.is_xml {
            true => (self.expanded(own.namespace(), own.local_name()), own.value().to_owned()),
            false => (own.name().to_ascii_lowercase(), own.value().to_owned()),
        });
        named.collect()
    }

    /// The text before an element's first other child, or that of a comment.
    fn text(&self) -> Result<Option<String>> {
        let page = self.settled()?;
        let node = self.node(&page);
        let first = node.first_child().filter(|child| child.node_type() == NodeType::Text);
        Ok(first.unwrap_or(node).value().map(str::to_owned))
    }

    fn parent(&self) -> Option<Spot> {
        let page = self.read();
        self.node(&page).parent().filter(|node| node.is_element()).map(|node| self.at(node))
    }

    fn drop(&self) -> Result<()> {
        Ok(self.change(|page| page.drop_node(self.id))?)
    }

    fn remove_namespaces(&self) -> Result<()> {
        Ok(self.change(|page| page.remove_namespaces(self.id))?)
    }
}

impl Spot {
    fn read(&self) -> RwLockReadGuard<'_, Page> {
        self.page.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, job: impl FnOnce(&mut Page) -> Result<(), Error>) -> Result<(), Error> {
        job(&mut self.page.write().unwrap_or_else(PoisonError::into_inner))
    }

    /// The page, with no two texts side by side.
    fn settled(&self) -> Result<RwLockReadGuard<'_, Page>, Error> {
        if self.read().has_texts_to_join() {
            self.change(Page::join_texts)?;
        }
        Ok(self.read())
    }

    fn node<'p>(&self, page: &'p Page) -> Node<'p> {
        page.document().get(self.id).expect("a node stays in its document through every edit")
    }

    fn at(&self, node: Node<'_>) -> Spot {
        Spot { page: Arc::clone(&self.page), id: node.id(), is_xml: self.is_xml }
    }

    fn expanded(&self, namespace: Option<&str>, name: &str) -> String {
        if !self.is_xml {
            return name.to_ascii_lowercase();
        }
        namespace.map_or_else(|| name.to_owned(), |uri| format!("{{{uri}}}{name}"))
    }

    /// lxml has no object for the document, and gives texts and attributes as strings.
    fn all_of(&self, items: Vec<Item<'_>>) -> Vec<Found> {
        let found = |item: Item<'_>| match item.as_node().map(Node::node_type) {
            Some(NodeType::Document) => None,
            None | Some(NodeType::Text) => Some(Found::Text(item.text().into_owned())),
            Some(_) => Some(Found::Node(self.at(item.node()))),
        };
        items.into_iter().filter_map(found).collect()
    }
}

fn pairs(dict: &Bound<'_, PyDict>) -> PyResult<Pairs> {
    dict.iter().map(|(key, value)| Ok((key.extract()?, value.extract()?))).collect()
}

fn scalar(object: &Bound<'_, PyAny>) -> PyResult<xpath::Value<'static>> {
    if object.is_instance_of::<PyString>() {
        return object.extract().map(xpath::Value::String);
    }
    let value = object.extract().map(xpath::Value::Boolean);
    let value = value.or_else(|_| object.extract().map(xpath::Value::Number));
    value.map_err(|_: PyErr| PyTypeError::new_err("a variable must be a str, a number or a bool"))
}

/// Programs that were written for parsel may look for lxml's words. Ours follow them.
fn in_lxml_words(error: &Error, query: &str) -> PyErr {
    let column = error.position().map_or(0, |at| at.column() as usize - 1);
    let count = |bracket| query.chars().take(column).filter(|&each| each == bracket).count();
    let words = match error.typed() {
        Some(XPathFault::UnboundPrefix(_)) => "Undefined namespace prefix",
        Some(XPathFault::UnknownFunction(_)) => "Unregistered function",
        Some(XPathFault::ClassIsNoString(_)) => "has-class arguments must be strings",
        Some(XPathFault::Arity { name, .. }) if name == "has-class" => {
            "has-class must have at least 1 argument"
        }
        _ if error.kind() == ErrorKind::Selector && count('[') > count(']') => "Invalid predicate",
        _ => "Invalid expression",
    };
    PyValueError::new_err(format!("XPath error: {words} in {query} ({error})"))
}
