//! A compiled policy: what becomes of each element.

use std::sync::Arc;

use indexmap::IndexMap;

use super::allowed::Allowed;
use super::baseline::is_plain_name;
use super::draft::{Draft, Verdict};
use super::element::{Element, Fate, key_in};
use crate::dtd::Dtd;
use crate::dtd::element::RowData;
use crate::dtd::rule::{Facts, Rule};
use crate::store::names::NamespaceId;

pub(super) struct Rules {
    pub draft: Draft,
    pub html: Dtd,
    fates: IndexMap<String, Fate>,
    /// The places of the patterns in `fates`, the one that wins first.
    patterns: Vec<usize>,
    known: Vec<Element>,
}

impl Rules {
    pub fn new(draft: Draft) -> Rules {
        let table = draft.rows.table();
        let fate = |key: &str, verdict| match (verdict, table.find(key)) {
            (Verdict::Keep, Some(id)) => {
                Fate::Keep(Arc::new(Allowed::new(table.row(id), &draft.rows)))
            }
            (Verdict::Drop, _) => Fate::Drop,
            _ => Fate::Unwrap,
        };
        let fates: IndexMap<_, _> =
            draft.verdicts.iter().map(|(key, &it)| (key.clone(), fate(key, it))).collect();
        let keys: Vec<&String> = fates.keys().collect();
        let mut patterns: Vec<_> = (0..keys.len()).filter(|&at| keys[at].contains('*')).collect();
        patterns.sort_unstable_by_key(|&at| std::cmp::Reverse((keys[at].len(), at)));

        let mut rules = Rules { draft, html: Dtd::html(), fates, patterns, known: Vec::new() };
        let html = rules.html.table();
        let rows = html.rows.iter().zip(&html.index().namespaces);
        rules.known = rows.map(|(row, &it)| rules.describe(it, row.split_name().1, None)).collect();
        rules.allow_supplied_parts();
        rules
    }

    /// A parser supplies these where they are left out, so no policy can keep them away.
    fn allow_supplied_parts(&mut self) {
        use Rule::{Body, Cell, Column, ColumnGroup, Head, Root, Row, Section, Table};
        let keeps = |rule| matches!(self.supplied(rule).fate, Fate::Keep(_));
        let of_table = [Section, Row, Cell].into_iter().filter(|_| keeps(Table));
        let rules = [Root, Head, Body].into_iter().chain(of_table);
        let rules = rules.chain(keeps(Column).then_some(ColumnGroup));
        for rule in rules.filter(|&rule| !keeps(rule)).collect::<Vec<_>>() {
            let id = self.html.table().index().members(rule)[0];
            let allowed = Allowed::new(&RowData::DEFAULT, &self.draft.rows);
            self.known[id as usize].fate = Fate::Keep(Arc::new(allowed));
        }
    }

    /// The usual element among those with this rule, as `td` is among cells.
    pub fn supplied(&self, rule: Rule) -> &Element {
        &self.known[self.html.table().index().members(rule)[0] as usize]
    }

    /// Whether it is a part of a table that is written wherever one of its sort is missing.
    pub fn is_supplied(&self, element: &Element) -> bool {
        use Rule::{Cell, ColumnGroup, Row, Section};
        matches!(element.traits.rule, Cell | ColumnGroup | Row | Section)
            && self.supplied(element.traits.rule).key == element.key
    }

    /// The first element with this fact.
    pub fn with_fact(&self, fact: Facts) -> Option<&Element> {
        self.known.iter().find(|element| element.traits.facts.has(fact))
    }

    /// The name or pattern that decides for `key`, with its decision.
    fn ruling(&self, key: &str) -> Option<(&String, &Fate)> {
        let fits = |(pattern, _): &(&String, &Fate)| {
            pattern.contains(' ') == key.contains(' ') && self.html.table().matches(pattern, key)
        };
        let mut patterns = self.patterns.iter().filter_map(|&at| self.fates.get_index(at));
        self.fates.get_key_value(key).or_else(|| patterns.find(fits))
    }

    /// `own_row` is the element's row in the table that the input was read by.
    pub fn describe(
        &self,
        namespace: NamespaceId,
        name: &str,
        own_row: Option<&RowData>,
    ) -> Element {
        let (html, policy) = (self.html.table(), self.draft.rows.table());
        let key = key_in(html, namespace, &name.to_ascii_lowercase());
        if let Some(known) = html.find(&key).and_then(|id| self.known.get(id as usize)) {
            return known.clone();
        }
        let ruling = self.ruling(&key);
        let of_policy = ruling.and_then(|(key, _)| Some(policy.row(policy.find(key)?)));
        let fate = match ruling {
            Some((_, Fate::Keep(_))) if !is_plain_name(name) => Fate::Other,
            ruling => ruling.map_or(Fate::Other, |(_, fate)| fate.clone()),
        };
        Element::new(html, namespace, key, fate, of_policy.or(own_row))
    }

    /// By the row of HTML's table.
    pub fn known(&self) -> &[Element] {
        &self.known
    }
}
