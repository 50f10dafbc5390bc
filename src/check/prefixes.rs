//! `[check.prefix]`: the starts of names for all of which a table claims to have rows.

use super::placement::Element;
use super::report::{Report, nearest_name, tag_of};
use crate::base::diagnostic::table as codes;

/// Reports an element that has a claimed prefix and no row, and tells whether it did.
pub(super) fn lacks_row(
    prefixes: &[String],
    element: Element<'_>,
    report: &mut Report<'_>,
) -> bool {
    let (table, name) =
        (element.node.document.dtd().table(), element.node.name().unwrap_or_default());
    let starts = |name: &str, prefix: &str| table.key(name).starts_with(&*table.key(prefix));
    let Some(prefix) = prefixes.iter().find(|prefix| starts(name, prefix)) else {
        return false;
    };
    // A pattern that is wider than the prefix, such as Vue's `*`, vouches for no name.
    if element.row.is_some_and(|(_, row)| starts(row.split_name().1, prefix)) {
        return false;
    }
    let names = table.rows.iter().map(|row| &*row.name).filter(|name| starts(name, prefix));
    let near = nearest_name(name, names);
    let message = format!("the table has no row for {}{near}", tag_of(element.node));
    report.node(codes::UNKNOWN_ELEMENT, element.node, message);
    true
}
