//! One row of a policy, compiled for the look-up of attributes.

use super::baseline::{BASELINE, Meaning, is_plain_name, is_same_word, lists};
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::element::RowData;
use crate::dtd::table::Table;
use crate::dtd::{Dtd, Kind, List, Str};

/// An attribute that a row allows.
pub(super) struct Permit {
    /// A name or a pattern, in lower case.
    pub name: Box<str>,
    pub meaning: Meaning,
    pub declared: AttributeData,
    /// The table that defines the type of its value, if the row limits the value at all.
    types: Option<Dtd>,
}

impl Permit {
    fn new(name: &str, meaning: Meaning, declared: &AttributeData, rows: &Dtd) -> Permit {
        let has_test = declared.value_type != ValueType::Cdata || declared.constraint.is_some();
        let (name, types) = (name.to_ascii_lowercase().into(), has_test.then(|| rows.clone()));
        Permit { name, meaning, declared: declared.clone(), types }
    }

    #[inline]
    pub fn has_test(&self) -> bool {
        self.types.is_some()
    }

    #[inline]
    pub fn accepts(&self, value: &str) -> bool {
        self.types.as_ref().is_none_or(|rows| crate::check::accepts(rows, &self.declared, value))
    }

    pub fn is_fixed(&self) -> bool {
        self.declared.presence == Presence::Fixed
    }
}

/// What a row allows of an element.
#[derive(Default)]
pub(super) struct Allowed {
    named: Vec<Permit>,
    /// Has the [`sieve_bit`] of each of `named`, which rules out most other names at once.
    sieve: u64,
    patterns: Vec<Permit>,
    /// Whether an attribute is required or has a default.
    pub has_demands: bool,
    parents: List<Str>,
}

#[inline]
fn sieve_bit(name: &str) -> u64 {
    let first = name.bytes().next().map_or(0, |first| usize::from(first | 0x20));
    1 << ((first + 7 * name.len()) % 64)
}

impl Allowed {
    pub fn new(row: &RowData, rows: &Dtd) -> Allowed {
        let table = rows.table();
        let mut allowed = Allowed { parents: row.parents.clone(), ..Allowed::default() };
        let all = row.declared_attributes().iter().chain(table.global_attributes.iter());
        let (patterns, named): (Vec<_>, Vec<_>) = all.partition(|each| each.is_pattern());
        for declared in named {
            allowed.add(&declared.name, declared, row, rows);
            allowed.has_demands |=
                declared.default.is_some() || declared.presence == Presence::Required;
        }
        for declared in patterns {
            // An attribute keeps its meaning when it is a pattern that allows it.
            let known = BASELINE.meanings.iter().map(|(name, _)| name).chain(row.urls.iter());
            let any =
                AttributeData { default: None, presence: Presence::Optional, ..declared.clone() };
            for name in known.filter(|name| table.matches(&declared.name, name)) {
                allowed.add(name, &any, row, rows);
            }
            allowed.patterns.push(Permit::new(&declared.name, Meaning::Text, &any, rows));
        }
        allowed
    }

    /// The first to name an attribute wins.
    fn add(&mut self, name: &str, declared: &AttributeData, row: &RowData, rows: &Dtd) {
        let name = name.to_ascii_lowercase();
        let by_row = match row.kind {
            _ if !lists(&row.urls, &name) => Meaning::Text,
            Kind::Image | Kind::Media => Meaning::Source,
            _ => Meaning::Link,
        };
        if self.named.iter().all(|earlier| *earlier.name != name) {
            self.sieve |= sieve_bit(&name);
            let meaning = BASELINE.meaning_of(&name).unwrap_or(by_row);
            self.named.push(Permit::new(&name, meaning, declared, rows));
        }
    }

    #[inline]
    pub fn permit(&self, name: &str, table: &Table) -> Option<&Permit> {
        if self.sieve & sieve_bit(name) != 0
            && let Some(own) = self.named.iter().find(|each| is_same_word(&each.name, name))
        {
            return Some(own);
        }
        self.patterns.iter().find(|each| table.matches(&each.name, name) && is_plain_name(name))
    }

    /// Whether the row's `parents` allow a parent that goes by these names. The top has none.
    #[inline]
    pub fn may_stand_in(&self, parent: Option<[&str; 2]>) -> bool {
        self.parents.is_empty() || parent.iter().flatten().any(|name| lists(&self.parents, name))
    }

    /// The attributes that have a default, with it. The fixed ones come last.
    pub fn defaults(&self) -> impl Iterator<Item = (&Permit, &str)> {
        let all =
            self.named.iter().filter_map(|each| Some((each, each.declared.default.as_deref()?)));
        let fixed = all.clone().filter(|(each, _)| each.is_fixed());
        all.filter(|(each, _)| !each.is_fixed()).chain(fixed)
    }

    pub fn required(&self) -> impl Iterator<Item = &Permit> {
        self.named.iter().filter(|each| each.declared.presence == Presence::Required)
    }
}
