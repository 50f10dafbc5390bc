//! A row as the table holds it.

use std::borrow::Cow;
use std::fmt;

use super::attribute::{AttributeData, AttributeType};
use super::display::Display;
use super::model::{Content, Declared};
use super::rule::{Facts, Rule};
use super::{Kind, List, Str};

/// A row's place in its table.
pub(crate) type RowId = u32;

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowData {
    /// A name, a pattern with `*`, or a namespace and a name: `svg path`.
    pub name: Str,
    pub content: Content,
    /// The declared attributes. `None` allows any.
    pub attributes: Option<List<AttributeData>>,
    pub parents: List<Str>,
    /// The element's kind. A custom one is `Kind::Custom("")`, with its name in `custom_kind`.
    pub kind: Kind<'static>,
    pub custom_kind: Str,
    pub htext: bool,
    pub display: Display,
    /// A heading's level, or 0.
    pub level: u8,
    /// The attributes that hold a URL, the main one first.
    pub urls: List<Str>,
    pub groups: List<Str>,
    pub self_closing: bool,
    pub omit_start: bool,
    pub omit_end: bool,
    /// The element that this one counts as, wherever a rule looks for one.
    pub like: Option<Str>,
    pub rule: Rule,
    pub facts: Facts,
    /// The element that an alias stands for, or the namespace that `svg` or `math` opens.
    pub target: Option<Str>,
    /// Attributes with which the element breaks out of foreign content.
    pub breaks_out_with: List<Str>,
    /// Whether a DTD gives the element attributes, but does not declare it.
    pub is_placeholder: bool,
}

impl RowData {
    /// The row of an element about which nothing is said.
    pub const DEFAULT: RowData = RowData {
        name: Cow::Borrowed(""),
        content: Content::plain(Declared::Any),
        attributes: None,
        parents: Cow::Borrowed(&[]),
        kind: Kind::Composite,
        custom_kind: Cow::Borrowed(""),
        htext: true,
        display: Display::Normal,
        level: 0,
        urls: Cow::Borrowed(&[]),
        groups: Cow::Borrowed(&[]),
        self_closing: true,
        omit_start: false,
        omit_end: false,
        like: None,
        rule: Rule::Added,
        facts: Facts::NONE,
        target: None,
        breaks_out_with: Cow::Borrowed(&[]),
        is_placeholder: false,
    };

    pub(crate) fn kind(&self) -> Kind<'_> {
        match self.kind {
            Kind::Custom(_) => Kind::Custom(&self.custom_kind),
            kind => kind,
        }
    }

    pub(crate) fn is_pattern(&self) -> bool {
        self.name.contains('*')
    }

    /// The namespace's name, for a foreign element, and the name within it.
    pub(crate) fn split_name(&self) -> (Option<&str>, &str) {
        match self.name.split_once(' ') {
            Some((namespace, name)) => (Some(namespace), name),
            None => (None, &self.name),
        }
    }

    pub(crate) fn declared_attributes(&self) -> &[AttributeData] {
        self.attributes.as_deref().unwrap_or_default()
    }

    /// The listed facts, and those that follow from the other keys.
    pub(crate) fn all_facts(&self) -> Facts {
        let content = match self.content.declared {
            Declared::Empty => Facts::VOID,
            Declared::Cdata => Facts::CDATA,
            Declared::Rcdata => Facts::RCDATA,
            // In HTML's own rows, a transparent model affects only validity, not parsing.
            Declared::Transparent => Facts::TRANSPARENT.when(self.rule == Rule::Added),
            Declared::Any | Declared::Model(_) => Facts::NONE,
        };
        let has_capital = |attribute: &AttributeData| {
            attribute.name.bytes().any(|byte| byte.is_ascii_uppercase())
        };
        self.facts
            | content
            | Facts::SELF_CLOSING.when(self.self_closing)
            | Facts::RESPELLS.when(self.declared_attributes().iter().any(has_capital))
    }
}

/// A row of a table: what is known of one type of element.
///
/// ```
/// let dtd = pleach::Dtd::html();
/// let dd = dtd.element("dd").unwrap();
/// assert!(dd.parents().any(|parent| parent == "dl"));
/// assert!(!dd.htext());
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ElementType<'a>(pub(crate) &'a RowData);

impl<'a> ElementType<'a> {
    /// The name or pattern, as the row spells it.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// What the element may hold: `empty`, `any`, `cdata`, `rcdata`, `transparent`, or a content
    /// model in DTD notation.
    pub fn content(self) -> String {
        self.0.content.to_string()
    }

    /// The declared attributes, or `None` if any attribute is allowed.
    pub fn attributes(self) -> Option<impl Iterator<Item = AttributeType> + 'a> {
        Some(self.0.attributes.as_ref()?.iter().cloned().map(AttributeType))
    }

    /// The elements that may hold this one; none listed means any.
    pub fn parents(self) -> impl Iterator<Item = &'a str> {
        self.0.parents.iter().map(|parent| &**parent)
    }

    /// The type of node that the element becomes.
    pub fn kind(self) -> Kind<'a> {
        self.0.kind()
    }

    /// Whether the element may share a paragraph with its neighbours.
    pub fn htext(self) -> bool {
        self.0.htext
    }

    /// The group of the HTML standard's tree construction that handles the element, such as
    /// `block` or `cell`. It is `added` for an element that a user's row has brought in.
    pub fn rule(self) -> &'static str {
        self.0.rule.name()
    }

    /// How its content shows in text, Markdown and CSV: `normal`, `superscript` and so on.
    pub fn display(self) -> &'static str {
        self.0.display.name()
    }
}

impl fmt::Debug for ElementType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ElementType").field(&self.name()).finish()
    }
}
