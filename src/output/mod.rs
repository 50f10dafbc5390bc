//! Writes a node, with all under it, in one of several formats.

mod buffer;
pub mod chunks;
pub(crate) mod code;
#[cfg(feature = "csv")]
mod csv;
pub(crate) mod currency;
mod esis;
mod failure;
pub(crate) mod flow;
mod front_matter;
mod html;
mod image;
#[cfg(feature = "json")]
mod json;
mod markdown;
mod mixed;
#[cfg(feature = "json")]
mod object;
#[cfg(feature = "codegen")]
mod rust;
pub(crate) mod scheme;
pub(crate) mod source;
pub(crate) mod srcset;
mod suite;
#[cfg(feature = "toml")]
mod table;
mod text;
mod tree;
mod xml;

use std::io::Write;
use std::str::FromStr;

use rustc_hash::FxHashSet;

use self::buffer::Buffer;
pub use self::flow::Paragraph;
use self::flow::Sight;
use crate::base::error::{Error, Result, choose};
use crate::tree::{Node, NodeId};

/// A way to write a tree. `docs/formats.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// An outline for people to read. Its look may change.
    Tree,
    /// One JSON object, on one line.
    #[cfg(feature = "json")]
    Json,
    /// The HTML standard's serialization.
    Html,
    /// Well-formed XML, from a tree of any syntax.
    Xml,
    /// The text that a reader sees.
    Text,
    /// CommonMark, with GFM's tables and strikethrough.
    Markdown,
    /// The grid of each table.
    #[cfg(feature = "csv")]
    Csv,
    /// The format of the html5lib tree-construction suite.
    Test,
    /// SGML's element structure, as `onsgmls` writes it.
    Esis,
    /// The bytes that were parsed, but for what has been edited. It needs
    /// [`Parser::keep_source`](crate::Parser::keep_source).
    Source,
    /// An element as plain JSON on one line, with a member for each attribute and child.
    #[cfg(feature = "json")]
    Object,
}

/// By the name that the command has for it, in any letter case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        let formats = [
            ("tree", Format::Tree),
            #[cfg(feature = "json")]
            ("json", Format::Json),
            #[cfg(feature = "json")]
            ("jsonl", Format::Json),
            #[cfg(feature = "json")]
            ("object", Format::Object),
            ("html", Format::Html),
            ("xml", Format::Xml),
            ("text", Format::Text),
            ("markdown", Format::Markdown),
            ("md", Format::Markdown),
            #[cfg(feature = "csv")]
            ("csv", Format::Csv),
            ("test", Format::Test),
            ("esis", Format::Esis),
            ("source", Format::Source),
        ];
        choose("format", name, formats.into_iter())
    }
}

/// A [`Format`] with its options. A format ignores the options that it has no use for.
///
/// ```
/// use pleach::{Format, Writer};
///
/// let doc = pleach::parse("<p>Tea")?;
/// let mut out = Vec::new();
/// Writer::new(Format::Test).depth(2).write(doc.root(), &mut out)?;
/// assert_eq!(out, b"| <html>\n|   <head>\n|   <body>\n");
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Writer {
    format: Format,
    depth: usize,
    spans: bool,
    color: bool,
    pretty: bool,
    visible: bool,
    left_out: FxHashSet<NodeId>,
    markdown: markdown::Options,
    headline: Option<String>,
    front_matter: Vec<(String, String)>,
    #[cfg(feature = "csv")]
    formula_guard: bool,
    #[cfg(feature = "json")]
    members: Vec<(String, serde_json::Value)>,
}

impl Writer {
    /// A writer with every option off, but for links, images and the guard against formulas.
    pub fn new(format: Format) -> Writer {
        Writer {
            format,
            depth: usize::MAX,
            spans: false,
            color: false,
            pretty: false,
            visible: false,
            left_out: FxHashSet::default(),
            markdown: markdown::Options::default(),
            headline: None,
            front_matter: Vec::new(),
            #[cfg(feature = "csv")]
            formula_guard: true,
            #[cfg(feature = "json")]
            members: Vec::new(),
        }
    }

    /// Leaves out what is more than `levels` below the node. For `Tree`, `Json`, `Html`, `Xml`
    /// and `Test`.
    pub fn depth(mut self, levels: usize) -> Writer {
        self.depth = levels;
        self
    }

    /// Whether to say where each node was written. For `Tree` and `Json`.
    pub fn spans(mut self, wanted: bool) -> Writer {
        self.spans = wanted;
        self
    }

    /// Whether to use a terminal's colours. For `Tree`.
    pub fn color(mut self, wanted: bool) -> Writer {
        self.color = wanted;
        self
    }

    /// Whether to break and indent lines where that changes no meaning. For `Html`, `Xml` and
    /// `Json`.
    pub fn pretty(mut self, wanted: bool) -> Writer {
        self.pretty = wanted;
        self
    }

    /// Whether to leave out hidden blocks too, such as a closed tab, and not only hidden words.
    /// For `Text`, `Markdown` and `Csv`.
    pub fn visible(mut self, wanted: bool) -> Writer {
        self.visible = wanted;
        self
    }

    /// Leaves out these nodes, with all under them. For `Text`, `Markdown` and `Csv`.
    pub fn leave_out(mut self, nodes: impl IntoIterator<Item = NodeId>) -> Writer {
        self.left_out.extend(nodes);
        self
    }

    /// Whether to keep an image whose URL is a long `data:` URL. For `Markdown`.
    pub fn data_urls(mut self, wanted: bool) -> Writer {
        self.markdown.data_urls = wanted;
        self
    }

    /// Whether a link keeps its URL, or is only its words. On by default. For `Markdown`.
    pub fn links(mut self, wanted: bool) -> Writer {
        self.markdown.links = wanted;
        self
    }

    /// Whether to write images. On by default. For `Markdown`.
    pub fn images(mut self, wanted: bool) -> Writer {
        self.markdown.images = wanted;
        self
    }

    /// Starts with this text as a heading of the first level. It is also the title of
    /// [chunks](Writer::chunks). For `Text` and `Markdown`.
    pub fn headline(mut self, text: &str) -> Writer {
        let mut line = flow::Line::default();
        line.push_collapsed(text);
        self.headline = Some(line.into_trimmed()).filter(|text| !text.is_empty());
        self
    }

    /// Starts with these names and values as a block of YAML. For `Text` and `Markdown`.
    pub fn front_matter<'n, 'v>(
        mut self,
        fields: impl IntoIterator<Item = (&'n str, &'v str)>,
    ) -> Writer {
        self.front_matter
            .extend(fields.into_iter().map(|(name, value)| (name.into(), value.into())));
        self
    }

    /// Whether a cell that a spreadsheet would run gets an apostrophe. On by default. For `Csv`.
    #[cfg(feature = "csv")]
    pub fn formula_guard(mut self, wanted: bool) -> Writer {
        self.formula_guard = wanted;
        self
    }

    /// Starts the outermost `Json` object with one more member, such as the name of a file.
    #[cfg(feature = "json")]
    pub(crate) fn member(mut self, name: &str, value: impl Into<serde_json::Value>) -> Writer {
        self.members.push((name.to_owned(), value.into()));
        self
    }

    /// Writes the node and all under it as UTF-8, in large pieces: `out` needs no buffer.
    /// `Source` writes a whole document in its own encoding.
    ///
    /// # Errors
    ///
    /// If `out` fails, or the format cannot hold the tree.
    pub fn write(&self, node: Node<'_>, mut out: impl Write) -> Result<(), Error> {
        if self.format == Format::Source {
            return source::write(node, out);
        }
        let mut buffer = Buffer::over(&mut out);
        self.fill(node, &mut buffer)?;
        buffer.drain()
    }

    /// As [`Writer::write`], to a string.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the tree.
    pub fn render(&self, node: Node<'_>) -> Result<String, Error> {
        Buffer::collect(|buffer| {
            buffer.expect(self.likely_length(node));
            self.fill(node, buffer)
        })
    }

    /// The node's [`text_line`](Node::text_line), without what this writer leaves out.
    ///
    /// ```
    /// use pleach::{Format, Writer};
    ///
    /// let doc = pleach::parse("<p>Tea<p hidden>Cake")?;
    /// assert_eq!(Writer::new(Format::Text).visible(true).line(doc.root()), "Tea");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn line(&self, node: Node<'_>) -> String {
        flow::text_line(node, self.sight(node))
    }

    /// The text as a cell of `Csv` would hold it, before any quoting: see
    /// [`formula_guard`](Writer::formula_guard).
    #[cfg(feature = "csv")]
    pub(crate) fn csv_field<'t>(&self, text: &'t str) -> std::borrow::Cow<'t, str> {
        if self.formula_guard { csv::guarded(text) } else { text.into() }
    }

    pub(crate) fn sight<'a>(&'a self, asked: Node<'a>) -> Sight<'a> {
        let left_out = Some(&self.left_out).filter(|nodes| !nodes.is_empty());
        Sight { asked, drops_hidden_blocks: self.visible, left_out }
    }

    /// Markup and JSON are at least about as long as their source.
    fn likely_length(&self, node: Node<'_>) -> usize {
        let is_whole = self.depth == usize::MAX && node.document.revision.edits == 0;
        let source = || node.source().filter(|_| is_whole).map_or(0, str::len);
        match self.format {
            Format::Html | Format::Xml => source() + source() / 8,
            #[cfg(feature = "json")]
            Format::Json => 2 * source(),
            _ => 0,
        }
    }

    fn fill(&self, node: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
        if matches!(self.format, Format::Text | Format::Markdown) && !self.front_matter.is_empty() {
            front_matter::write(&self.front_matter, out);
        }
        let headline = self.headline.as_deref();
        match self.format {
            Format::Tree => tree::write(self, node, out),
            #[cfg(feature = "json")]
            Format::Json => json::write(self, node, out),
            #[cfg(feature = "json")]
            Format::Object => object::write(node, self.pretty, out),
            Format::Html => html::write(self, node, out),
            Format::Xml => xml::write(self, node, out),
            Format::Text => text::write(self.sight(node), headline, out),
            Format::Markdown => markdown::write(self.sight(node), self.markdown, headline, out),
            #[cfg(feature = "csv")]
            Format::Csv => csv::write(self.sight(node), self.formula_guard, out),
            Format::Esis => esis::write(node, out),
            Format::Test => suite::write(self, node, out),
            Format::Source => source::render(node).map(|text| out.push(&text)),
        }
    }
}

/// Writing it out.
impl Node<'_> {
    /// It and all under it in a format. [`Writer`] has options, and writes to a stream.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the tree.
    pub fn render(self, format: Format) -> Result<String, Error> {
        Writer::new(format).render(self)
    }

    /// It and all under it as HTML, as `outerHTML` gives it in a browser.
    ///
    /// ```
    /// let doc = pleach::parse("<p class=x>Tea<br>& cake")?;
    /// let p = doc.root().descendants().find(|node| node.name() == Some("p")).unwrap();
    /// assert_eq!(p.html(), r#"<p class="x">Tea<br>&amp; cake</p>"#);
    /// assert_eq!(p.inner_html(), "Tea<br>&amp; cake");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn html(self) -> String {
        html::of(std::iter::once(self))
    }

    /// All under it as HTML, as `innerHTML` gives it in a browser.
    pub fn inner_html(self) -> String {
        html::of(self.children())
    }
}
