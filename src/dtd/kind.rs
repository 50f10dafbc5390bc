//! The `kind` column.

use std::fmt;

/// The type of node that an element becomes. Typed views and the text writers go by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind<'a> {
    /// A container with no further meaning.
    Composite,
    /// A paragraph.
    Paragraph,
    /// A heading.
    Heading,
    /// A block quotation.
    Quote,
    /// Text whose blanks and line ends count.
    Preformatted,
    /// A horizontal rule.
    Rule,
    /// A line break.
    Break,
    /// Emphasised text.
    Emphasis,
    /// Strongly emphasised text.
    Strong,
    /// Struck-out text.
    Deleted,
    /// Code within a line.
    Code,
    /// A hyperlink.
    Link,
    /// An image.
    Image,
    /// Audio, video or another embedded thing.
    Media,
    /// A list with bullets.
    List,
    /// A list with numbers.
    OrderedList,
    /// An item of a list.
    Item,
    /// A table.
    Table,
    /// The caption of a table or a figure.
    Caption,
    /// A row of a table.
    Row,
    /// A cell of a table.
    Cell,
    /// A cell that heads a row or a column.
    HeaderCell,
    /// A form.
    Form,
    /// A control of a form.
    Field,
    /// Data about the document, not shown as text.
    Metadata,
    /// A script or a style sheet, not shown as text.
    Script,
    /// A kind of the user's own, written `custom:NAME`.
    Custom(&'a str),
}

impl Kind<'_> {
    pub(crate) const CUSTOM_PREFIX: &'static str = "custom:";

    pub(crate) const KEYWORDS: &'static [(&'static str, Kind<'static>)] = &[
        ("composite", Kind::Composite),
        ("paragraph", Kind::Paragraph),
        ("heading", Kind::Heading),
        ("quote", Kind::Quote),
        ("preformatted", Kind::Preformatted),
        ("rule", Kind::Rule),
        ("break", Kind::Break),
        ("emphasis", Kind::Emphasis),
        ("strong", Kind::Strong),
        ("deleted", Kind::Deleted),
        ("code", Kind::Code),
        ("link", Kind::Link),
        ("image", Kind::Image),
        ("media", Kind::Media),
        ("list", Kind::List),
        ("ordered-list", Kind::OrderedList),
        ("item", Kind::Item),
        ("table", Kind::Table),
        ("caption", Kind::Caption),
        ("row", Kind::Row),
        ("cell", Kind::Cell),
        ("header-cell", Kind::HeaderCell),
        ("form", Kind::Form),
        ("field", Kind::Field),
        ("metadata", Kind::Metadata),
        ("script", Kind::Script),
    ];
}

/// The kind as a table file writes it.
impl fmt::Display for Kind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Kind::Custom(name) = self {
            return write!(f, "{}{name}", Kind::CUSTOM_PREFIX);
        }
        let keyword = Kind::KEYWORDS.iter().find(|(_, kind)| kind == self);
        f.write_str(keyword.map_or("", |(word, _)| word))
    }
}
