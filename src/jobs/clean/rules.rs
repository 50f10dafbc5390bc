//! A compiled policy: for each element's name, all that cleaning asks about it.
//!
//! How a tag parses is always taken from the table of standard HTML, whichever table read the input,
//! because it is a browser that will read the output.

use std::cell::OnceCell;
use std::sync::Arc;

use indexmap::IndexMap;

use super::allowed::Allowed;
use super::baseline::is_plain_name;
use super::draft::{Draft, Verdict};
use crate::dtd::display::Display;
use crate::dtd::element::RowData;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::{Dtd, Kind};
use crate::store::names::{NameId, Names, NamespaceId};
use crate::tree::Document;

/// What a policy does with an element.
#[derive(Clone)]
pub(super) enum Fate {
    Keep(Arc<Allowed>),
    Unwrap,
    Drop,
    /// The policy does not name it.
    Other,
}

/// The elements of one name.
#[derive(Clone)]
pub(super) struct Element {
    /// As a browser's tree spells it.
    pub name: Box<str>,
    /// The name of its row, such as `svg path`.
    pub key: Box<str>,
    pub fate: Fate,
    pub traits: Traits,
    /// 0 for HTML.
    pub namespace: NamespaceId,
    pub as_tag: AsTag,
    pub is_block: bool,
    /// Whether the words before, in and after it are apart.
    pub parts_words: bool,
    /// Whether its content is not for a reader.
    pub hides_content: bool,
    pub is_link: bool,
    /// Whether a URL in its text must stay text.
    pub forbids_links: bool,
}

/// What a parser makes of a start tag, which has a name but no namespace.
#[derive(Clone, Copy)]
pub(super) struct AsTag {
    /// The rule that handles it in HTML, and the namespace that it gets there.
    pub rule: Rule,
    pub namespace: NamespaceId,
    /// Whether it can end SVG or MathML.
    pub breaks_out: bool,
    /// Its facts as an element of MathML.
    pub math_facts: Facts,
}

pub(super) struct Rules {
    pub draft: Draft,
    pub html: Dtd,
    fates: IndexMap<String, Fate>,
    /// The places of the patterns in `fates`, the one that wins first.
    patterns: Vec<usize>,
    /// By the row of HTML's table.
    known: Vec<Element>,
}

impl Rules {
    pub fn new(draft: Draft) -> Rules {
        let table = draft.rows.table();
        let fate = |key: &str, verdict| match (verdict, table.find(key)) {
            (Verdict::Keep, Some(id)) => Fate::Keep(Arc::new(Allowed::new(table.row(id), table))),
            (Verdict::Drop, _) => Fate::Drop,
            _ => Fate::Unwrap,
        };
        let fates: IndexMap<_, _> =
            draft.verdicts.iter().map(|(key, &it)| (key.clone(), fate(key, it))).collect();
        let keys: Vec<&String> = fates.keys().collect();
        let mut patterns: Vec<_> = (0..keys.len()).filter(|&at| keys[at].contains('*')).collect();
        patterns.sort_by_key(|&at| std::cmp::Reverse((keys[at].len(), at)));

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
            let (id, table) = (self.html.table().index().members(rule)[0], self.draft.rows.table());
            let allowed = Allowed::new(&RowData::DEFAULT, table);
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
    fn describe(&self, namespace: NamespaceId, name: &str, own_row: Option<&RowData>) -> Element {
        let (html, policy, name) =
            (self.html.table(), self.draft.rows.table(), name.to_ascii_lowercase());
        let key_in = |namespace: NamespaceId| match namespace.checked_sub(1) {
            Some(place) => format!("{} {name}", html.namespaces[place as usize].name),
            None => name.clone(),
        };
        let (key, find) = (key_in(namespace), |key: &str| html.find(key).map(|id| html.row(id)));
        let (standard, plain, ruling) = (find(&key), find(&name), self.ruling(&key));
        let of_policy = ruling.and_then(|(key, _)| Some(policy.row(policy.find(key)?)));
        let unknown = RowData::DEFAULT;
        let &RowData { kind, display, htext, .. } =
            standard.or(of_policy).or(own_row).unwrap_or(&unknown);

        let (rule, facts) =
            standard.map_or((Rule::Ordinary, Facts::NONE), |it| (it.rule, it.all_facts()));
        // The content of a foreign row says only what is valid.
        let facts =
            facts.without((Facts::VOID | Facts::CDATA | Facts::RCDATA).when(namespace != 0));
        let target = |row: &RowData| html.namespace_id(row.target.as_deref().unwrap_or_default());
        let math = target(html.row(html.index().members(Rule::Formula)[0]));
        let as_tag = AsTag {
            rule: plain.map_or(Rule::Ordinary, |row| row.rule),
            namespace: plain.map_or(0, target),
            breaks_out: plain.is_some_and(|row| {
                row.facts.has(Facts::BREAKS_OUT) || !row.breaks_out_with.is_empty()
            }),
            math_facts: find(&key_in(math)).map_or(Facts::NONE, |row| row.facts),
        };
        Element {
            fate: match ruling {
                Some((_, Fate::Keep(_))) if !is_plain_name(&name) => Fate::Other,
                ruling => ruling.map_or(Fate::Other, |(_, fate)| fate.clone()),
            },
            name: standard.map_or(&*name, |row| row.split_name().1).into(),
            key: key.into(),
            traits: Traits::new(0, rule, facts, namespace != 0),
            namespace,
            as_tag,
            is_block: !htext,
            parts_words: !htext
                || matches!(kind, Kind::Break | Kind::Image | Kind::Media | Kind::Field)
                || matches!(display, Display::Box | Display::Replaced | Display::Formula),
            hides_content: matches!(kind, Kind::Metadata | Kind::Script)
                || display == Display::None
                || rule == Rule::InlineFrame,
            is_link: kind == Kind::Link,
            forbids_links: namespace != 0
                || matches!(kind, Kind::Link | Kind::Code | Kind::Preformatted | Kind::Field),
        }
    }
}

/// The [`Element`] for each name of one document.
pub(super) struct Elements<'a> {
    rules: &'a Rules,
    names: &'a Names,
    /// Those whose ids the document shares with HTML's table: all, or none under another table.
    shared: &'a [Element],
    own: Vec<OnceCell<Element>>,
}

impl<'a> Elements<'a> {
    pub fn new(rules: &'a Rules, document: &'a Document) -> Elements<'a> {
        let names = document.store.names();
        let is_standard = std::ptr::eq(names.table(), rules.html.table());
        let shared = if is_standard { &rules.known[..] } else { &[] };
        Elements { rules, names, shared, own: vec![OnceCell::new(); names.len() - shared.len()] }
    }

    /// Whether the document was read by the table of standard HTML.
    pub fn are_standard(&self) -> bool {
        !self.shared.is_empty()
    }

    #[inline]
    pub fn get(&self, id: NameId) -> &Element {
        self.shared.get(id as usize).unwrap_or_else(|| {
            self.own[id as usize - self.shared.len()].get_or_init(|| self.describe(id))
        })
    }

    #[cold]
    fn describe(&self, id: NameId) -> Element {
        let (html, written) = (self.rules.html.table(), self.names.spelling(id));
        let uri = self.names.namespace_uri(self.names.namespace(id));
        let place = html.namespaces.iter().position(|each| Some(&*each.uri) == uri);
        let has_prefixes = place.is_some() && self.names.table().syntax == crate::dtd::Syntax::Xml;
        let name =
            written.split_once(':').filter(|_| has_prefixes).map_or(written, |(_, name)| name);
        // The table's first namespace is that of HTML itself.
        let namespace =
            place.filter(|&place| place > 0).map_or(0, |place| place as NamespaceId + 1);
        let element = self.rules.describe(namespace, name, self.names.row(id));
        html.find(&element.key).map_or(element, |id| self.rules.known[id as usize].clone())
    }
}
