//! Selectors and XPath.

mod records;

use pleach::__private::binding::{self, Namespaces};
use pleach::{Error, ErrorKind, NodeId, NodeType, xpath};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::Node;
use super::walk::ids;
use crate::error::Result;
use crate::queries::{self, Search, XPath};

#[pymethods]
impl Node {
    /// A list of the elements under it that match a CSS selector, in document order.
    fn select<'py>(&self, py: Python<'py>, selector: &str) -> Result<Vec<Bound<'py, Node>>> {
        let selector = binding::selector(selector)?;
        Ok(self.relatives(py, self.work(py, |node| ids(selector.select(node))))?)
    }

    /// The first element under it that matches a CSS selector, or None.
    fn select_one<'py>(&self, py: Python<'py>, selector: &str) -> Result<Option<Bound<'py, Node>>> {
        let selector = binding::selector(selector)?;
        let found = self.work(py, |node| selector.first(node).map(pleach::Node::id));
        Ok(found.map(|id| self.relative(py, id)).transpose()?)
    }

    /// Whether it is an element that matches a CSS selector.
    fn matches(&self, selector: &str) -> Result<bool> {
        let selector = binding::selector(selector)?;
        Ok(self.read(|node| selector.matches(node)))
    }

    /// The nearest of itself and its ancestors that matches a CSS selector, or None.
    fn closest<'py>(&self, py: Python<'py>, selector: &str) -> Result<Option<Bound<'py, Node>>> {
        let selector = binding::selector(selector)?;
        Ok(self.step(py, |node| {
            std::iter::once(node).chain(node.ancestors()).find(|&each| selector.matches(each))
        })?)
    }

    /// Why a CSS selector or a `pleach.XPath` finds nothing from here, or None if it finds something.
    fn explain(&self, py: Python<'_>, query: Search) -> Result<Option<String>> {
        let query = query.query()?;
        Ok(self.work(py, |node| query.shortfall(node).map(|shortfall| shortfall.to_string())))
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
        let xpath = XPath::new(expression, namespaces);
        Ok(self.evaluate(py, &xpath, variables, |value| Value::from(value))?.object(py, self)?)
    }

    /// The first item that `xpath` would list, or None. A float, str or bool is given as it is.
    #[pyo3(signature = (expression, /, namespaces = None, **variables))]
    fn xpath_one<'py>(
        &self,
        py: Python<'py>,
        expression: String,
        namespaces: Option<Namespaces>,
        variables: Option<&Bound<'py, PyDict>>,
    ) -> Result<Option<Bound<'py, PyAny>>> {
        let xpath = XPath::new(expression, namespaces);
        let first = self.evaluate(py, &xpath, variables, |value| match value {
            xpath::Value::Nodes(items) => items.first().map(|&item| Value::from(item)),
            other => Some(other.into()),
        })?;
        Ok(first.map(|value| value.object(py, self)).transpose()?)
    }
}

impl Node {
    fn evaluate<T: Send>(
        &self,
        py: Python<'_>,
        xpath: &XPath,
        variables: Option<&Bound<'_, PyDict>>,
        keep: impl Fn(xpath::Value<'_>) -> T + Sync,
    ) -> Result<T> {
        let xpath = xpath.0.compiled()?;
        let variable =
            |(name, value): (Bound<'_, PyAny>, _)| Ok((name.extract()?, Value::of(&value)?));
        let variables: PyResult<Vec<(String, Value)>> =
            variables.into_iter().flatten().map(variable).collect();
        let variables = variables?;
        self.search(py, self.tree.get().root, |node| {
            let mut evaluator = xpath.evaluator(node.document())?;
            for (name, value) in &variables {
                evaluator.set(name, value.in_document(node.document())?);
            }
            evaluator.evaluate(node).map(&keep)
        })
    }

    /// Does a job that may evaluate XPath, and mostly reads what is in `scope`. Ctrl-C ends it.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        scope: NodeId,
        job: impl Fn(pleach::Node<'_>) -> Result<T, Error> + Sync,
    ) -> Result<T> {
        let (tree, id) = (self.tree.get(), self.id);
        let job = |node: pleach::Node<'_>| job(node).map_err(with_advice);
        let first_try = tree.work(py, [id, scope], |node| queries::briefly(|| job(node)));
        queries::interruptibly(py, first_try, || job(tree.state().node(id)))
    }
}

fn with_advice(error: Error) -> Error {
    let Some(prefix) = binding::undeclared_prefix(&error) else { return error };
    let advice = format!("; bind it with namespaces={{{prefix:?}: URI}}");
    pleach::__private::advise(error, &advice)
}

/// An XPath value on its way between Python and the tree's lock.
enum Value {
    Text(String),
    Number(f64),
    Boolean(bool),
    Node(NodeId),
    List(Vec<Value>),
}

impl From<xpath::Item<'_>> for Value {
    fn from(item: xpath::Item<'_>) -> Value {
        match item.as_node() {
            Some(node) if node.node_type() != NodeType::Text => Value::Node(node.id()),
            _ => Value::Text(item.text().into_owned()),
        }
    }
}

impl From<xpath::Value<'_>> for Value {
    fn from(value: xpath::Value<'_>) -> Value {
        match value {
            xpath::Value::Nodes(items) => Value::List(items.into_iter().map(Value::from).collect()),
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

    fn in_document<'a>(&self, document: &'a pleach::Document) -> Result<xpath::Value<'a>, Error> {
        let item = |value: &Value| match *value {
            Value::Node(id) => document.get(id).map(xpath::Item::from),
            _ => None,
        };
        let value = match self {
            Value::Text(text) => Some(text.as_str().into()),
            &Value::Number(number) => Some(number.into()),
            &Value::Boolean(boolean) => Some(boolean.into()),
            Value::List(nodes) => {
                nodes.iter().map(item).collect::<Option<Vec<_>>>().map(Into::into)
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
