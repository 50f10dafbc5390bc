//! Selectors, XPath, records and grids.

use pleach::records::{self, Cleaned, Fields, Record};
use pleach::{Error, ErrorKind, NodeId, NodeType, Table, xpath};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::Node;
use super::walk::ids;
use crate::error::Result;
use crate::queries::{self, Namespaces, Search, XPath};

#[pymethods]
impl Node {
    /// A list of the elements under it that match a CSS selector, in document order.
    fn select<'py>(&self, py: Python<'py>, selector: &str) -> Result<Vec<Bound<'py, Node>>> {
        let selector = queries::selector(selector)?;
        Ok(self.relatives(py, self.work(py, |node| ids(selector.select(node))))?)
    }

    /// The first element under it that matches a CSS selector, or None.
    fn select_one<'py>(&self, py: Python<'py>, selector: &str) -> Result<Option<Bound<'py, Node>>> {
        let selector = queries::selector(selector)?;
        let found = self.work(py, |node| selector.select(node).next().map(pleach::Node::id));
        Ok(found.map(|id| self.relative(py, id)).transpose()?)
    }

    /// Whether it is an element that matches a CSS selector.
    fn matches(&self, selector: &str) -> Result<bool> {
        let selector = queries::selector(selector)?;
        Ok(self.read(|node| selector.matches(node)))
    }

    /// The nearest of itself and its ancestors that matches a CSS selector, or None.
    fn closest<'py>(&self, py: Python<'py>, selector: &str) -> Result<Option<Bound<'py, Node>>> {
        let selector = queries::selector(selector)?;
        Ok(self.step(py, |node| {
            std::iter::once(node).chain(node.ancestors()).find(|&each| selector.matches(each))
        })?)
    }

    /// The value of an XPath 1.0 expression: a list, or a float, str or bool.
    ///
    /// In a list, attributes and text are strings. `namespaces` maps prefixes to URIs, and each other
    /// keyword sets a `$variable` to a str, a number, a bool, a node or a list of nodes.
    #[pyo3(signature = (expression, /, namespaces = None, **variables))]
    fn xpath<'py>(
        &self,
        py: Python<'py>,
        expression: String,
        namespaces: Option<Namespaces>,
        variables: Option<&Bound<'py, PyDict>>,
    ) -> Result<Bound<'py, PyAny>> {
        let xpath = XPath::new(expression, namespaces).compiled()?;
        let variable =
            |(name, value): (Bound<'_, PyAny>, _)| Ok((name.extract()?, Value::of(&value)?));
        let variables: PyResult<Vec<(String, Value)>> =
            variables.into_iter().flatten().map(variable).collect();
        let (variables, tree) = (variables?, self.tree.get());
        let value = tree.work(py, [self.id, tree.root], |node| {
            if variables.is_empty() {
                return xpath.evaluate(node).map(Value::from);
            }
            let mut evaluator = xpath.evaluator(node.document())?;
            for (name, value) in variables {
                evaluator.set(&name, value.in_document(node.document())?);
            }
            evaluator.evaluate(node).map(Value::from)
        })?;
        Ok(value.object(py, self)?)
    }

    /// A dict of fields for each match of `query`, a CSS selector or a `pleach.XPath`.
    ///
    /// A field is a selector that starts at the match, and gives the text of its first match or
    /// None. It may end in `@attribute`, `::raw`, `::html` or `::markdown`. In a list, as
    /// `tags=[".tag"]`, it gives all its matches. A field may also be a `pleach.XPath`.
    #[pyo3(signature = (query, /, **fields))]
    fn records<'py>(
        &self,
        py: Python<'py>,
        query: Search,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> Result<Vec<Bound<'py, PyDict>>> {
        let fields = queries::fields(fields)?;
        let records = match query {
            Search::Css(text) => {
                let selector = queries::selector(&text)?;
                self.work(py, |node| read(&fields, node, selector.select(node)))
            }
            Search::XPath(xpath) => {
                let xpath = xpath.compiled()?;
                self.work(py, |node| read(&fields, node, xpath.select(node)?))
            }
        }?;
        let names: Vec<_> = fields.names().map(|name| PyString::new(py, name)).collect();
        Ok(records.iter().map(|record| dict(py, &names, record)).collect::<PyResult<_>>()?)
    }

    /// One dict of fields that start at this node. They are as for `records`.
    #[pyo3(signature = (**fields))]
    fn record<'py>(
        &self,
        py: Python<'py>,
        fields: Option<&Bound<'py, PyDict>>,
    ) -> Result<Bound<'py, PyDict>> {
        let fields = queries::fields(fields)?;
        let records = self.work(py, |node| read(&fields, node, [node]))?;
        let names: Vec<_> = fields.names().map(|name| PyString::new(py, name)).collect();
        Ok(dict(py, &names, &records[0])?)
    }

    /// The text of a table's cells, as a list of rows of one length.
    ///
    /// A cell with `rowspan` or `colspan` stands in each place that it covers, and a place that no
    /// cell covers is None.
    fn grid<'py>(&self, py: Python<'py>) -> Result<Vec<Vec<Option<Bound<'py, PyString>>>>> {
        // A cell that covers many places is read once, and they share its string.
        let mut texts = indexmap::IndexMap::new();
        let rows = self.work(py, |node| -> Result<Vec<Vec<Option<usize>>>, Error> {
            let not_table = || Error::new(ErrorKind::Usage, "only a table has a grid");
            let grid = node.view::<Table>().ok_or_else(not_table)?.grid()?;
            let mut number = |cell: pleach::Node<'_>| {
                let entry = texts.entry(cell.id());
                let number = entry.index();
                entry.or_insert_with(|| cell.text_line());
                number
            };
            Ok(grid.rows().map(|row| row.map(|cell| cell.map(&mut number)).collect()).collect())
        })?;
        let texts: Vec<_> = texts.values().map(|text| PyString::new(py, text)).collect();
        let text = |cell: Option<usize>| cell.map(|number| texts[number].clone());
        Ok(rows.into_iter().map(|row| row.into_iter().map(text).collect()).collect())
    }
}

fn read<'a>(
    fields: &Fields,
    scope: pleach::Node<'a>,
    matches: impl IntoIterator<Item: Into<records::Match<'a>>>,
) -> Result<Vec<Record>, Error> {
    let document = Cleaned::from(scope.document());
    let mut extractor = fields.extractor(&document);
    matches.into_iter().map(|each| extractor.record(each.into())).collect()
}

fn dict<'py>(
    py: Python<'py>,
    names: &[Bound<'py, PyString>],
    record: &Record,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, value) in names.iter().zip(record.values()) {
        dict.set_item(name, field(py, value)?)?;
    }
    Ok(dict)
}

fn field<'py>(py: Python<'py>, value: &records::Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        records::Value::Text(text) => text.into_bound_py_any(py),
        records::Value::Number(number) => number.into_bound_py_any(py),
        records::Value::Boolean(boolean) => boolean.into_bound_py_any(py),
        records::Value::List(items) => {
            let items: PyResult<Vec<_>> = items.iter().map(|item| field(py, item)).collect();
            items?.into_bound_py_any(py)
        }
        _ => Ok(py.None().into_bound(py)),
    }
}

/// An XPath value on its way between Python and the tree's lock.
enum Value {
    Text(String),
    Number(f64),
    Boolean(bool),
    Node(NodeId),
    List(Vec<Value>),
}

impl From<xpath::Value<'_>> for Value {
    fn from(value: xpath::Value<'_>) -> Value {
        let of_item = |item: xpath::Item<'_>| match item.as_node() {
            Some(node) if node.node_type() != NodeType::Text => Value::Node(node.id()),
            _ => Value::Text(item.text().into_owned()),
        };
        match value {
            xpath::Value::Nodes(items) => Value::List(items.into_iter().map(of_item).collect()),
            xpath::Value::Number(number) => Value::Number(number),
            xpath::Value::Boolean(boolean) => Value::Boolean(boolean),
            xpath::Value::String(text) => Value::Text(text),
            other => Value::Text(other.to_string()),
        }
    }
}

impl Value {
    fn of(object: &Bound<'_, PyAny>) -> PyResult<Value> {
        let of_node = |node: Bound<'_, Node>| Value::Node(node.get().id);
        if object.is_instance_of::<PyString>() {
            object.extract().map(Value::Text)
        } else if let Ok(boolean) = object.extract() {
            Ok(Value::Boolean(boolean))
        } else if let Ok(number) = object.extract() {
            Ok(Value::Number(number))
        } else if let Ok(node) = object.extract() {
            Ok(of_node(node))
        } else if let Ok(nodes) = object.extract::<Vec<_>>() {
            Ok(Value::List(nodes.into_iter().map(of_node).collect()))
        } else {
            Err(PyTypeError::new_err("a variable must be a str, a number, a bool or nodes"))
        }
    }

    fn in_document(self, document: &pleach::Document) -> Result<xpath::Value<'_>, Error> {
        let item = |value| match value {
            Value::Node(id) => document.get(id).map(xpath::Item::from),
            _ => None,
        };
        let value = match self {
            Value::Text(text) => Some(text.into()),
            Value::Number(number) => Some(number.into()),
            Value::Boolean(boolean) => Some(boolean.into()),
            Value::List(nodes) => {
                nodes.into_iter().map(item).collect::<Option<Vec<_>>>().map(Into::into)
            }
            node => item(node).map(Into::into),
        };
        value.ok_or_else(|| Error::new(ErrorKind::Usage, "a variable is of another document"))
    }

    fn object<'py>(self, py: Python<'py>, context: &Node) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Value::Text(text) => text.into_bound_py_any(py),
            Value::Number(number) => number.into_bound_py_any(py),
            Value::Boolean(boolean) => boolean.into_bound_py_any(py),
            Value::Node(id) => context.relative(py, id).map(Bound::into_any),
            Value::List(items) => {
                let items = items.into_iter().map(|item| item.object(py, context));
                items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
        }
    }
}
