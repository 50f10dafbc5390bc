//! Selectors, expressions and fields, each compiled once.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use pleach::records::{Fields, Query};
use pleach::{Selector, xpath};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyType};
use rustc_hash::FxHashMap;

use crate::error::Result;

/// A cache that is full is emptied, so a program that builds its selectors takes no more memory.
const MOST_CACHED: usize = 1024;

struct Cache<K, V>(LazyLock<Mutex<FxHashMap<K, V>>>);

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    const fn new() -> Cache<K, V> {
        Cache(LazyLock::new(Mutex::default))
    }

    fn get<Q>(&self, key: &Q, compile: impl FnOnce(&Q) -> Result<V>) -> Result<V>
    where
        Q: ToOwned<Owned = K> + Hash + Eq + ?Sized,
        K: std::borrow::Borrow<Q>,
    {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().get(key) {
            return Ok(known.clone());
        }
        let (compiled, mut all) = (compile(key)?, lock());
        if all.len() >= MOST_CACHED {
            all.clear();
        }
        all.insert(key.to_owned(), compiled.clone());
        Ok(compiled)
    }
}

pub fn selector(text: &str) -> Result<Selector> {
    static CACHE: Cache<String, Selector> = Cache::new();
    CACHE.get(text, |text| Ok(Selector::new(text)?))
}

/// Says that a query or a field is XPath, where a plain string would be a CSS selector.
///
/// `namespaces` maps prefixes to URIs, beside those that an XML document's root declares.
#[pyclass(frozen, eq, hash, from_py_object, module = "pleach")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct XPath {
    expression: String,
    namespaces: BTreeMap<String, String>,
}

pub type Namespaces = BTreeMap<String, String>;

#[pymethods]
impl XPath {
    #[new]
    #[pyo3(signature = (expression, namespaces = None))]
    fn checked(expression: String, namespaces: Option<Namespaces>) -> Result<XPath> {
        let new = XPath::new(expression, namespaces);
        new.compiled().map(|_| new)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("pleach.XPath({})", (&self.expression).into_pyobject(py)?.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str, &Namespaces)) {
        (py.get_type::<XPath>(), (&self.expression, &self.namespaces))
    }
}

impl XPath {
    pub fn new(expression: String, namespaces: Option<Namespaces>) -> XPath {
        XPath { expression, namespaces: namespaces.unwrap_or_default() }
    }

    pub fn compiled(&self) -> Result<xpath::XPath> {
        static CACHE: Cache<XPath, xpath::XPath> = Cache::new();
        CACHE.get(self, |_| Ok(self.options().compile(&self.expression)?))
    }

    fn options(&self) -> xpath::Options {
        let bind = |options: xpath::Options, (prefix, uri)| options.namespace(prefix, uri);
        self.namespaces.iter().fold(xpath::Options::new(), bind)
    }
}

/// What a caller may give where either language will do.
#[derive(Clone, PartialEq, Eq, Hash, FromPyObject)]
pub enum Search {
    #[pyo3(annotation = "str")]
    Css(String),
    XPath(XPath),
}

impl Search {
    pub fn query(&self) -> Result<Query> {
        static CACHE: Cache<Search, Query> = Cache::new();
        CACHE.get(self, |_| match self {
            Search::Css(text) => Ok(Query::css(text)?),
            Search::XPath(xpath) => Ok(Query::xpath(&xpath.expression, &xpath.options())?),
        })
    }
}

/// The fields that keyword arguments name. A search in a list takes all its matches.
pub fn fields(arguments: Option<&Bound<'_, PyDict>>) -> Result<Arc<Fields>> {
    static CACHE: Cache<Vec<(String, Search)>, Arc<Fields>> = Cache::new();
    let named = arguments.into_iter().flatten().map(|(name, value)| field(name.extract()?, &value));
    CACHE.get(&named.collect::<PyResult<Vec<_>>>()?, |named| {
        let add = |fields: Fields, (name, search): &(String, Search)| -> Result<Fields> {
            Ok(match search {
                Search::Css(text) => fields.css(name, text)?,
                Search::XPath(xpath) => fields.xpath(name, xpath.compiled()?)?,
            })
        };
        named.iter().try_fold(Fields::new(), add).map(Arc::new)
    })
}

fn field(name: String, value: &Bound<'_, PyAny>) -> PyResult<(String, Search)> {
    let (suffix, search) = match value.cast::<PyList>() {
        Ok(list) if list.len() == 1 => ("[]", list.get_item(0)?.extract()),
        _ => ("", value.extract()),
    };
    match search {
        Ok(search) => Ok((name + suffix, search)),
        Err(_) => Err(PyTypeError::new_err(format!(
            "the field `{name}` must be a selector, a pleach.XPath, or a list of one of them"
        ))),
    }
}
