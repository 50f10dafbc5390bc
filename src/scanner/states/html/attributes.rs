//! Spells a tag's attributes as the table does, and drops the repeated ones.

use std::collections::HashSet;

use super::Html;
use crate::base::diagnostic::html as codes;
use crate::dtd::rule::Facts;
use crate::scanner::Scanner;
use crate::store::Store;
use crate::store::names::NameId;
use crate::store::token::{AttributeRange, Extent, Slice};

/// Up to this many attributes, comparing each pair is quicker than hashing.
const FEW: usize = 24;

/// Whether `name` may be among the attributes from `first` on.
#[inline(never)]
pub(super) fn may_repeat(store: &Store, first: usize, name: &str) -> bool {
    let earlier = store.attributes_since(first);
    earlier.len() > FEW || store.find_attribute(earlier, name).is_some()
}

impl Scanner<Html> {
    /// Tidies the attributes from `first` on, whose names are still as they were written.
    #[inline(never)]
    pub(super) fn tidy_attributes(&mut self, element: NameId, first: usize) {
        let store = &mut self.store;
        let is_many = store.attribute_count() - first > FEW;
        let respells = store.names().traits(element).facts.has(Facts::RESPELLS);
        let mut seen = None;
        // A template may write an attribute again after code, in another branch.
        let (mut kept, mut since_code) = (first, first);
        for place in first..store.attribute_count() {
            let mut attribute = store.attribute_at(place);
            let written = attribute.name;
            if store.holds_code(written) {
                *store.attribute_at_mut(kept) = attribute;
                (kept, since_code, seen) = (kept + 1, kept + 1, None);
                continue;
            }
            let value_has_code = store.holds_code(attribute.value);
            if respells
                || store.text(written).bytes().any(|byte| byte.is_ascii_uppercase() || byte == 0)
            {
                attribute.name = respell(store, element, written);
            }
            let name = store.text(attribute.name);
            let is_repeat = if value_has_code {
                (since_code, seen) = (kept + 1, None);
                false
            } else if is_many {
                !seen
                    .get_or_insert_with(HashSet::new)
                    .insert(store.names().table().key(name).into_owned())
            } else {
                store.find_attribute(AttributeRange::new(since_code, kept), name).is_some()
            };
            if is_repeat {
                let extent = Extent { start: written.start, end: written.end };
                store.report_with(codes::DUPLICATE_ATTRIBUTE, extent, |store| {
                    format!("the repeated attribute `{}` is dropped", store.text(written))
                });
            } else {
                *store.attribute_at_mut(kept) = attribute;
                kept += 1;
            }
        }
        store.truncate_attributes(kept);
    }
}

fn respell(store: &mut Store, element: NameId, name: Slice) -> Slice {
    let (written, names) = (store.text(name), store.names());
    let table = names.table();
    let mut spelling = written.replace('\0', "\u{FFFD}");
    if table.case_sensitive {
        // It is spelled as it was written.
    } else if table.preserve_case || names.traits(element).facts.has(Facts::RESPELLS) {
        let own = names.row(element).map_or(&[][..], |row| row.declared_attributes());
        let mut declared = own.iter().chain(table.global_attributes.iter());
        match declared.find(|each| each.spelling().eq_ignore_ascii_case(written)) {
            Some(declared) => spelling = declared.spelling().into_owned(),
            None if table.preserve_case => {}
            None => spelling.make_ascii_lowercase(),
        }
    } else {
        spelling.make_ascii_lowercase();
    }
    if spelling == written { name } else { store.respell(name, &spelling) }
}
