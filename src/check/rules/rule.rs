//! `[check.rule.NAME]`: what the elements that meet a condition must have and be.

use rustc_hash::FxHashMap;

use super::grammar::SelectorReader;
use super::selector::TestId;
use crate::base::diagnostic::Code;
use crate::base::error::Result;
use crate::check::files::{Parts, Sourced};
use crate::check::types::{TypeId, choices, parse_float, strings};
use crate::dtd::file::value::{Entry, suggestion};
use crate::dtd::table::Table;

const KEYS: &[&str] = &[
    "on", "requires", "forbids", "allows", "obsolete", "types", "text", "ordered", "same", "must",
    "never", "once_in", "once_per", "at", "code", "message", "enabled",
];

#[derive(Default)]
pub(crate) struct ConditionalRule {
    pub name: String,
    pub is_built_in: bool,
    pub on: TestId,
    /// Of each list, one attribute is needed.
    pub requires: Vec<Vec<String>>,
    pub forbids: NameSet,
    /// With those of the other rules that apply, the only attributes that the element may have.
    pub allows: NameSet,
    /// Attributes that are obsolete, and not just unknown, where the row does not list them.
    pub obsolete: NameSet,
    pub types: FxHashMap<String, TypeId>,
    pub text: Option<TypeId>,
    /// Attributes whose numbers cannot fall, each with the number that stands in for it.
    pub ordered: Vec<(String, Option<f64>)>,
    pub same: Vec<String>,
    pub must: Option<TestId>,
    pub is_never: bool,
    pub once_in: Option<TestId>,
    /// An attribute, for each of whose values `once_in` counts apart.
    pub once_per: Option<String>,
    /// The attribute that a breach of `must`, `never` or `once_in` points at.
    pub at: Option<String>,
    pub code: Option<Code>,
    pub message: Option<String>,
}

/// Names of attributes, and patterns for them.
#[derive(Default)]
pub(crate) struct NameSet {
    /// By its key, each name as it is written.
    exact: FxHashMap<String, String>,
    patterns: Vec<String>,
}

impl NameSet {
    pub fn read(entry: Entry<'_>, table: &Table) -> Result<NameSet> {
        let names = strings(entry)?.into_iter().map(|name| (table.key(&name).into_owned(), name));
        let (patterns, exact): (Vec<_>, Vec<_>) = names.partition(|(key, _)| key.contains('*'));
        let patterns = patterns.into_iter().map(|(key, _)| key).collect();
        Ok(NameSet { exact: exact.into_iter().collect(), patterns })
    }

    pub fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.patterns.is_empty()
    }

    /// `key` is from [`Table::key`].
    pub fn contains(&self, key: &str, table: &Table) -> bool {
        self.exact.contains_key(key) || self.patterns.iter().any(|it| fits_pattern(it, key, table))
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.exact.values().map(String::as_str)
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.exact.keys().chain(&self.patterns).map(String::as_str)
    }
}

/// As [`Table::matches`], but quick to refuse. `key` is from [`Table::key`].
pub(crate) fn fits_pattern(pattern: &str, key: &str, table: &Table) -> bool {
    let mut pairs = pattern.bytes().take_while(|&byte| byte != b'*').zip(key.bytes());
    pairs.all(|(wanted, found)| wanted == found) && table.matches(pattern, key)
}

/// Names of attributes, as [`Table::key`] spells them.
pub(super) fn keys(entry: Entry<'_>, table: &Table) -> Result<Vec<String>> {
    Ok(strings(entry)?.iter().map(|name| table.key(name).into()).collect())
}

impl ConditionalRule {
    /// Gives `None` for a rule that is turned off.
    pub(super) fn read<'a>(
        parts: &[Sourced<'a>],
        all: &Parts<'a>,
        reader: &mut SelectorReader<'a>,
    ) -> Result<Option<ConditionalRule>> {
        let Some(&Sourced { entry, is_built_in }) = parts.first() else { return Ok(None) };
        let mut rule = ConditionalRule { name: entry.key.into(), is_built_in, ..Self::default() };
        let (mut on, mut is_enabled) = (None, true);
        for &part in parts {
            for field in part.entry.fields(KEYS)? {
                match field.key {
                    "on" => on = Some(reader.read(part.with(field))?),
                    "enabled" => is_enabled = field.flag()?,
                    _ => rule.set(part.with(field), reader)?,
                }
            }
        }
        let fault = |what: &str| entry.error(format!("the rule `{}` {what}", entry.key));
        rule.on = on.ok_or_else(|| {
            let near = suggestion(entry.key, all.keys().copied().filter(|&name| name != entry.key));
            fault(&format!("is new, and so needs `on`{near}"))
        })?;
        if is_enabled && rule.judged_attributes().is_some_and(|names| names.is_empty()) {
            return Err(fault("asks for nothing; `never = true` reports each match"));
        }
        Ok(is_enabled.then_some(rule))
    }

    fn set<'a>(&mut self, source: Sourced<'a>, reader: &mut SelectorReader<'a>) -> Result<()> {
        let (field, table) = (source.entry, reader.table);
        let key = |entry: Entry<'_>| entry.text().map(|name| table.key(name).into_owned());
        match field.key {
            "requires" => self.requires = choices(field)?,
            "forbids" => self.forbids = NameSet::read(field, table)?,
            "allows" => self.allows = NameSet::read(field, table)?,
            "obsolete" => self.obsolete = NameSet::read(field, table)?,
            "types" => {
                for each in field.entries()? {
                    self.types
                        .insert(table.key(each.key).into(), reader.types.read(source.with(each))?);
                }
            }
            "text" => self.text = Some(reader.types.read(source)?),
            "ordered" => {
                let read = |item: Entry<'_>| match key(item)?.split_once('=') {
                    Some((name, default)) => match parse_float(default) {
                        None => Err(item.error(format!("`{default}` is not a number"))),
                        default => Ok((name.to_owned(), default)),
                    },
                    None => Ok((key(item)?, None)),
                };
                self.ordered = field.items()?.map(read).collect::<Result<_>>()?;
            }
            "same" => self.same = keys(field, table)?,
            "must" => self.must = Some(reader.read(source)?),
            "never" => self.is_never = field.flag()?,
            "once_in" => self.once_in = Some(reader.read(source)?),
            "once_per" => self.once_per = Some(key(field)?),
            "at" => self.at = Some(key(field)?),
            "code" => self.code = Some(code(field)?),
            _ => self.message = Some(field.text()?.into()),
        }
        Ok(())
    }

    /// The attributes of which an element needs one to break the rule. `None` if it needs none.
    pub fn judged_attributes(&self) -> Option<Vec<&str>> {
        let judges_element = !self.requires.is_empty()
            || !self.allows.is_empty()
            || self.is_never
            || self.text.or(self.must).or(self.once_in).is_some();
        let ordered = self.ordered.iter().map(|(name, _)| name);
        let named = self.types.keys().chain(&self.same).chain(ordered).map(String::as_str);
        let all = named.chain(self.forbids.keys()).chain(self.obsolete.keys());
        (!judges_element).then(|| all.collect())
    }
}

fn code(entry: Entry<'_>) -> Result<Code> {
    let name = entry.text()?;
    Code::from_name(name).ok_or_else(|| {
        entry.error(format!(
            "unknown code `{name}`{}",
            suggestion(name, Code::all().map(Code::name))
        ))
    })
}
