//! Where text that is about to be written would be read as a template's code.

use std::ops::Range;

use crate::dtd::table::Table;
use crate::store::reading::code::{Site, opener};
use crate::store::reading::code_search::{CodeFinder, CodeSearch, Role};
use crate::tree::{Document, Node};

impl Document {
    /// Whether an attribute's value has code in it, and so is not yet known.
    pub(crate) fn reads_as_code(&self, value: &str) -> bool {
        code_in(self.dtd().table(), value, Site::Value).next().is_some()
    }
}

/// An attribute's value, unless it holds template code, which is no URL until it has run.
pub(crate) fn finished_value<'a>(node: Node<'a>, name: &str) -> Option<&'a str> {
    let (store, all) = (&node.document.store, node.data().data.attributes());
    let value = store.attributes(all)[store.find_attribute(all, name)?].value;
    (!store.holds_code(value)).then(|| store.text(value))
}

/// The pieces of code in a whole text.
pub(crate) fn code_in(table: &Table, text: &str, site: Site) -> impl Iterator<Item = Range<usize>> {
    let mut finder = CodeFinder::default();
    if !table.code.is_empty() {
        CodeSearch { finder: &mut finder, table, text, is_last: true }.outside_code(
            0,
            site,
            |_| false,
        );
    }
    let code = finder.passed.into_iter().filter(|piece| matches!(piece.role, Role::Code { .. }));
    code.map(|piece| piece.range)
}

/// Whether an opener starts at `at`, or whether an opener or an escape could with whatever is
/// written next.
#[inline]
pub(crate) fn may_open_code(table: &Table, text: &str, at: usize, site: Site) -> bool {
    if table.code.is_empty() {
        return false;
    }
    let rest = &text[at..];
    let first_site = if at == 0 && site == Site::Text { Site::Start } else { site };
    let sorts = table.code.iter().filter(|code| site.takes(code));
    let mut marks = sorts.flat_map(|code| code.open.iter().chain(code.escapes.iter()));
    table.index().may_open_code(rest.as_bytes()[0])
        && (opener(table, text, at, first_site).is_some() || marks.any(|it| it.starts_with(rest)))
}
