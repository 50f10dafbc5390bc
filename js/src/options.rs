//! The library's opener, made from what `js/lib/options.ts` has made of the options.

use std::collections::BTreeMap;
use std::sync::Arc;

use pleach::__private::binding::Cache;
use pleach::files::{Opener, Options, TableSource};
use pleach::{Dtd, Error};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::error::Result;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Recipe {
    syntax: Option<String>,
    dtd: Option<Rows>,
    extend: Vec<Rows>,
    encoding: Option<String>,
    fragment: bool,
    context: Option<String>,
    scripting: bool,
    recover: Option<bool>,
    namespaces: Option<bool>,
    limits: BTreeMap<String, u64>,
}

/// The name of a built-in table or extension, or what errors are to call some TOML and its text.
#[derive(Deserialize)]
struct Rows(String, Option<String>);

impl Rows {
    fn source(self, find: fn(String) -> Result<TableSource, Error>) -> Result<TableSource, Error> {
        match self {
            Rows(name, Some(text)) => Ok(TableSource::Toml { name, text }),
            Rows(name, None) => find(name),
        }
    }
}

pub fn opener(recipe: &str) -> Result<Arc<Opener<'static>>> {
    static CACHE: Cache<String, Arc<Opener<'static>>, 32> = Cache::new();
    CACHE.get(recipe, |recipe| {
        Ok(Arc::new(Opener::new(serde_json::from_str::<Recipe>(recipe)?.options()?)))
    })
}

impl Recipe {
    fn options(self) -> Result<Options, Error> {
        let mut options = Options::new().fragment(self.fragment).scripting(self.scripting);
        if let Some(name) = self.syntax {
            options = options.syntax(name.parse()?);
        }
        if let Some(rows) = self.dtd {
            options = options.dtd(rows.source(TableSource::table)?);
        }
        for rows in self.extend {
            options = options.extend(rows.source(TableSource::extension)?);
        }
        for (name, most) in self.limits {
            options = options.limit(name.parse()?, most);
        }
        options = self.encoding.into_iter().fold(options, Options::encoding);
        options = self.context.into_iter().fold(options, Options::context);
        options = self.recover.into_iter().fold(options, Options::recover);
        Ok(self.namespaces.into_iter().fold(options, Options::namespaces))
    }
}

/// The names and descriptions of the built-in tables and extensions.
#[wasm_bindgen]
pub fn builtins() -> String {
    let tables = BTreeMap::from_iter(Dtd::builtin_tables());
    let extensions = BTreeMap::from_iter(Dtd::builtin_extensions());
    json!({ "tables": tables, "extensions": extensions }).to_string()
}
