//! The data behind a [`Dtd`](super::Dtd), in a shape that a `static` can hold.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use super::attribute::{AttributeData, LITERAL_STAR, ValueType};
use super::code::CodeData;
use super::concrete::Concrete;
use super::element::RowData;
pub(crate) use super::element::RowId;
use super::entity::{Declarations, Entity};
use super::index::Index;
use super::quirks::Quirks;
use super::section::Section;
use super::{List, Str, Syntax};
use crate::base::memo::Memo;

#[doc(hidden)]
#[derive(Clone)]
pub struct Table {
    pub syntax: Syntax,
    pub rows: List<RowData>,
    /// The id of each row, keyed by its name as [`Table::key`] folds it.
    pub row_ids: Lookup<RowId>,
    /// The rows that are patterns, the longest first.
    pub patterns: List<RowId>,
    pub entities: Lookup<Entity>,
    /// The attributes that every element may have, beside those of its row.
    pub global_attributes: List<AttributeData>,
    pub namespaces: List<Namespace>,
    pub quirks: Quirks,
    pub preserve_case: bool,
    /// Whether HTML tells names apart by their letter case.
    pub case_sensitive: bool,
    /// Whether `/>` ends every element of HTML.
    pub self_closing: bool,
    /// The ways in which a template marks off code.
    pub code: List<CodeData>,
    pub cdata_sections: bool,
    /// Whether SGML drops the blanks around each run of text.
    pub trims_text: bool,
    /// Whether an element without a row is a breach.
    pub is_complete: bool,
    /// The document element, where a DOCTYPE or the table names it.
    pub root: Option<Str>,
    /// What only a DTD can declare. It is `None` unless one was read into the table.
    pub declarations: Option<Arc<Declarations>>,
    pub sections: List<Section>,
    pub index: LazyIndex,
    pub memo: Memo,
}

/// A namespace that HTML documents use without declaring it.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Namespace {
    pub name: Str,
    pub uri: Str,
    /// The attribute names on its elements that keep capitals, such as SVG's `viewBox`.
    pub spellings: List<Str>,
    /// The attributes that are in this namespace on a foreign element, such as `xlink:href`.
    pub attributes: List<Str>,
}

/// A perfect hash table from compile time, under the entries added at run time.
#[doc(hidden)]
#[derive(Clone)]
pub struct Lookup<V: 'static> {
    compiled: Option<&'static phf::Map<&'static str, V>>,
    added: Option<IndexMap<Box<str>, V>>,
}

impl<V> Lookup<V> {
    pub const EMPTY: Lookup<V> = Lookup { compiled: None, added: None };

    pub const fn compiled(map: &'static phf::Map<&'static str, V>) -> Lookup<V> {
        Lookup { compiled: Some(map), added: None }
    }

    #[inline]
    pub(crate) fn get(&self, key: &str) -> Option<&V> {
        let added = self.added.as_ref().and_then(|added| added.get(key));
        added.or_else(|| self.compiled?.get(key))
    }

    pub(crate) fn insert(&mut self, key: &str, value: V) {
        self.added.get_or_insert_default().insert(key.into(), value);
    }

    /// The compiled entries in no particular order, then the added ones in theirs.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &V)> {
        let is_replaced = |key: &str| self.added.as_ref().is_some_and(|map| map.contains_key(key));
        let compiled = self.compiled.into_iter().flatten().map(|(key, value)| (*key, value));
        let added = self.added.iter().flatten().map(|(key, value)| (&**key, value));
        compiled.filter(move |(key, _)| !is_replaced(key)).chain(added)
    }
}

/// An [`Index`], worked out on first use. A clone starts without one, as it is about to change.
#[doc(hidden)]
#[derive(Default)]
pub struct LazyIndex(pub(super) OnceLock<Arc<Index>>);

impl LazyIndex {
    pub const fn new() -> LazyIndex {
        LazyIndex(OnceLock::new())
    }
}

impl Clone for LazyIndex {
    fn clone(&self) -> LazyIndex {
        LazyIndex::new()
    }
}

impl Table {
    pub(crate) fn new(syntax: Syntax) -> Table {
        Table {
            syntax,
            rows: List::default(),
            row_ids: Lookup::EMPTY,
            patterns: List::default(),
            entities: Lookup::EMPTY,
            global_attributes: List::default(),
            namespaces: List::default(),
            quirks: Quirks::default(),
            preserve_case: false,
            case_sensitive: false,
            self_closing: false,
            code: List::default(),
            cdata_sections: false,
            trims_text: false,
            is_complete: false,
            root: None,
            declarations: None,
            sections: List::default(),
            index: LazyIndex::new(),
            memo: Memo::new(),
        }
    }

    /// A copy of this table with the settings of an SGML declaration.
    pub(crate) fn with_concrete(&self, mut concrete: Concrete) -> Table {
        // Existing rows are keyed by their folded names, so folding can no longer change.
        concrete.folds_names =
            if self.rows.is_empty() { concrete.folds_names } else { self.folds_case() };
        let mut table = self.clone();
        Arc::make_mut(table.declarations.get_or_insert_default()).concrete = concrete;
        table
    }

    pub(crate) fn folds_case(&self) -> bool {
        let is_declared_not_to = |declared: &Arc<Declarations>| !declared.concrete.folds_names;
        self.syntax != Syntax::Xml
            && !self.case_sensitive
            && !self.declarations.as_ref().is_some_and(is_declared_not_to)
    }

    /// The spelling under which names that count as the same are filed.
    pub(crate) fn key<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.folds_case() && name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            Cow::Owned(name.to_ascii_lowercase())
        } else {
            Cow::Borrowed(name)
        }
    }

    #[inline]
    pub(crate) fn row(&self, id: RowId) -> &RowData {
        &self.rows[id as usize]
    }

    /// The attributes that are declared as the ID of an element with this row, its own first.
    pub(crate) fn id_attributes<'a>(
        &'a self,
        row: Option<&'a RowData>,
    ) -> impl Iterator<Item = &'a str> {
        let is_id = |declared: &&AttributeData| declared.value_type == ValueType::Id;
        let own = row.map(RowData::declared_attributes).unwrap_or_default();
        own.iter().chain(&*self.global_attributes).filter(is_id).map(|declared| &*declared.name)
    }

    /// The row with exactly this name.
    pub(crate) fn find(&self, name: &str) -> Option<RowId> {
        self.row_ids.get(&self.key(name)).copied()
    }

    /// One more than the namespace's place in the table, or 0 if it has none of this name.
    pub(crate) fn namespace_id(&self, name: &str) -> u32 {
        let place = self.namespaces.iter().position(|each| each.name.eq_ignore_ascii_case(name));
        place.map_or(0, |place| place as u32 + 1)
    }

    /// As [`Table::matches`], for an attribute's pattern, in which `\*` stands for a star.
    pub(crate) fn matches_attribute(&self, pattern: &str, name: &str) -> bool {
        if !pattern.contains(LITERAL_STAR) {
            return self.matches(pattern, name);
        }
        // NUL can stand in for a literal star, because no name holds one.
        self.matches(&pattern.replace(LITERAL_STAR, "\0"), &name.replace('*', "\0"))
    }

    /// Whether `name` is `pattern`, in which `*` stands for any text.
    pub(crate) fn matches(&self, pattern: &str, name: &str) -> bool {
        let (pattern, name) = (self.key(pattern), self.key(name));
        let Some((start, pattern)) = pattern.split_once('*') else {
            return pattern == name;
        };
        let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
        let inner = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
        let past_each = |inner| {
            middle.split('*').try_fold(inner, |rest: &str, part| Some(rest.split_once(part)?.1))
        };
        inner.and_then(past_each).is_some()
    }

    /// Adds a row, or replaces the one of its name.
    pub(crate) fn put(&mut self, row: RowData) -> RowId {
        self.index = LazyIndex::new();
        if let Some(id) = self.find(&row.name) {
            self.rows.to_mut()[id as usize] = row;
            return id;
        }
        let id = self.rows.len() as RowId;
        self.row_ids.insert(&self.key(&row.name), id);
        if row.is_pattern() {
            let longer = |&other: &RowId| self.row(other).name.len() > row.name.len();
            let place = self.patterns.partition_point(longer);
            self.patterns.to_mut().insert(place, id);
        }
        self.rows.to_mut().push(row);
        id
    }
}
