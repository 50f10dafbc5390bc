//! Searches and fields, as Python gives them.

mod signals;

use std::sync::Arc;

use pleach::__private::binding::{self, Expression, Field, MOST_NESTED, Namespaces};
use pleach::records::Fields;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyType};

pub use self::signals::{briefly, interruptibly};
use crate::error::Result;

/// Says that a query or a field is XPath, where a plain string would be a CSS selector.
///
/// `namespaces` maps prefixes to URIs, beside those that an XML document's root declares.
#[pyclass(frozen, eq, hash, from_py_object, module = "pleach")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct XPath(pub Expression);

#[pymethods]
impl XPath {
    #[new]
    #[pyo3(signature = (expression, namespaces = None))]
    fn checked(expression: String, namespaces: Option<Namespaces>) -> Result<XPath> {
        let new = XPath::new(expression, namespaces);
        new.0.compiled()?;
        Ok(new)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("pleach.XPath({})", (&self.0.text).into_pyobject(py)?.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str, &Namespaces)) {
        (py.get_type::<XPath>(), (&self.0.text, &self.0.namespaces))
    }
}

impl XPath {
    pub fn new(expression: String, namespaces: Option<Namespaces>) -> XPath {
        XPath(Expression { text: expression, namespaces: namespaces.unwrap_or_default() })
    }
}

/// What a caller may give where either language will do.
#[derive(FromPyObject)]
pub enum Search {
    #[pyo3(annotation = "str")]
    Css(String),
    XPath(XPath),
}

impl From<Search> for binding::Search {
    fn from(search: Search) -> binding::Search {
        match search {
            Search::Css(text) => binding::Search::Css(text),
            Search::XPath(xpath) => binding::Search::XPath(xpath.0),
        }
    }
}

impl Search {
    pub fn query(self) -> Result<pleach::records::Query> {
        Ok(binding::Search::from(self).query()?)
    }
}

/// The fields that keyword arguments name. A search in a list takes all its matches.
pub fn fields(arguments: Option<&Bound<'_, PyDict>>) -> Result<Arc<Fields>> {
    let given = arguments.map_or(Ok(Vec::new()), |arguments| fields_of(arguments, 0))?;
    Ok(binding::fields(&given)?)
}

fn fields_of(arguments: &Bound<'_, PyDict>, depth: usize) -> PyResult<Vec<Field>> {
    if depth > MOST_NESTED {
        return Err(PyValueError::new_err(format!("records nest at most {MOST_NESTED} deep")));
    }
    arguments.iter().map(|(name, value)| field(name.extract()?, value, depth)).collect()
}

fn field(name: String, value: Bound<'_, PyAny>, depth: usize) -> PyResult<Field> {
    let (suffix, value) = match value.cast::<PyList>() {
        Ok(list) if list.len() == 1 => ("[]", list.get_item(0)?),
        _ => ("", value),
    };
    let (search, inner) = if let Ok(search) = value.extract() {
        (search, None)
    } else if let Ok(inner) = value.cast::<PyDict>() {
        (Search::Css(String::new()), Some(fields_of(inner, depth + 1)?))
    } else if let Ok((search, inner)) = value.extract::<(Search, Bound<'_, PyDict>)>() {
        (search, Some(fields_of(&inner, depth + 1)?))
    } else {
        return Err(PyTypeError::new_err(format!(
            "the field `{name}` must be a selector, a pleach.XPath, a pair of one of them and a \
             dict of fields, or a list of one of those"
        )));
    };
    Ok(Field { name: name + suffix, search: search.into(), inner })
}
