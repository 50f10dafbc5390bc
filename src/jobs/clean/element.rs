//! All that cleaning asks about an element's name.
//!
//! How a tag parses is always taken from the table of standard HTML, whichever table read the input,
//! because it is a browser that will read the output.

use std::sync::Arc;

use super::allowed::Allowed;
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::dtd::element::RowData;
use crate::dtd::index::Traits;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::store::names::NamespaceId;

/// What a policy does with an element.
#[derive(Clone)]
pub(super) enum Fate {
    Keep(Arc<Allowed>),
    Unwrap,
    Drop,
    /// The policy does not name it.
    Other,
}

/// The elements of one name.
#[derive(Clone)]
pub(super) struct Element {
    /// As a browser's tree spells it.
    pub name: Box<str>,
    /// Its start tag with no attributes, and its end tag.
    pub tags: [Box<str>; 2],
    /// The name of its row, such as `svg path`.
    pub key: Box<str>,
    pub fate: Fate,
    pub traits: Traits,
    /// 0 for HTML.
    pub namespace: NamespaceId,
    pub as_tag: AsTag,
    pub is_block: bool,
    /// Whether the words before, in and after it are apart.
    pub parts_words: bool,
    /// Whether its content is not for a reader.
    pub hides_content: bool,
    pub is_link: bool,
    /// Whether a URL in its text must stay text.
    pub forbids_links: bool,
}

/// What a parser makes of a start tag, which has a name but no namespace.
#[derive(Clone, Copy)]
pub(super) struct AsTag {
    /// The rule that handles it in HTML, and the namespace that it gets there.
    pub rule: Rule,
    pub namespace: NamespaceId,
    /// Whether it can end SVG or MathML.
    pub breaks_out: bool,
    /// Its facts as an element of MathML.
    pub math_facts: Facts,
}

/// The name of the row for `name` in a namespace.
pub(super) fn key_in(html: &Table, namespace: NamespaceId, name: &str) -> String {
    match namespace.checked_sub(1) {
        Some(place) => format!("{} {name}", html.namespaces[place as usize].name),
        None => name.to_owned(),
    }
}

impl Element {
    /// `other_row` says how the element looks, if HTML has no row for it.
    pub fn new(
        html: &Table,
        namespace: NamespaceId,
        key: String,
        fate: Fate,
        other_row: Option<&RowData>,
    ) -> Element {
        let name = key.split_once(' ').filter(|_| namespace != 0).map_or(&*key, |(_, name)| name);
        let (standard, unknown) = (html.find(&key).map(|id| html.row(id)), RowData::DEFAULT);
        let &RowData { kind, display, htext, .. } = standard.or(other_row).unwrap_or(&unknown);
        let (rule, facts) = match standard {
            // The content of a foreign row says only what is valid.
            Some(row) if namespace != 0 => (row.rule, row.facts),
            Some(row) => (row.rule, row.all_facts()),
            None => (Rule::Ordinary, Facts::NONE),
        };
        let spelling = standard.map_or(name, |row| row.split_name().1);
        Element {
            name: spelling.into(),
            tags: [format!("<{spelling}>").into(), format!("</{spelling}>").into()],
            as_tag: AsTag::of(name, html),
            key: key.into(),
            fate,
            traits: Traits::new(0, rule, facts, namespace != 0),
            namespace,
            is_block: !htext,
            parts_words: !htext
                || matches!(kind, Kind::Break | Kind::Image | Kind::Media | Kind::Field)
                || matches!(display, Display::Box | Display::Replaced | Display::Formula),
            hides_content: matches!(kind, Kind::Metadata | Kind::Script)
                || display == Display::None
                || rule == Rule::InlineFrame,
            is_link: kind == Kind::Link,
            forbids_links: namespace != 0
                || matches!(kind, Kind::Link | Kind::Code | Kind::Preformatted | Kind::Field),
        }
    }
}

impl AsTag {
    fn of(name: &str, html: &Table) -> AsTag {
        let find = |key: &str| html.find(key).map(|id| html.row(id));
        let target = |row: &RowData| html.namespace_id(row.target.as_deref().unwrap_or_default());
        let breaks_out =
            |row: &RowData| row.facts.has(Facts::BREAKS_OUT) || !row.breaks_out_with.is_empty();
        let (row, math) = (find(name), target(html.row(html.index().members(Rule::Formula)[0])));
        AsTag {
            rule: row.map_or(Rule::Ordinary, |row| row.rule),
            namespace: row.map_or(0, target),
            breaks_out: row.is_some_and(breaks_out),
            math_facts: find(&key_in(html, math, name)).map_or(Facts::NONE, |row| row.facts),
        }
    }
}
