//! The parts of a start tag as it was written. A tree keeps no record of them, so the reader that
//! the scanner used is run over the tag again when they are asked for.

use std::ops::Range;
use std::sync::LazyLock;

use crate::base::diagnostic::Span;
use crate::base::search::{ends_name, skip_blanks};
use crate::dtd::Syntax;
use crate::dtd::concrete::Concrete;
use crate::dtd::element::RowData;
use crate::dtd::rule::Facts;
use crate::dtd::table::Table;
use crate::input::characters::leading_name;
use crate::store::reading::code_search::{CodeFinder, CodeSearch};
pub(crate) use crate::store::reading::tags::html::WrittenAttribute;
use crate::store::reading::tags::html::{TagPart, TagReader};
use crate::store::reading::tags::{sgml, xml};
use crate::tree::arena::NodeData;
use crate::tree::{Document, Node};

/// A start tag, by offsets in the text that holds it.
pub(crate) struct WrittenTag {
    pub name: Range<usize>,
    pub attributes: Vec<WrittenAttribute>,
    /// What ends it: `>` or `/>`, or in SGML also `/` or nothing.
    pub close: Range<usize>,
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
        let (table, start) = (names.table(), within.start + 1);
        let row = names.row(parsed.unwrap_or(element.data()).label.name()?);
        let mut finder = CodeFinder::default();
        match table.syntax {
            _ if !WrittenTag::is_at(text, within.start) => None,
            Syntax::Xml => xml_tag(text, start),
            Syntax::Sgml => Some(sgml_tag(text, start, table, row)),
            Syntax::Html if table.code.is_empty() => {
                let search = CodeSearch { finder: &mut finder, table, text, is_last: true };
                html_tag(TagReader::<false>(search), start)
            }
            Syntax::Html => {
                // If the parse found no code in the tag, it may stand in a raw block.
                finder.is_off = parsed.is_some_and(|it| !holds_code(element.document, it));
                // Code that is never closed must not be searched to the end of the file each time.
                let text = text.get(..within.end).filter(|_| !finder.is_off).unwrap_or(text);
                let search = CodeSearch { finder: &mut finder, table, text, is_last: true };
                html_tag(TagReader::<true>(search), start)
            }
        }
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
        let written = &text[self.word(text)];
        let is_lone_value = table.syntax == Syntax::Sgml && self.value.is_none();
        let mut declared =
            row.filter(|_| is_lone_value).into_iter().flat_map(|row| row.declared_attributes());
        let group = declared.find(|each| each.values.iter().any(|value| is_same(value, written)));
        is_same(group.map_or(written, |group| &group.name), name)
    }
}

fn html_tag<const HAS_CODE: bool>(
    mut reader: TagReader<'_, HAS_CODE>,
    start: usize,
) -> Option<WrittenTag> {
    let (name, mut attributes) = (start..reader.name_end(start)?, Vec::new());
    let mut at = name.end;
    loop {
        at = skip_blanks(reader.0.text.as_bytes(), at);
        match reader.part(at)? {
            TagPart::Close(end) => return Some(WrittenTag { name, attributes, close: at..end }),
            TagPart::Solidus => at += 1,
            TagPart::Attribute { written, .. } => {
                at = written.end;
                attributes.push(written);
            }
        }
    }
}

/// The rules for repairs read a well-formed tag as the strict ones do.
fn xml_tag(text: &str, start: usize) -> Option<WrittenTag> {
    let name = start..start + leading_name(&text[start..]).len();
    let xml::LooseTag { attributes, end, .. } = xml::loose_attributes(text, name.end, true).ok()?;
    let attribute = |(name, value): (Range<usize>, Range<usize>)| {
        let value = (value.start > name.end).then_some(value);
        attribute(text, name, value)
    };
    let attributes: Vec<_> = attributes.into_iter().map(attribute).collect();
    let last = attributes.last().map_or(name.end, |last| last.end);
    let close = text[..end].strip_suffix('>').map_or(end, |inside| {
        inside.trim_ascii_end().strip_suffix('/').unwrap_or(inside).len().max(last)
    });
    Some(WrittenTag { name, attributes, close: close..end })
}

fn sgml_tag(text: &str, start: usize, table: &Table, row: Option<&RowData>) -> WrittenTag {
    static LENIENT: LazyLock<Concrete> = LazyLock::new(Concrete::lenient);
    let concrete = table.declarations.as_ref().map_or(&*LENIENT, |declared| &declared.concrete);
    let (name, mut attributes) = (start..start + concrete.token(&text[start..]).len(), Vec::new());
    let is_strict = table.declarations.is_some() && row.is_some();
    let mut at = skip_blanks(text.as_bytes(), name.end);
    while let Some(read) = sgml::read_attribute(concrete, text, at, is_strict) {
        attributes.push(match read.specification {
            sgml::Specification { name: Some(name), value } => attribute(text, name, Some(value)),
            sgml::Specification { name: None, value } => WrittenAttribute::new(value),
        });
        at = skip_blanks(text.as_bytes(), read.end);
    }
    // `/>` can be a `/` that ends the tag, and then text.
    let closes_with_both =
        row.is_none_or(|row| row.self_closing || row.is_placeholder) || !concrete.shortens_tags;
    let length = match text.as_bytes()[at..] {
        [b'/', b'>', ..] if closes_with_both => 2,
        [b'>' | b'/', ..] => 1,
        _ => 0,
    };
    WrittenTag { name, attributes, close: at..at + length }
}

/// An attribute of XML or SGML. An opening quote that is never closed counts as part of the value.
fn attribute(text: &str, name: Range<usize>, value: Option<Range<usize>>) -> WrittenAttribute {
    let Some(mut value) = value else { return WrittenAttribute::new(name) };
    let opening = text[..value.start].chars().next_back().filter(|mark| "\"'".contains(*mark));
    let quote = opening.filter(|&mark| text[value.end..].starts_with(mark));
    value.start -= usize::from(opening != quote);
    let end = value.end + usize::from(quote.is_some());
    WrittenAttribute { name, value: Some(value), quote, end, is_shorthand: false }
}

/// An element's tags, by offsets in its [source](Node::source).
impl Node<'_> {
    pub(crate) fn written_tag(self) -> Option<WrittenTag> {
        let parsed = (self.document.revision.edits == 0).then(|| self.data());
        let longest = self.document.arena.around_start_tag(self.id).len();
        WrittenTag::read(self, parsed, self.source()?, 0..longest)
    }

    /// The name in its own end tag, if it has one.
    pub(crate) fn written_end_name(self) -> Option<Range<usize>> {
        let (span, source, name) = (self.span()?, self.source()?, self.name()?);
        // An element that is left open ends where its last child does, perhaps with a tag of its name.
        let last = std::iter::successors(self.last_child(), |node| node.last_child());
        let child = last.filter_map(Node::span).find(|child| child.source() == span.source());
        let from = match child.filter(|child| child.end() <= span.end()) {
            Some(child) => child.end().saturating_sub(span.start()) as usize,
            None => self.written_tag().map_or(0, |tag| tag.close.end),
        };
        let start = from + source.get(from..)?.strip_suffix('>')?.rfind("</")? + "</".len();
        let (written, rest) = source[start..].split_at_checked(name.len())?;
        let is_own =
            written.eq_ignore_ascii_case(name) && rest.bytes().next().is_some_and(ends_name);
        is_own.then_some(start..start + name.len())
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
        self.span_in_attribute(name, |it| it.value.or(it.is_shorthand.then_some(it.name)))
    }

    fn span_in_attribute(
        self,
        name: &str,
        part: impl FnOnce(WrittenAttribute) -> Option<Range<usize>>,
    ) -> Option<Span> {
        let (span, text, table) = (self.span()?, self.source()?, self.document.dtd().table());
        let mut attributes = self.written_tag()?.attributes.into_iter();
        let part =
            part(attributes.find(|each| each.is_named(name, text, table, self.row_data()))?)?;
        let [start, end] = [part.start, part.end].map(|at| span.start() + at as u64);
        Some(Span::new(span.source() as u32, start, end))
    }
}
