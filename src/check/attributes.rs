//! The `attributes` column.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::ids::Ids;
use super::placement::{binds, is_copy, stands_for_code};
use super::report::{Report, nearest_name, refusal, short, tag_of};
use super::together::Together;
use super::values::{Declared, Values};
use crate::base::diagnostic::table as codes;
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::table::Table;
use crate::store::view::Attribute;
use crate::tree::{Document, Node};

/// Up to this many attributes, looking through a tag is quicker than hashing it.
const FEW: usize = 16;

/// A row's attributes, or the global ones, ready to be looked up.
struct AttributeList<'a> {
    named: Vec<Declared<'a>>,
    /// Places in `named`: by the row's spelling, which most tags have, and by [`Table::key`].
    places: HashMap<Cow<'a, str>, usize>,
    patterns: Vec<Declared<'a>>,
    required: Vec<Cow<'a, str>>,
}

impl<'a> AttributeList<'a> {
    fn new(all: &'a [AttributeData], table: &Table) -> AttributeList<'a> {
        let declared = all.iter().map(|data| Declared::new(data, table));
        let (patterns, named): (Vec<_>, Vec<_>) = declared.partition(|each| each.data.is_pattern());
        let required = named.iter().filter(|each| each.data.presence == Presence::Required);
        let required = required.map(|each| each.data.spelling()).collect();
        let mut places = HashMap::new();
        for (place, Declared { data, .. }) in named.iter().enumerate() {
            let key = table.key(&data.spelling()).into_owned();
            places.extend([(data.spelling(), place), (key.into(), place)]);
        }
        AttributeList { named, places, patterns, required }
    }

    fn find(&self, name: &str, table: &Table) -> Option<&Declared<'a>> {
        let place = self.places.get(name).or_else(|| self.places.get(&*table.key(name)))?;
        Some(&self.named[*place])
    }
}

pub(super) struct AttributeCheck<'a> {
    table: &'a Table,
    global: AttributeList<'a>,
    /// By row, once it has been met. Last comes an empty one, for elements without a row.
    rows: Vec<Option<AttributeList<'a>>>,
    values: Values<'a>,
    ids: Ids<'a>,
    together: &'a Together<'a>,
    /// Whether it is a template that is only part of a page.
    is_partial: bool,
}

impl<'a> AttributeCheck<'a> {
    pub fn new(document: &'a Document, together: &'a Together<'a>) -> AttributeCheck<'a> {
        let table = document.dtd().table();
        AttributeCheck {
            table,
            global: AttributeList::new(&table.global_attributes, table),
            rows: (0..=table.rows.len()).map(|_| None).collect(),
            values: Values::new(table),
            ids: Ids::default(),
            together,
            is_partial: document.dtd().has_code() && document.is_partial(),
        }
    }

    pub fn visit(&mut self, element: Node<'a>, report: &mut Report<'_>) {
        let (table, row) = (self.table, element.row_data());
        self.ids.has_unknown |= self.is_partial || stands_for_code(element);
        let Some(name) = element.data().label.name().filter(|_| !is_copy(element)) else { return };
        let id = element.document.store.names().row_id(name);
        let own =
            self.rows[id.map_or(table.rows.len(), |id| id as usize)].get_or_insert_with(|| {
                AttributeList::new(row.map_or(&[], |row| row.declared_attributes()), table)
            });
        let takes_any = row.is_none_or(|row| row.attributes.is_none());
        let is_closed = row.is_some_and(|row| !takes_any && !row.is_placeholder);
        let lists = [&*own, &self.global];

        let (store, mut has_code) = (&element.document.store, false);
        for attribute in element.attributes() {
            let value_has_code = store.holds_code(attribute.raw.value);
            if store.holds_code(attribute.raw.name) {
                (has_code, self.ids.has_unknown) = (true, true);
                continue;
            }
            let name = attribute.name();
            let mut patterns = lists.iter().flat_map(|list| &list.patterns);
            let declared = (lists.iter().find_map(|list| list.find(name, table)))
                .or_else(|| patterns.find(|each| table.matches_attribute(&each.data.name, name)));
            match declared {
                // An element that takes any attribute may give a global one a meaning of its own.
                Some(declared) if takes_any && declared.data.value_type != ValueType::Id => {}
                Some(declared) if value_has_code => {
                    self.ids.has_unknown |= declared.data.value_type == ValueType::Id;
                }
                Some(declared) => {
                    let ids = (&mut self.ids, self.together);
                    check_value(&self.values, ids, declared, element, attribute, report);
                }
                None if binds(element, name, None) => {}
                None if is_closed && report.has_whole_dtd() => {
                    let valid = lists.iter().flat_map(|list| &list.named);
                    let near = nearest_name(name, valid.map(|each| &*each.data.name));
                    let message =
                        format!("{} has no attribute `{}`{near}", tag_of(element), short(name));
                    report.attribute(codes::UNKNOWN_ATTRIBUTE, element, attribute, message);
                }
                None => {}
            }
        }
        // Code in a tag may write any attribute.
        if !has_code {
            check_required(table, lists, element, report);
        }
    }

    /// Ends a document or a template.
    pub fn end_scope(&mut self, report: &mut Report<'_>) {
        std::mem::take(&mut self.ids).finish(report);
    }
}

fn check_value<'a>(
    values: &Values<'_>,
    (ids, together): (&mut Ids<'a>, &Together<'_>),
    declared: &Declared<'_>,
    element: Node<'a>,
    attribute: Attribute<'a>,
    report: &mut Report<'_>,
) {
    let value = attribute.value();
    match (declared.data.value_type, values.wanted(declared, value)) {
        (ValueType::Entity | ValueType::Entities, _) if !report.has_whole_dtd() => {}
        (_, Some(wanted)) => {
            let near = nearest_name(value, declared.data.values.iter().map(|each| &**each));
            let message = refusal(element, attribute, &wanted) + &near;
            report.attribute(codes::BAD_ATTRIBUTE_VALUE, element, attribute, message);
        }
        (ValueType::Id, None) => ids.define(values.id(value), element, attribute, together, report),
        (ValueType::IdRef | ValueType::IdRefs, None) => {
            values.tokens(value).for_each(|id| ids.refer(values.id(id), element, attribute));
        }
        (_, None) => {}
    }
}

fn check_required(
    table: &Table,
    lists: [&AttributeList<'_>; 2],
    element: Node<'_>,
    report: &mut Report<'_>,
) {
    let mut given: Option<HashSet<Cow<'_, str>>> = None;
    for name in lists.iter().flat_map(|list| &list.required) {
        let all = || element.attributes().map(|each| table.key(each.name())).collect();
        let is_given = match element.attributes().len() {
            ..=FEW => element.attribute(name).is_some(),
            _ => given.get_or_insert_with(all).contains(&table.key(name)),
        };
        if !is_given && !element.attributes().any(|each| binds(element, each.name(), Some(name))) {
            let message = format!("{} needs the attribute `{}`", tag_of(element), short(name));
            report.node(codes::MISSING_ATTRIBUTE, element, message);
        }
    }
}
