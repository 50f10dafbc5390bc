//! IDs are unique, and references to them lead somewhere.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::placement::stands_for_code;
use super::report::{Report, place_of, short};
use super::together::{Claim, Meeting, Rivals, Together};
use crate::base::diagnostic::table as codes;
use crate::store::view::Attribute;
use crate::tree::Node;

/// Those of one document, or of one template.
#[derive(Default)]
pub(super) struct Ids<'a> {
    owners: HashMap<Cow<'a, str>, Rivals<'a>>,
    /// Whether code or another file may write an ID, which may be any.
    pub has_unknown: bool,
    references: Vec<(Cow<'a, str>, Node<'a>, Attribute<'a>)>,
}

impl<'a> Ids<'a> {
    pub fn define(
        &mut self,
        id: Cow<'a, str>,
        element: Node<'a>,
        attribute: Attribute<'a>,
        together: &Together<'_>,
        report: &mut Report<'_>,
    ) {
        let claim = Claim::by(element, attribute);
        let first = match self.owners.entry(id) {
            Entry::Vacant(entry) => {
                entry.insert(Rivals::new(claim));
                None
            }
            // The ID of a component is a property, which it may use as it likes.
            Entry::Occupied(_) if stands_for_code(element) => return,
            Entry::Occupied(entry) => entry.into_mut().add(claim, Meeting::Possible, together),
        };
        // One tag may write its ID in each of several branches.
        let Some(first) = first.filter(|&first| first != element && !stands_for_code(first)) else {
            return;
        };
        let (id, owner) = (short(attribute.value()), place_of(first));
        let message = format!("the ID `{id}` is already that of {owner}");
        report.attribute(codes::DUPLICATE_ID, element, attribute, message);
    }

    pub fn refer(&mut self, id: Cow<'a, str>, element: Node<'a>, attribute: Attribute<'a>) {
        self.references.push((id, element, attribute));
    }

    pub fn finish(self, report: &mut Report<'_>) {
        for (id, element, attribute) in self.references {
            if report.has_whole_dtd() && !self.has_unknown && !self.owners.contains_key(&id) {
                let message = format!("no element has the ID `{}`", short(&id));
                report.attribute(codes::UNKNOWN_ID, element, attribute, message);
            }
            if report.check_limit().is_err() {
                break;
            }
        }
    }
}
