//! XML's rules of validity for the declarations themselves.

use super::report::{Report, short, tag};
use super::values::{Declared, Values};
use crate::base::diagnostic::declarations::INVALID_DECLARATION;
use crate::base::search::first_repeat;
use crate::dtd::attribute::{AttributeData, ValueType};
use crate::dtd::element::RowData;
use crate::dtd::table::Table;
use crate::dtd::{Syntax, model};
use crate::tree::Document;

/// A row does not know where it was declared, so the faults are reported at the DOCTYPE.
pub(super) fn check(document: &Document, report: &mut Report<'_>) {
    let table = document.dtd().table();
    let doctype = document.root().children().find(|node| node.as_doctype().is_some());
    let Some(doctype) = doctype.filter(|_| table.syntax == Syntax::Xml) else { return };
    let (values, is_whole) = (Values::new(table), report.has_whole_dtd());
    let mut fault = |message| report.node(INVALID_DECLARATION, doctype, message);
    let missing = |notation: &str| {
        (is_whole && !has_notation(table, notation))
            .then(|| format!("names the notation `{}`, which is not declared", short(notation)))
    };
    for row in table.rows.iter() {
        faults_of_element(row).for_each(|what| fault(format!("{} {what}", tag(&row.name))));
        for attribute in row.declared_attributes() {
            let is_notation = attribute.value_type == ValueType::Notation;
            let faults = [
                first_repeat(&attribute.values, |value| value)
                    .map(|value| format!("lists `{}` twice", short(value))),
                fault_of_default(attribute, table, &values),
                attribute.values.iter().filter(|_| is_notation).find_map(|name| missing(name)),
            ];
            for what in faults.into_iter().flatten() {
                fault(format!("`{}` on {} {what}", short(&attribute.name), tag(&row.name)));
            }
        }
    }
    for entity in doctype.as_doctype().into_iter().flat_map(|it| it.unparsed_entities()) {
        if let Some(what) = entity.notation().and_then(missing) {
            fault(format!("the entity `{}` {what}", short(entity.name())));
        }
    }
}

fn has_notation(table: &Table, name: &str) -> bool {
    table.declarations.as_ref().is_some_and(|declared| declared.notations.contains_key(name))
}

fn faults_of_element(row: &RowData) -> impl Iterator<Item = &'static str> {
    let count = |sort| row.declared_attributes().iter().filter(|it| it.value_type == sort).count();
    let notations = count(ValueType::Notation);
    let is_empty = row.content.declared == model::Declared::Empty;
    let rules = [
        (count(ValueType::Id) > 1, "has more than one ID attribute"),
        (notations > 1, "has more than one NOTATION attribute"),
        (notations > 0 && is_empty, "is EMPTY, and so cannot have a NOTATION attribute"),
    ];
    rules.into_iter().filter_map(|(is_broken, fault)| is_broken.then_some(fault))
}

fn fault_of_default(attribute: &AttributeData, table: &Table, values: &Values) -> Option<String> {
    let default = attribute.default.as_deref()?;
    // Until a default is used, only its form counts, and not what it names.
    let value_type = match attribute.value_type {
        ValueType::Id => return Some("is an ID, and so cannot have a default".into()),
        ValueType::Entity => ValueType::Name,
        ValueType::Entities => ValueType::Names,
        other => other,
    };
    let form = AttributeData { value_type, ..attribute.clone() };
    let wanted = values.wanted(&Declared::new(&form, table), default)?;
    Some(format!("takes {wanted}, but has the default `{}`", short(default)))
}
