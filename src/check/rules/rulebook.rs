//! All that a table says about conformance, read once and kept with the table.

use std::sync::OnceLock;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::grammar::SelectorReader;
use super::plan::Plan;
use super::roles::Aria;
use super::rule::ConditionalRule;
use super::selector::{Selectors, TestId};
use crate::base::error::Result;
use crate::check::files::{self, CheckSection, Sourced};
use crate::check::placement::is_custom;
use crate::check::types::{TypeId, TypeReader, Types};
use crate::dtd::file::attributes;
use crate::dtd::file::value::{self, Entry};
use crate::dtd::table::Table;
use crate::dtd::{Dtd, Syntax};
use crate::store::names::{NameId, Names};

/// What a value of some type must lead to.
#[derive(Default)]
pub(crate) struct Reference {
    /// A test of the element, and the selector that it was read from.
    pub target: Option<(TestId, String)>,
    /// The attribute that names the element, if that is not its ID.
    pub by: Option<String>,
    /// Both elements must be in the same element that passes this.
    pub within: Option<(TestId, String)>,
    pub is_acyclic: bool,
}

pub(crate) struct Rulebook {
    pub types: Types,
    pub selectors: Selectors,
    pub rules: Vec<ConditionalRule>,
    pub aria: Aria,
    /// By the text of an attribute's constraint.
    pub constraints: FxHashMap<String, TypeId>,
    /// The names and patterns of the global attributes that extensions have added to HTML's.
    pub added_globals: Vec<String>,
    /// Those of them through which a framework may set any other, as Vue's `v-bind` can.
    pub directives: Vec<String>,
    /// The starts of names for all of which the table claims to have rows.
    pub prefixes: Vec<String>,
    references: FxHashMap<TypeId, Reference>,
    /// By row, then by the names that selectors have, then by namespace for all other elements.
    /// Each is there twice: for a custom element, and for any other.
    plans: Vec<[OnceLock<Plan>; 2]>,
}

#[derive(Default)]
struct Loaded(OnceLock<Result<Rulebook>>);

impl Rulebook {
    /// Gives `None` for a table that has nothing to put in one.
    pub fn of(dtd: &Dtd) -> Result<Option<&Rulebook>> {
        let table = dtd.table();
        if table.syntax != Syntax::Html && table.sections.iter().all(|it| it.name != "check") {
            return Ok(None);
        }
        dtd.memo::<Loaded>()
            .0
            .get_or_init(|| Rulebook::load(table))
            .as_ref()
            .map(Some)
            .map_err(Clone::clone)
    }

    fn load(table: &Table) -> Result<Rulebook> {
        let html = files::HTML.into_iter().filter(|_| table.syntax == Syntax::Html);
        let built_in = [files::TYPES].into_iter().chain(html).map(|text| (text, true));
        let own =
            table.sections.iter().filter(|it| it.name == "check").map(|it| (&*it.text, false));
        let parse = |(text, is_built_in)| Ok((text, value::parse(text)?, is_built_in));
        let documents: Vec<_> = built_in.chain(own).map(parse).collect::<Result<_>>()?;
        let (mut section, mut written) = (CheckSection::default(), Vec::new());
        for (text, document, is_built_in) in &documents {
            let file = Sourced { entry: Entry::root(text, document), is_built_in: *is_built_in };
            section.add(file)?;
            written.extend(attributes::constrained(file.entry).map(|entry| file.with(entry)));
        }

        let rows = table.rows.iter().flat_map(|row| row.declared_attributes());
        let all = rows.chain(table.global_attributes.iter());
        let kept: IndexSet<&str> = all.filter_map(|it| it.constraint.as_deref()).collect();
        let kept_text: String = kept
            .iter()
            .enumerate()
            .map(|(place, keys)| format!("{place} = {{ {keys} }}\n"))
            .collect();
        let kept_document = value::parse(&kept_text)?;

        // The constraints are read first as their files have them, so that a mistake has its line.
        let mut types = TypeReader::new(&section.types)?;
        written.into_iter().try_for_each(|source| types.read_attribute(source).map(drop))?;
        let mut constraints = FxHashMap::default();
        for (&keys, entry) in kept.iter().zip(Entry::root(&kept_text, &kept_document).entries()?) {
            constraints
                .insert(keys.into(), types.read_attribute(Sourced { entry, is_built_in: true })?);
        }

        let mut reader = SelectorReader::new(table, types, &section.selectors)?;
        let mut rules = Vec::new();
        for parts in section.rules.values() {
            rules.extend(ConditionalRule::read(parts, &section.rules, &mut reader)?);
        }
        let aria = Aria::read(&section, &mut reader)?;
        let references = read_references(&mut reader)?;
        let (types, selectors) = (reader.types.finish()?, reader.selectors);
        let plans = table.rows.len() + selectors.names.len() + table.namespaces.len() + 1;
        let plans = (0..plans).map(|_| Default::default()).collect();
        let added_globals = added_globals(table);
        let binds = |name: &&String| !table.code.is_empty() || name.contains([':', '[']);
        let directives = added_globals.iter().filter(binds).cloned().collect();
        Ok(Rulebook {
            types,
            selectors,
            rules,
            aria,
            constraints,
            added_globals,
            directives,
            prefixes: read_prefixes(&section)?,
            references,
            plans,
        })
    }

    /// What a value of this type must lead to, if anything.
    pub fn reference(&self, id: TypeId) -> Option<&Reference> {
        self.types.lineage(id).find_map(|id| self.references.get(&id))
    }

    /// The plan for an element of a document.
    pub fn plan(&self, names: &Names, name: NameId) -> &Plan {
        let (table, spelling) = (names.table(), names.spelling(name));
        let is_html = table.syntax == Syntax::Html;
        let namespace = names.namespace_name(names.namespace(name)).filter(|_| is_html);
        let qualified = namespace.map_or(spelling.into(), |it| format!("{it} {spelling}"));
        let key = self.selectors.names.get(&*table.key(&qualified));
        let row = names.row(name);
        let place = match (names.row_id(name), key) {
            (Some(id), _) if key.is_none() || row.is_some_and(|row| !row.is_pattern()) => {
                id as usize
            }
            (_, Some(key)) => table.rows.len() + key,
            _ => {
                let number = namespace.map_or(0, |name| table.namespace_id(name) as usize);
                table.rows.len() + self.selectors.names.len() + number
            }
        };
        // In a template, an element without a row is a component of its framework.
        let is_custom = namespace.is_none() && table.code.is_empty() && is_custom(spelling);
        self.plans[place][usize::from(is_custom)].get_or_init(|| {
            let name = (namespace.unwrap_or_default(), &*qualified);
            let mut plan = Plan::new(name, row, is_custom, &self.selectors, table);
            for (id, rule) in self.rules.iter().enumerate() {
                plan.add_rule(id, rule, &self.selectors);
            }
            plan.declare(row, &self.constraints, table);
            let fits = |&it: &usize| plan.may_pass(self.aria.semantics[it].on);
            plan.semantics = (0..self.aria.semantics.len()).rev().filter(fits).collect();
            plan
        })
    }
}

fn read_prefixes(section: &CheckSection<'_>) -> Result<Vec<String>> {
    let mut claimed = Vec::new();
    for Sourced { entry, .. } in section.prefixes.values().flatten() {
        if entry.key.is_empty() || entry.key.contains('*') {
            return Err(entry.error("a prefix is the start of a name with no `*`, such as `ds-`"));
        }
        claimed.extend(entry.flag()?.then(|| entry.key.to_owned()));
    }
    Ok(claimed)
}

fn read_references(reader: &mut SelectorReader<'_>) -> Result<FxHashMap<TypeId, Reference>> {
    let mut references = FxHashMap::<TypeId, Reference>::default();
    for (id, source) in std::mem::take(&mut reader.types.reference_keys) {
        let (own, field) = (references.entry(id).or_default(), source.entry);
        match field.key {
            "refers_to" => own.target = Some((reader.read(source)?, field.text()?.into())),
            "within" => own.within = Some((reader.read(source)?, field.text()?.into())),
            "by" => own.by = Some(field.text()?.into()),
            _ => own.is_acyclic = field.flag()?,
        }
    }
    Ok(references)
}

fn added_globals(table: &Table) -> Vec<String> {
    let html = Dtd::html();
    let is_standard = |name: &str| html.table().global_attributes.iter().any(|it| it.name == name);
    let names = table.global_attributes.iter().map(|attribute| &*attribute.name);
    names
        .filter(|name| table.syntax == Syntax::Html && !is_standard(name))
        .map(Into::into)
        .collect()
}
