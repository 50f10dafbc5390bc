//! Which rules can apply to an element, worked out once from its name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rule::{ConditionalRule, fits_pattern};
use super::selector::{AnswersByName, Identity, Selectors, TestId};
use crate::check::types::TypeId;
use crate::dtd::Dtd;
use crate::dtd::attribute::AttributeData;
use crate::dtd::element::RowData;
use crate::dtd::table::Table;

/// A rule's place among those of a table.
pub(crate) type RuleId = usize;

/// Values by the names of attributes, and by patterns for them.
pub(crate) struct ByAttribute<T> {
    exact: FxHashMap<String, Vec<T>>,
    patterns: Vec<(String, T)>,
}

impl<T> Default for ByAttribute<T> {
    fn default() -> Self {
        ByAttribute { exact: FxHashMap::default(), patterns: Vec::new() }
    }
}

impl<T: Copy> ByAttribute<T> {
    fn add(&mut self, key: &str, value: T) {
        match key.contains('*') {
            true => self.patterns.push((key.into(), value)),
            false => self.exact.entry(key.into()).or_default().push(value),
        }
    }

    /// Those for the name itself come first. `key` is from [`Table::key`].
    pub fn get(&self, key: &str, table: &Table) -> impl Iterator<Item = T> {
        let fitting = self.patterns.iter().filter(move |(it, _)| fits_pattern(it, key, table));
        self.exact.get(key).into_iter().flatten().copied().chain(fitting.map(|&(_, value)| value))
    }
}

#[derive(Default)]
pub(crate) struct Plan {
    pub answers: AnswersByName,
    /// Whether it is of SVG or MathML.
    pub is_foreign: bool,
    /// Whether the rules of HTML apply. They do not to a component, whose attributes are its own.
    pub follows_html: bool,
    /// The attributes that a table file has added or changed. The rules of HTML say nothing of their values.
    pub own_attributes: FxHashSet<String>,
    pub always: Vec<RuleId>,
    /// The rules that only an element with one of some attributes can break.
    pub triggered: ByAttribute<RuleId>,
    /// The row's attributes and the global ones, each with the type that it names.
    pub declared: ByAttribute<Option<TypeId>>,
    /// Places in `Aria::semantics`, the last first.
    pub semantics: Vec<usize>,
}

impl Plan {
    /// A plan with no rules yet. `is_custom` tells whether the name is that of a custom element.
    pub(super) fn new(
        (namespace, name): (&str, &str),
        row: Option<&RowData>,
        is_custom: bool,
        selectors: &Selectors,
        table: &Table,
    ) -> Plan {
        let key = |name: &str| selectors.names.get(&*table.key(name)).copied();
        let like = row.and_then(|row| row.like.as_deref());
        let identity = Identity { names: [key(name), like.and_then(key)], namespace, is_custom };
        let (answers, is_foreign) = (selectors.answers_by_name(&identity), !namespace.is_empty());
        let mut plan = Plan { answers, is_foreign, follows_html: is_custom, ..Plan::default() };
        let Some(row) = row else { return plan };
        let html = Dtd::html();
        let standard = |name: &str| html.table().find(name).map(|id| html.table().row(id));
        let (own, model) =
            (row.declared_attributes(), standard(&row.name).or_else(|| standard(like?)));
        let usual = model.map_or(&[][..], RowData::declared_attributes);
        let is_kept = |wanted: &AttributeData| own.iter().any(|each| each.name == wanted.name);
        plan.follows_html = match model {
            Some(model) => model.name == row.name || usual.iter().all(is_kept),
            None => row.attributes.is_some(),
        };
        let added = own.iter().filter(|each| !usual.contains(each));
        plan.own_attributes = added.map(|each| table.key(&each.name).into()).collect();
        plan
    }

    /// Whether an element of this name can pass the test.
    pub fn may_pass(&self, test: TestId) -> bool {
        self.answers[test] != Some(false)
    }

    pub(super) fn add_rule(&mut self, id: RuleId, rule: &ConditionalRule, selectors: &Selectors) {
        if (rule.is_built_in && !self.follows_html) || !self.may_pass(rule.on) {
            return;
        }
        let needed = selectors.needed_attributes(rule.on, &self.answers);
        let Some(names) = rule.judged_attributes().or(needed) else { return self.always.push(id) };
        for name in names {
            if !(rule.is_built_in && self.own_attributes.contains(name)) {
                self.triggered.add(name, id);
            }
        }
    }

    /// `named` gives the type for each constraint in the table.
    pub(super) fn declare(
        &mut self,
        row: Option<&RowData>,
        named: &FxHashMap<String, TypeId>,
        table: &Table,
    ) {
        let own = row.map_or(&[][..], RowData::declared_attributes);
        for attribute in own.iter().chain(table.global_attributes.iter()) {
            let id = attribute.constraint.as_deref().and_then(|text| named.get(text));
            self.declared.add(&table.key(&attribute.spelling()), id.copied());
        }
    }
}
