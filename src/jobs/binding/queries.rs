//! Selectors, expressions and fields, each compiled once.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cache::Cache;
use crate::base::error::Result;
use crate::jobs::records::{Fields, Query};
use crate::query::css::Selector;
use crate::query::xpath::{Options, XPath};

/// How deep records may stand in one another. A caller's map of fields can hold itself.
pub const MOST_NESTED: usize = 32;

pub fn selector(text: &str) -> Result<Selector> {
    static CACHE: Cache<String, Selector> = Cache::new();
    CACHE.get(text, Selector::new)
}

pub fn selectors(texts: &[String]) -> Result<Vec<Selector>> {
    texts.iter().map(|text| selector(text)).collect()
}

/// The URI of each prefix.
pub type Namespaces = BTreeMap<String, String>;

/// XPath as a caller gave it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expression {
    pub text: String,
    pub namespaces: Namespaces,
}

impl Expression {
    pub fn compiled(&self) -> Result<XPath> {
        static CACHE: Cache<Expression, XPath> = Cache::new();
        CACHE.get(self, |_| self.options().compile(&self.text))
    }

    fn options(&self) -> Options {
        let bind = |options: Options, (prefix, uri)| options.namespace(prefix, uri);
        self.namespaces.iter().fold(Options::new(), bind)
    }
}

/// What a caller may give where either language will do.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Search {
    Css(String),
    XPath(Expression),
}

impl Search {
    pub fn query(&self) -> Result<Query> {
        static CACHE: Cache<Search, Query> = Cache::new();
        CACHE.get(self, |_| match self {
            Search::Css(text) => Query::css(text),
            Search::XPath(xpath) => Query::xpath(&xpath.text, &xpath.options()),
        })
    }
}

/// A field as a caller gave it. The name of a list ends in `[]`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    pub search: Search,
    /// The fields of a nested record.
    pub inner: Option<Vec<Field>>,
}

pub fn fields(given: &[Field]) -> Result<Arc<Fields>> {
    static CACHE: Cache<Vec<Field>, Arc<Fields>> = Cache::new();
    CACHE.get(given, |given| compile(given).map(Arc::new))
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
