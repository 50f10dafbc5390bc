//! Finds what a policy says of each name in one document.

use std::cell::OnceCell;

use super::element::Element;
use super::rules::Rules;
use crate::dtd::Syntax;
use crate::store::names::{NameId, Names, NamespaceId};
use crate::tree::Document;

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
        let shared = if is_standard { rules.known() } else { &[] };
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
        let has_prefixes = place.is_some() && self.names.table().syntax == Syntax::Xml;
        let name =
            written.split_once(':').filter(|_| has_prefixes).map_or(written, |(_, name)| name);
        // The table's first namespace is that of HTML itself.
        let namespace =
            place.filter(|&place| place > 0).map_or(0, |place| place as NamespaceId + 1);
        self.rules.describe(namespace, name, self.names.row(id))
    }
}
