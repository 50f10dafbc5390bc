//! The rules of validity for which a tree keeps no evidence. All others are checked on the tree.

use std::collections::HashSet;

use crate::base::diagnostic::table::TEXT_NOT_ALLOWED;
use crate::base::diagnostic::xml::NOT_STANDALONE;
use crate::declarations::Doctype;
use crate::dtd::attribute::AttributeData;
use crate::dtd::table::RowId;
use crate::input::characters::is_blank;
use crate::store::Store;
use crate::store::names::NameId;
use crate::store::token::{Oddity, RawToken, TokenKind};

pub(super) struct Validity {
    /// The external declarations, on which a document with `standalone="yes"` must not depend.
    outside_elements: HashSet<RowId>,
    outside_attributes: HashSet<(RowId, String)>,
}

impl Validity {
    pub fn new(doctype: Doctype, is_standalone: bool) -> Validity {
        let outside = (doctype.outside_elements, doctype.outside_attributes);
        let (outside_elements, outside_attributes) =
            if is_standalone { outside } else { Default::default() };
        Validity { outside_elements, outside_attributes }
    }

    /// Checks blanks in element content. They are ignorable only if written literally (XML §3).
    #[inline(never)]
    pub fn check_text(&self, store: &mut Store, parent: NameId, text: RawToken) {
        let holds_no_text = &store.names().index().holds_no_text;
        let row = store
            .names()
            .row_id(parent)
            .filter(|&row| holds_no_text.get(row as usize) == Some(&true));
        let Some(row) = row.filter(|_| store.text(text.data.text()).bytes().all(is_blank)) else {
            return;
        };
        if text.kind == TokenKind::Cdata || text.oddity == Oddity::HoldsReference {
            store.report_with(TEXT_NOT_ALLOWED, text.extent, |store| {
                let what = if text.oddity == Oddity::HoldsReference {
                    "character reference"
                } else {
                    "CDATA section"
                };
                let parent = store.names().spelling(parent);
                format!("`<{parent:.80}>` holds only elements, and a {what} counts as text")
            });
        } else if self.outside_elements.contains(&row) {
            store.report_with(NOT_STANDALONE, text.extent, |store| {
                depends(&format!(
                    "the meaning of blanks in `<{:.80}>`",
                    store.names().spelling(parent)
                ))
            });
        }
    }

    /// Reports a standalone document in which an external declaration gave an attribute its `what`.
    pub fn check_attribute(
        &self,
        store: &mut Store,
        tag: RawToken,
        attribute: &AttributeData,
        what: &str,
    ) {
        let key = store.names().row_id(tag.name).map(|row| (row, attribute.name.to_string()));
        if key.is_some_and(|key| self.outside_attributes.contains(&key)) {
            store.report_with(NOT_STANDALONE, tag.extent, |_| {
                depends(&format!("the {what} of `{}`", attribute.name))
            });
        }
    }
}

fn depends(what: &str) -> String {
    format!("the document is `standalone`, but {what} depends on a declaration outside it")
}
