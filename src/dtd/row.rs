//! A row as a user gives it: only the keys that matter to them.

use std::borrow::Cow;

use super::attribute::{AttributeData, AttributeType};
use super::rule::{Facts, Rule};
use super::{Kind, List, Str};

/// A row to add with [`Dtd::extend`](super::Dtd::extend). For an element that the table already
/// has, it changes only what it gives.
///
/// ```
/// use pleach::{Dtd, Kind, Row};
///
/// let code = Row::new("x-code").content("cdata").kind(Kind::Preformatted).htext(false);
/// let dtd = Dtd::html().extend([code, Row::new("x-cell").like("td")])?;
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Row {
    pub(crate) name: String,
    pub(crate) keys: Keys,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    pub content: Option<String>,
    pub attributes: Option<List<AttributeData>>,
    pub add_attributes: List<AttributeData>,
    pub parents: Option<List<Str>>,
    pub kind: Option<String>,
    pub htext: Option<bool>,
    pub display: Option<String>,
    pub level: Option<u8>,
    pub urls: Option<List<Str>>,
    pub groups: Option<List<Str>>,
    pub self_closing: Option<bool>,
    pub omit_start: Option<bool>,
    pub omit_end: Option<bool>,
    pub like: Option<String>,
    pub counts_as: Option<Str>,
    pub is_placeholder: bool,
    pub rule: Option<Rule>,
    pub facts: Option<Facts>,
    pub target: Option<Str>,
    pub breaks_out_with: Option<List<Str>>,
}

fn names(names: impl IntoIterator<Item: Into<String>>) -> Option<List<Str>> {
    Some(names.into_iter().map(|name| Cow::Owned(name.into())).collect())
}

impl Row {
    /// A row for a name, or for a pattern with `*` such as `ac:*`. An exact name wins over a
    /// pattern.
    pub fn new(name: impl Into<String>) -> Row {
        Row { name: name.into(), keys: Keys::default() }
    }

    /// `empty`, `any` (the default), `cdata`, `rcdata`, `transparent`, or a content model such
    /// as `(dt | dd)*`.
    pub fn content(mut self, content: impl Into<String>) -> Row {
        self.keys.content = Some(content.into());
        self
    }

    /// The attributes that the element may have, as names or [`AttributeType`]s. Default: any.
    pub fn attributes(mut self, attributes: impl IntoIterator<Item: Into<AttributeType>>) -> Row {
        self.keys.attributes = Some(attributes.into_iter().map(|each| each.into().0).collect());
        self
    }

    /// More attributes, beside those that the element has. One that it has already is replaced.
    pub fn add_attributes(mut self, more: impl IntoIterator<Item: Into<AttributeType>>) -> Row {
        self.keys.add_attributes = more.into_iter().map(|each| each.into().0).collect();
        self
    }

    /// The elements that may hold this one. Default: any.
    pub fn parents(mut self, parents: impl IntoIterator<Item: Into<String>>) -> Row {
        self.keys.parents = names(parents);
        self
    }

    /// The type of node that the element becomes. Default: [`Kind::Composite`].
    pub fn kind(mut self, kind: Kind<'_>) -> Row {
        self.keys.kind = Some(kind.to_string());
        self
    }

    /// Whether the element may share a paragraph with its neighbours. Default: it may.
    pub fn htext(mut self, htext: bool) -> Row {
        self.keys.htext = Some(htext);
        self
    }

    /// How its content shows in text, Markdown and CSV, such as `superscript` or `none`.
    /// `docs/tables.md` lists the values. Default: `normal`.
    pub fn display(mut self, display: impl Into<String>) -> Row {
        self.keys.display = Some(display.into());
        self
    }

    /// A heading's level, from 1 to 6.
    pub fn level(mut self, level: u8) -> Row {
        self.keys.level = Some(level);
        self
    }

    /// The attributes that hold a URL. The first that an element has is its link's target, its
    /// image's source or its form's action. Default: for those three kinds, as in HTML.
    pub fn urls(mut self, attributes: impl IntoIterator<Item: Into<String>>) -> Row {
        self.keys.urls = names(attributes);
        self
    }

    /// The groups that the element is in. A content model names a group as `%name;`.
    pub fn groups(mut self, groups: impl IntoIterator<Item: Into<String>>) -> Row {
        self.keys.groups = names(groups);
        self
    }

    /// Starts from another element's row, its parsing rules included.
    pub fn like(mut self, element: impl Into<String>) -> Row {
        self.keys.like = Some(element.into());
        self
    }

    /// Whether `<name/>` ends the element. Default: it does, for a new element without `like`.
    pub fn self_closing(mut self, self_closing: bool) -> Row {
        self.keys.self_closing = Some(self_closing);
        self
    }

    /// Whether a valid document may leave out the start tag. Default: it may not.
    pub fn omit_start(mut self, omit: bool) -> Row {
        self.keys.omit_start = Some(omit);
        self
    }

    /// Whether a valid document may leave out the end tag. Default: it may not.
    pub fn omit_end(mut self, omit: bool) -> Row {
        self.keys.omit_end = Some(omit);
        self
    }
}

/// Lets [`Dtd::extend`](super::Dtd::extend) take one row as it takes many.
impl IntoIterator for Row {
    type Item = Row;
    type IntoIter = std::iter::Once<Row>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}
