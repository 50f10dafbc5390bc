//! The parts of a start tag as it was written. A tree keeps no record of them, so the tag's text is
//! read again when they are asked for.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Document, Node};
use crate::diagnostic::Span;
use crate::dtd::Syntax;
use crate::dtd::concrete::Concrete;
use crate::dtd::element::RowData;
use crate::dtd::table::Table;
use crate::reading::ends_name;
use crate::search::{skip, skip_blanks};
use crate::store::names::NameId;

/// A start tag, by offsets in the text that holds it.
pub(crate) struct WrittenTag {
    pub name: Range<usize>,
    pub attributes: Vec<WrittenAttribute>,
    /// What ends it: `>` or `/>`, or in SGML also `/` or nothing.
    pub close: Range<usize>,
}

pub(crate) struct WrittenAttribute {
    pub name: Range<usize>,
    /// Without its quotes. `None` if no `=` follows the name.
    pub value: Option<Range<usize>>,
    pub quote: Option<char>,
    pub end: usize,
}

impl WrittenTag {
    /// The tag of an element named `name` that starts at `at`, if one is written there.
    pub fn read(document: &Document, name: NameId, text: &str, at: usize) -> Option<WrittenTag> {
        let names = document.store.names();
        let reader = Reader { text, table: names.table(), row: names.row(name) };
        text.get(at..)?.starts_with('<').then(|| reader.tag(at + 1))
    }
}

impl WrittenAttribute {
    /// Whether nothing follows its `=`.
    pub fn lacks_value(&self) -> bool {
        self.quote.is_none() && self.value.as_ref().is_some_and(Range::is_empty)
    }

    /// Whether this is the attribute `name` of an element with this row. SGML may write a value of
    /// a group without its name.
    pub fn is_named(&self, name: &str, text: &str, table: &Table, row: Option<&RowData>) -> bool {
        let is_same = |one: &str, other: &str| {
            one == other || (table.folds_case() && one.eq_ignore_ascii_case(other))
        };
        let written = &text[self.name.clone()];
        let is_lone_value = table.syntax == Syntax::Sgml && self.value.is_none();
        let mut declared =
            row.filter(|_| is_lone_value).into_iter().flat_map(|row| row.declared_attributes());
        let group = declared.find(|each| each.values.iter().any(|value| is_same(value, written)));
        is_same(group.map_or(written, |group| &group.name), name)
    }
}

struct Reader<'a> {
    text: &'a str,
    table: &'a Table,
    row: Option<&'a RowData>,
}

impl Reader<'_> {
    fn tag(&self, start: usize) -> WrittenTag {
        let (bytes, is_sgml) = (self.text.as_bytes(), self.table.syntax == Syntax::Sgml);
        let name = start..self.end_of_name(start, |byte| ends_name(byte));
        let (mut at, mut attributes) = (name.end, Vec::new());
        let close = loop {
            at = skip_blanks(bytes, at);
            match bytes[at..] {
                [b'/', b'>', ..] if self.closes_with_both() => break at..at + 2,
                [b'/', ..] if !is_sgml => at += 1,
                [b'>' | b'/', ..] => break at..at + 1,
                _ => {
                    let Some(attribute) = self.attribute(at) else { break at..at };
                    at = attribute.end;
                    attributes.push(attribute);
                }
            }
        };
        WrittenTag { name, attributes, close }
    }

    /// In SGML, `/>` can be a `/` that ends the tag, and then text.
    fn closes_with_both(&self) -> bool {
        self.table.syntax != Syntax::Sgml
            || self.row.is_none_or(|row| row.self_closing || row.is_placeholder)
            || !self.concrete().shortens_tags
    }

    fn attribute(&self, start: usize) -> Option<WrittenAttribute> {
        let bytes = self.text.as_bytes();
        // In HTML a name may start with `=`.
        let first = usize::from(self.table.syntax == Syntax::Html && *bytes.get(start)? == b'=');
        let end = self.end_of_name(start + first, |byte| ends_name(byte) || byte == b'=');
        let (name, equals) = (start..end, skip_blanks(bytes, end));
        if name.is_empty() || bytes.get(equals) != Some(&b'=') {
            let bare = WrittenAttribute { name, value: None, quote: None, end };
            return (end > start).then_some(bare);
        }
        let at = skip_blanks(bytes, equals + 1);
        if let Some(&quote @ (b'"' | b'\'')) = bytes.get(at)
            && let end = self.end_of_value(at + 1, |byte| byte == quote)
            && end < bytes.len()
        {
            let (value, quote) = (Some(at + 1..end), Some(char::from(quote)));
            return Some(WrittenAttribute { name, value, quote, end: end + 1 });
        }
        let end = self.end_of_unquoted(at);
        Some(WrittenAttribute { name, value: Some(at..end), quote: None, end })
    }

    fn end_of_name(&self, start: usize, ends: impl Fn(u8) -> bool) -> usize {
        match self.table.syntax {
            Syntax::Sgml => start + self.concrete().token(&self.text[start..]).len(),
            _ => skip(self.text.as_bytes(), start, |byte| !ends(byte)),
        }
    }

    fn end_of_value(&self, start: usize, ends: impl Fn(u8) -> bool) -> usize {
        skip(self.text.as_bytes(), start, |byte| !ends(byte))
    }

    fn end_of_unquoted(&self, start: usize) -> usize {
        if self.table.syntax == Syntax::Sgml {
            let end = self.end_of_name(start, ends_name);
            let is_declared = self.table.declarations.is_some() && self.row.is_some();
            match self.text.as_bytes()[end..] {
                [b'<', ..] if end > start => return end,
                [b'/', ..] if end > start && is_declared => return end,
                _ => {}
            }
        }
        self.end_of_value(start, |byte| byte.is_ascii_whitespace() || byte == b'>')
    }

    fn concrete(&self) -> &Concrete {
        static LENIENT: LazyLock<Concrete> = LazyLock::new(Concrete::lenient);
        self.table.declarations.as_ref().map_or(&LENIENT, |declared| &declared.concrete)
    }
}

/// Where an attribute was written. Edits do not change that.
impl Node<'_> {
    /// From the attribute's name through its value and quotes. One that its start tag does not
    /// hold, such as a default, has none.
    ///
    /// ```
    /// let doc = pleach::parse("<html LANG = 'en' hidden>")?;
    /// let html = doc.root_element().unwrap();
    /// assert_eq!(doc.source(html.attribute_span("lang").unwrap()), Some("LANG = 'en'"));
    /// assert_eq!(html.attribute_value_span("lang").unwrap().range(), 14..16);
    /// assert_eq!(html.attribute_value_span("hidden"), None);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn attribute_span(self, name: &str) -> Option<Span> {
        self.span_in_attribute(name, |attribute| Some(attribute.name.start..attribute.end))
    }

    /// The value alone, without its quotes. An attribute that is written without `=` has none.
    pub fn attribute_value_span(self, name: &str) -> Option<Span> {
        self.span_in_attribute(name, |attribute| attribute.value)
    }

    fn span_in_attribute(
        self,
        name: &str,
        part: impl FnOnce(WrittenAttribute) -> Option<Range<usize>>,
    ) -> Option<Span> {
        let (span, text, table) = (self.span()?, self.source()?, self.document.dtd().table());
        let tag = WrittenTag::read(self.document, self.data().label.name()?, text, 0)?;
        let mut attributes = tag.attributes.into_iter();
        let part =
            part(attributes.find(|each| each.is_named(name, text, table, self.row_data()))?)?;
        let [start, end] = [part.start, part.end].map(|at| span.start() + at as u64);
        Some(Span::new(span.source() as u32, start, end))
    }
}
