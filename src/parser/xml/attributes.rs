//! Applies attribute declarations to start tags: adds defaults, and collapses spaces in tokens.

use std::borrow::Cow;
use std::collections::HashMap;

use super::validity::Validity;
use crate::base::diagnostic::table::BAD_ATTRIBUTE_VALUE;
use crate::base::error::Result;
use crate::declarations::literal::collapse;
use crate::dtd::Dtd;
use crate::dtd::attribute::{AttributeData, ValueType};
use crate::scanner::Scanner;
use crate::scanner::states::xml::Xml;
use crate::store::Store;
use crate::store::token::{AttributeRange, RawAttribute, RawToken, Slice};

/// The bytes that an attribute would take in a tag, beside its name and value.
const PUNCTUATION: usize = r#" ="""#.len();

pub(super) struct Attlists {
    dtd: Dtd,
    /// The list for each row, made when an element first uses it.
    lists: Vec<Option<Attlist>>,
    /// The serial number of the current tag.
    tags: u64,
    checks_colons: bool,
}

/// The positions in a row of the attributes that have a default or a type other than CDATA.
struct Attlist {
    by_name: HashMap<Box<str>, usize>,
    with_defaults: Vec<usize>,
    /// For each attribute, the serial number of the last tag that specified it.
    given_in: Vec<u64>,
}

impl Attlist {
    fn of(declared: &[AttributeData]) -> Attlist {
        let active = || declared.iter().enumerate().filter(|(_, each)| changes_tags(each));
        let with_defaults = active().filter(|(_, each)| each.default.is_some());
        Attlist {
            by_name: active().map(|(place, each)| (Box::from(&*each.name), place)).collect(),
            with_defaults: with_defaults.map(|(place, _)| place).collect(),
            given_in: vec![0; declared.len()],
        }
    }
}

fn changes_tags(attribute: &AttributeData) -> bool {
    let is_pattern = attribute.name.contains('*');
    !is_pattern && (attribute.default.is_some() || attribute.value_type != ValueType::Cdata)
}

impl Attlists {
    /// Prepares for the store's table, or gives `None` if no declaration would change any tag.
    pub fn of(store: &Store, has_namespaces: bool) -> Option<Attlists> {
        let rows = &store.names().table().rows;
        rows.iter().flat_map(|row| row.declared_attributes()).any(changes_tags).then(|| Attlists {
            dtd: store.names().dtd().clone(),
            lists: rows.iter().map(|_| None).collect(),
            tags: 0,
            checks_colons: has_namespaces && store.wants_diagnostics(),
        })
    }

    /// Normalises the tag's attributes, which must be the last in the store, and appends defaults.
    #[inline(never)]
    pub fn apply(
        &mut self,
        scanner: &mut Scanner<Xml>,
        tag: RawToken,
        validity: Option<&Validity>,
    ) -> Result<AttributeRange> {
        let Scanner { store, states, .. } = scanner;
        let Some(row) = store.names().row_id(tag.name) else { return Ok(tag.data.attributes()) };
        let declared = self.dtd.table().row(row).declared_attributes();
        let list = self.lists[row as usize].get_or_insert_with(|| Attlist::of(declared));
        if list.by_name.is_empty() {
            return Ok(tag.data.attributes());
        }
        self.tags += 1;
        for at in tag.data.attributes().places() {
            let RawAttribute { name, value, .. } = store.attribute_at(at);
            let Some(&place) = list.by_name.get(store.text(name)) else { continue };
            let attribute = &declared[place];
            list.given_in[place] = self.tags;
            if attribute.value_type != ValueType::Cdata
                && let Cow::Owned(tokens) = collapse(store.text(value))
            {
                store.attribute_at_mut(at).value = store.write(&tokens);
                validity.inspect(|it| it.check_attribute(store, tag, attribute, "value"));
            }
            if self.checks_colons {
                check_no_colon(store, tag, attribute, value);
            }
        }
        let first = store.attribute_count() - tag.data.attributes().len();
        for &place in list.with_defaults.iter().filter(|&&it| list.given_in[it] != self.tags) {
            let attribute = &declared[place];
            let (name, value) = (&*attribute.name, attribute.default.as_deref().unwrap_or(""));
            let paid = states.references.pay(store, name.len() + value.len() + PUNCTUATION);
            paid.map_err(|error| store.locate(error, tag.extent))?;
            states.has_prefixes |= name == "xmlns" || name.contains(':');
            let supplied = RawAttribute::new(store.write(name), store.write(value));
            store.push_attribute(supplied);
            validity.inspect(|it| it.check_attribute(store, tag, attribute, "default"));
        }
        Ok(store.attributes_since(first))
    }
}

/// Reports a colon in an ID, entity or notation name, which Namespaces in XML §7 makes invalid.
fn check_no_colon(store: &mut Store, tag: RawToken, attribute: &AttributeData, value: Slice) {
    use ValueType::{Entities, Entity, Id, IdRef, IdRefs, Notation};
    if matches!(attribute.value_type, Id | IdRef | IdRefs | Entity | Entities | Notation)
        && store.text(value).contains(':')
    {
        store.report_with(BAD_ATTRIBUTE_VALUE, tag.extent, |_| {
            format!("with namespaces, the value of `{}` cannot hold `:`", attribute.name)
        });
    }
}
