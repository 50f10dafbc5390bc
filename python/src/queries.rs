//! Selectors, expressions and fields, each compiled once.

mod signals;

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use pleach::records::{Fields, Query};
use pleach::{Selector, xpath};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyType};
use rustc_hash::FxHashMap;

pub use self::signals::{briefly, interruptibly};
use crate::error::Result;

/// A cache that is full is emptied, so a program that builds its selectors takes no more memory.
const MOST_CACHED: usize = 1024;

/// How deep records may stand in one another. A dict can hold itself.
const MOST_NESTED: usize = 32;

pub struct Cache<K, V>(LazyLock<Mutex<FxHashMap<K, V>>>);

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub const fn new() -> Cache<K, V> {
        Cache(LazyLock::new(Mutex::default))
    }

    pub fn get<Q>(&self, key: &Q, compile: impl FnOnce(&Q) -> Result<V>) -> Result<V>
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

/// A field as a caller gave it. The name of a list ends in `[]`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Field {
    name: String,
    search: Search,
    /// The fields of a nested record.
    inner: Option<Vec<Field>>,
}

/// The fields that keyword arguments name. A search in a list takes all its matches.
pub fn fields(arguments: Option<&Bound<'_, PyDict>>) -> Result<Arc<Fields>> {
    static CACHE: Cache<Vec<Field>, Arc<Fields>> = Cache::new();
    let given = arguments.map_or(Ok(Vec::new()), |arguments| fields_of(arguments, 0))?;
    CACHE.get(&given, |given| compile(given).map(Arc::new))
}

fn compile(given: &[Field]) -> Result<Fields> {
    given.iter().try_fold(Fields::new(), |fields, Field { name, search, inner }| {
        let fields = match search {
            Search::Css(text) => fields.css(name, text)?,
            Search::XPath(xpath) => fields.xpath(name, xpath.compiled()?)?,
        };
        match inner {
            Some(inner) => Ok(fields.holding(compile(inner)?)),
            None => Ok(fields),
        }
    })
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
    Ok(Field { name: name + suffix, search, inner })
}
