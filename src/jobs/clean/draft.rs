//! Lays a policy's files on top of one another, and refuses what no policy may allow.

use indexmap::IndexMap;

use super::baseline::{self, BASELINE, Meaning, is_plain_name, lists};
use super::refusal::Refusal;
use super::settings::{SECTION, Settings};
use super::urls::scheme_of;
use crate::base::error::Result;
use crate::dtd::attribute::AttributeData;
use crate::dtd::element::RowData;
use crate::dtd::file::value::{self, Entry};
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::dtd::{Dtd, List, Str};

macro_rules! policies {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../dtd/policies/", $name, ".toml")))),*]
    };
}

/// The name and the text of each built-in policy.
pub(super) const BUILTIN: &[(&str, &str)] = policies!("prose" "comment" "email" "standard" "svg");

/// The place of a built-in policy in [`BUILTIN`].
pub(super) fn find_builtin(name: &str) -> Result<usize, Refusal> {
    BUILTIN.iter().position(|(each, _)| each.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names = BUILTIN.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        Refusal::UnknownPolicy { name: name.to_owned(), names }
    })
}

/// What the last file to name an element said of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Keep,
    Unwrap,
    Drop,
}

/// The elements and attributes of a policy.
#[derive(Clone)]
pub(super) struct Draft {
    /// It starts as HTML's table without attributes or parents, so that a row may name any element
    /// or group, as in any other table. Only `verdicts` says which rows count.
    pub rows: Dtd,
    /// By name or pattern, in lower case.
    pub verdicts: IndexMap<String, Verdict>,
}

impl Draft {
    /// A policy that allows nothing, and its settings.
    pub fn empty() -> Result<(Draft, Settings)> {
        let mut table = Dtd::html().table().clone();
        table.global_attributes = List::default();
        for row in table.rows.to_mut() {
            (row.attributes, row.parents) = (Some(List::default()), List::default());
        }
        let (document, mut settings) = (value::parse(baseline::TEXT)?, Settings::default());
        let section = Entry::root(baseline::TEXT, &document).field(SECTION);
        section.into_iter().try_for_each(|section| settings.read(section))?;
        Ok((Draft { rows: Dtd::from_table(table), verdicts: IndexMap::new() }, settings))
    }

    /// Adds a table file: first what it extends, then what it takes away, then its rows.
    pub fn add(&mut self, text: &str, settings: &mut Settings) -> Result<()> {
        let text = text.trim_start_matches('\u{FEFF}');
        let document = value::parse(text)?;
        let root = Entry::root(text, &document);
        let section = root.field(SECTION);
        let list = |key| section.and_then(|it| it.field(key)).map(Entry::one_or_more).transpose();
        if let Some(field) = section.and_then(|section| section.field("extends")) {
            for name in field.one_or_more()?.iter() {
                let place = find_builtin(name).map_err(|refusal| refusal.at(field))?;
                self.add(BUILTIN[place].1, settings)?;
            }
        }
        let entries = root.field("element").map(Entry::entries).transpose()?;
        let entries: Vec<Entry<'_>> = entries.into_iter().flatten().collect();

        let mut table = self.rows.table().clone();
        drop_attributes(&mut table, &list("drop_attributes")?.unwrap_or_default());
        for entry in &entries {
            check_element(entry.key).map_err(|refusal| refusal.at(*entry))?;
            // In other tables, a row with no list takes any attribute. Here it takes none.
            if table.find(entry.key).is_none() {
                let (name, attributes) = (entry.key.to_owned().into(), Some(List::default()));
                table.put(RowData { name, attributes, ..RowData::DEFAULT });
            }
        }
        self.rows = Dtd::from_table(table).extend_toml(text)?;
        section.into_iter().try_for_each(|section| settings.read(section))?;
        self.check_attributes(root, &entries)?;

        let kept = entries.iter().map(|entry| (entry.key.to_ascii_lowercase(), Verdict::Keep));
        for (key, verdict) in [("unwrap", Verdict::Unwrap), ("drop", Verdict::Drop)] {
            list(key)?.unwrap_or_default().iter().for_each(|name| self.take_away(name, verdict));
        }
        self.verdicts.extend(kept);
        Ok(())
    }

    fn take_away(&mut self, name: &str, verdict: Verdict) {
        let table = self.rows.table();
        self.verdicts.retain(|key, _| !table.matches(name, key));
        let key = foreign_key(name).unwrap_or_else(|| name.to_owned());
        self.verdicts.insert(key.to_ascii_lowercase(), verdict);
    }

    fn check_attributes(&self, root: Entry<'_>, entries: &[Entry<'_>]) -> Result<()> {
        let table = self.rows.table();
        let of_row =
            |entry: Entry<'_>| Some(table.row(table.find(entry.key)?).declared_attributes());
        let own = entries.iter().filter_map(|&entry| Some((entry, of_row(entry)?)));
        let global = root.field("global_attributes").map(|it| (it, &*table.global_attributes));
        for (entry, all) in own.chain(global) {
            all.iter().try_for_each(check_attribute).map_err(|refusal| refusal.at(entry))?;
        }
        Ok(())
    }
}

fn drop_attributes(table: &mut Table, patterns: &[Str]) {
    let html = Dtd::html();
    let stays =
        |it: &AttributeData| !patterns.iter().any(|each| html.table().matches(each, &it.name));
    if !patterns.is_empty() {
        let own = table.rows.to_mut().iter_mut().filter_map(|row| row.attributes.as_mut());
        own.chain([&mut table.global_attributes]).for_each(|all| all.to_mut().retain(stays));
    }
}

/// The name of the row, as `svg path`, if `name` is only known as an element of SVG or MathML.
fn foreign_key(name: &str) -> Option<String> {
    let html = Dtd::html();
    let table = html.table();
    let is_root = |id| matches!(table.row(id).rule, Rule::Drawing | Rule::Formula);
    table.find(name).is_none_or(is_root).then_some(())?;
    let mut keys = table.namespaces.iter().map(|namespace| format!("{} {name}", namespace.name));
    keys.find(|key| table.find(key).is_some())
}

fn check_element(key: &str) -> Result<(), Refusal> {
    let html = Dtd::html();
    let table = html.table();
    let name = key.split_once(' ').map_or(key, |(_, name)| name);
    if let Some(found) = BASELINE.unsafe_elements.iter().find(|each| table.matches(name, each)) {
        return Err(Refusal::UnsafeElement(found.to_string()));
    }
    let is_covered = |row: &&RowData| !row.name.contains(' ') && table.matches(key, &row.name);
    if let Some(row) = table.rows.iter().filter(|row| is_unsettled(row)).find(is_covered) {
        return Err(Refusal::UnsettledElement(row.name.to_string()));
    }
    if !is_plain_name(&name.replace('*', "x")) {
        return Err(Refusal::BadName(key.to_owned()));
    }
    foreign_key(key).map_or(Ok(()), |key| Err(Refusal::LacksNamespace { name: name.into(), key }))
}

/// Whether the element's content is read in a way of its own, or the element is replaced when it is
/// read. An inline frame's content is never shown, so that one can be written empty.
fn is_unsettled(row: &RowData) -> bool {
    use Rule::{Alias, Frame, Frameset, InlineFrame, ScriptFallback, SelectedContent, Template};
    matches!(row.rule, Alias | Frame | Frameset | ScriptFallback | SelectedContent | Template)
        || (row.all_facts().has(Facts::CDATA) && row.rule != InlineFrame)
}

fn check_attribute(attribute: &AttributeData) -> Result<(), Refusal> {
    let (html, name) = (Dtd::html(), attribute.name.to_ascii_lowercase());
    let (handler, start) = (&*BASELINE.handler_prefix, name.split('*').next().unwrap_or_default());
    if start.starts_with(handler) || (attribute.is_pattern() && handler.starts_with(start)) {
        return Err(Refusal::Handler(name));
    }
    let covers = |other: &&Str| html.table().matches(&name, other);
    if let Some(found) = BASELINE.unsafe_attributes.iter().find(covers) {
        return Err(Refusal::UnsafeAttribute(found.to_string()));
    }
    if !is_plain_name(&name.replace('*', "x")) {
        return Err(Refusal::BadName(name));
    }
    let is_url = matches!(
        BASELINE.meaning_of(&name),
        Some(Meaning::Link | Meaning::Source | Meaning::LinkOrSource | Meaning::SourceSet)
    );
    let values = attribute.values.iter().chain(&attribute.default).filter(|_| is_url);
    let mut schemes = values.filter_map(|url| scheme_of(url));
    let script = schemes.find(|scheme| lists(&BASELINE.script_schemes, scheme));
    script.map_or(Ok(()), |scheme| Err(Refusal::ScriptScheme(scheme.into_owned())))
}
