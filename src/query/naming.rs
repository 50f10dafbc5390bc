//! What CSS selectors and XPath share: how names compare, and which nodes a search can reach.

use std::iter::successors;

use crate::dtd::table::Table;
use crate::store::Store;
use crate::store::token::Slice;
use crate::store::view::{Attribute, Tag};
use crate::tree::Node;

/// How a name in a query compares with those of one document.
#[derive(Clone, Copy)]
pub(crate) struct Naming {
    folds_case: bool,
}

impl Naming {
    #[cfg(feature = "xpath")]
    pub fn of(document: &crate::tree::Document) -> Naming {
        Naming::of_table(document.dtd().table())
    }

    pub fn of_table(table: &Table) -> Naming {
        Naming { folds_case: table.folds_case() }
    }

    #[inline]
    pub fn same(self, own: &str, name: &str) -> bool {
        own.len() == name.len()
            && (own == name || self.folds_case && own.eq_ignore_ascii_case(name))
    }

    #[inline]
    pub fn attribute<'a>(self, element: Tag<'a>, name: &str) -> Option<&'a str> {
        element.attributes().find(|own| self.same(own.name(), name)).map(Attribute::value)
    }

    /// The language that an element itself declares.
    pub fn language(self, element: Tag<'_>) -> Option<&str> {
        let of_xml = |own: &Attribute<'_>| own.name() == "xml:lang" && own.namespace().is_some();
        let declared = element.attributes().find(of_xml).map(Attribute::value);
        declared.or_else(|| self.attribute(element, "lang"))
    }
}

impl<'a> Node<'a> {
    /// As [`Node::children`], but a template has none, as in a browser.
    #[inline]
    pub(crate) fn live_children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        successors(self.first_child().filter(|_| !self.is_template()), |node| node.next_sibling())
    }
}

impl Store {
    /// The words of a value, outside its code. Code parts two words, as a blank does.
    pub(super) fn words_outside_code(&self, value: Slice) -> impl Iterator<Item = &str> {
        let (text, mut at) = (self.text(value), 0);
        let pieces = self.code_in(value).chain(std::iter::once(text.len()..text.len()));
        let parts = pieces
            .filter_map(move |code| text.get(std::mem::replace(&mut at, code.end)..code.start));
        parts.flat_map(str::split_ascii_whitespace)
    }
}
