//! IDs are unique, and references to them lead somewhere.

use std::borrow::Cow;
use std::collections::HashMap;

use super::report::{Report, place_of, short};
use crate::base::diagnostic::table as codes;
use crate::store::view::Attribute;
use crate::tree::Node;

/// Those of one document, or of one template.
#[derive(Default)]
pub(super) struct Ids<'a> {
    /// Each with the count of `code` at the time.
    owners: HashMap<Cow<'a, str>, (Node<'a>, usize)>,
    /// How many pieces of a template's code have been passed.
    code: usize,
    /// Whether code writes an ID, which may be any.
    pub has_unknown: bool,
    references: Vec<(Cow<'a, str>, Node<'a>, Attribute<'a>)>,
}

impl<'a> Ids<'a> {
    /// IDs on the two sides of code may be in two branches, of which only one is written.
    pub fn pass_code(&mut self) {
        self.code += 1;
    }

    pub fn define(
        &mut self,
        id: Cow<'a, str>,
        element: Node<'a>,
        attribute: Attribute<'a>,
        report: &mut Report<'_>,
    ) {
        let (first, code) = self.owners.entry(id).or_insert((element, usize::MAX));
        if std::mem::replace(code, self.code) != self.code {
            *first = element;
            return;
        }
        let (id, owner) = (short(attribute.value()), place_of(*first));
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
