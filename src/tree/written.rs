//! The parts of a start tag as it was written. A tree keeps no record of them, so the tag's text is
//! read again when they are asked for.

use std::ops::Range;
use std::sync::LazyLock;

use super::arena::NodeData;
use super::template::end_of_code;
use super::{Document, Node};
use crate::base::diagnostic::Span;
use crate::base::search::{ends_name, skip, skip_blanks};
use crate::dtd::Syntax;
use crate::dtd::concrete::Concrete;
use crate::dtd::element::RowData;
use crate::dtd::rule::Facts;
use crate::dtd::table::Table;
use crate::store::reading::code::{CodeFinder, Found, Site};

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
    /// The tag that starts `within` the text, if one is written there. `parsed` is its element as
    /// the parser made it, or `None` if that is no longer known.
    pub fn read(
        element: Node<'_>,
        parsed: Option<&NodeData>,
        text: &str,
        within: Range<usize>,
    ) -> Option<WrittenTag> {
        let names = element.document.store.names();
        let row = names.row(parsed.unwrap_or(element.data()).label.name()?);
        // In a raw block, what looks like code is none.
        let has_code = !names.table().code.is_empty()
            && parsed.is_none_or(|it| holds_code(element.document, it));
        let finder = has_code.then(CodeFinder::default);
        // Code that is never closed must not be searched to the end of the file for each tag.
        let text = text.get(..within.end).filter(|_| has_code).unwrap_or(text);
        let mut reader = Reader { text, table: names.table(), row, finder };
        WrittenTag::is_at(text, within.start).then(|| reader.tag(within.start + 1))
    }

    /// HTML reads `</br>` as a start tag, but no attribute can be written there.
    pub fn is_at(text: &str, at: usize) -> bool {
        text.get(at..).is_some_and(|rest| rest.starts_with('<') && !rest.starts_with("</"))
    }
}

fn holds_code(document: &Document, element: &NodeData) -> bool {
    let store = &document.store;
    let mut attributes = store.attributes(element.data.attributes()).iter();
    element
        .label
        .name()
        .is_some_and(|name| store.names().traits(name).facts.has(Facts::NAMED_BY_CODE))
        || attributes.any(|each| store.holds_code(each.name) || store.holds_code(each.value))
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
    /// Only for a tag that holds a template's code.
    finder: Option<CodeFinder>,
}

impl Reader<'_> {
    fn tag(&mut self, start: usize) -> WrittenTag {
        let (bytes, is_sgml) = (self.text.as_bytes(), self.table.syntax == Syntax::Sgml);
        let name = start..self.end_of_tag_name(start);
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

    fn attribute(&mut self, start: usize) -> Option<WrittenAttribute> {
        let bytes = self.text.as_bytes();
        // In HTML a name may start with `=`.
        let first = usize::from(self.table.syntax == Syntax::Html && *bytes.get(start)? == b'=');
        let end = self.end_of_attribute_name(start, start + first);
        let (name, equals) = (start..end, skip_blanks(bytes, end));
        if name.is_empty() || bytes.get(equals) != Some(&b'=') {
            let bare = WrittenAttribute { name, value: None, quote: None, end };
            return (end > start).then_some(bare);
        }
        let at = skip_blanks(bytes, equals + 1);
        if let Some(&quote @ (b'"' | b'\'')) = bytes.get(at)
            && let end = self.find_outside_code(at + 1, Site::Value, |byte| byte == quote)
            && end < bytes.len()
        {
            let (value, quote) = (Some(at + 1..end), Some(char::from(quote)));
            return Some(WrittenAttribute { name, value, quote, end: end + 1 });
        }
        let end = self.end_of_unquoted(at);
        Some(WrittenAttribute { name, value: Some(at..end), quote: None, end })
    }

    /// Code after a name that has a row starts the attributes. Any other is part of the name.
    fn end_of_tag_name(&mut self, start: usize) -> usize {
        let end = self.end_of_name(start, ends_name);
        if self.finder.is_none() || self.table.find(&self.text[start..end]).is_some() {
            return end;
        }
        self.find_outside_code(end, Site::Tag, ends_name)
    }

    /// A plain name, a piece of code, or a name with code that has a value, as `data-{{ k }}=` does.
    fn end_of_attribute_name(&mut self, start: usize, from: usize) -> usize {
        let plain_end = self.end_of_name(from, |byte| ends_name(byte) || byte == b'=');
        let (bytes, raw_block) =
            (self.text.as_bytes(), self.finder.as_ref().and_then(|it| it.raw_block));
        let Some(code_end) = self.pass_code(plain_end, Site::Tag) else { return plain_end };
        let end = match bytes.get(code_end) {
            Some(b'-') => {
                skip(bytes, code_end, |byte| byte.is_ascii_alphanumeric() || byte == b'-')
            }
            _ => code_end,
        };
        if bytes.get(skip_blanks(bytes, end)) == Some(&b'=') {
            end
        } else if plain_end > start {
            self.finder.iter_mut().for_each(|finder| finder.raw_block = raw_block);
            plain_end
        } else {
            code_end
        }
    }

    /// Code ends a name too.
    fn end_of_name(&mut self, start: usize, ends: impl Fn(u8) -> bool) -> usize {
        let (table, text) = (self.table, self.text);
        if table.syntax == Syntax::Sgml {
            return start + self.concrete().token(&text[start..]).len();
        }
        let end = skip(text.as_bytes(), start, |byte| !ends(byte));
        let Some(finder) = &mut self.finder else { return end };
        let is_code =
            |&at: &usize| matches!(finder.find(table, text, at, Site::Tag, true), Found::Code(_));
        (start..end).find(is_code).unwrap_or(end)
    }

    fn pass_code(&mut self, at: usize, site: Site) -> Option<usize> {
        end_of_code(self.finder.as_mut()?, self.table, self.text, at, site)
    }

    fn find_outside_code(&mut self, mut at: usize, site: Site, ends: impl Fn(u8) -> bool) -> usize {
        if self.finder.is_none() {
            return skip(self.text.as_bytes(), at, |byte| !ends(byte));
        }
        while let Some(&byte) = self.text.as_bytes().get(at) {
            at = match self.pass_code(at, site) {
                Some(end) => end,
                None if ends(byte) => break,
                None => at + 1,
            };
        }
        at
    }

    fn end_of_unquoted(&mut self, start: usize) -> usize {
        if self.table.syntax == Syntax::Sgml {
            let end = self.end_of_name(start, ends_name);
            let is_declared = self.table.declarations.is_some() && self.row.is_some();
            match self.text.as_bytes()[end..] {
                [b'<', ..] if end > start => return end,
                [b'/', ..] if end > start && is_declared => return end,
                _ => {}
            }
        }
        // In `<Tea cups={n}/>`, the `/` is no part of the value.
        let past_code = self.pass_code(start, Site::Value);
        past_code.filter(|&end| self.text[end..].starts_with("/>")).unwrap_or_else(|| {
            let ends = |byte: u8| byte.is_ascii_whitespace() || byte == b'>';
            self.find_outside_code(past_code.unwrap_or(start), Site::Value, ends)
        })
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
        let parsed = (self.document.revision.edits == 0).then(|| self.data());
        let longest = self.document.arena.around_start_tag(self.id).len();
        let tag = WrittenTag::read(self, parsed, text, 0..longest)?;
        let mut attributes = tag.attributes.into_iter();
        let part =
            part(attributes.find(|each| each.is_named(name, text, table, self.row_data()))?)?;
        let [start, end] = [part.start, part.end].map(|at| span.start() + at as u64);
        Some(Span::new(span.source() as u32, start, end))
    }
}
