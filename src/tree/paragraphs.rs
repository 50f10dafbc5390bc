//! The text that a reader sees, cut into paragraphs by the `htext` column.

use super::markup::Holds;
use super::views::Link;
use super::{Document, Edge, Node, NodeType, Walk};
use crate::dtd::{Kind, Syntax};

/// How far up a node looks for its setting. With no bound, asking each node would be quadratic.
pub(crate) const NEARBY_ANCESTORS: usize = 64;

/// A run of hText content, as a browser shows it. See [`Node::paragraphs`].
#[derive(Clone, Debug)]
pub struct Paragraph<'a> {
    text: String,
    node: Node<'a>,
}

impl<'a> Paragraph<'a> {
    /// Its text. Blanks are collapsed outside preformatted elements, and a break is `\n`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The nearest element around it that is not hText, or the node that was asked.
    pub fn node(&self) -> Node<'a> {
        self.node
    }
}

/// The text that it shows.
impl<'a> Node<'a> {
    /// Joins neighbouring hText content, and breaks at all else. Scripts and metadata under the
    /// node are left out, and so are paragraphs that are blank.
    ///
    /// ```
    /// let doc = pleach::parse("<div>Hot <b>tea</b><p>and\n  cake<script>eat()</script>")?;
    /// let texts: Vec<_> = doc.root().paragraphs().map(|each| each.text().to_owned()).collect();
    /// assert_eq!(texts, ["Hot tea", "and cake"]);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn paragraphs(self) -> impl Iterator<Item = Paragraph<'a>> {
        let mut flow = Flow::new(self);
        std::iter::from_fn(move || {
            loop {
                let (text, node, _) = flow.advance()?;
                if !text.is_empty() {
                    return Some(Paragraph { text: text.to_owned(), node });
                }
            }
        })
    }

    /// Its [paragraphs](Node::paragraphs) on one line, with a space for each break or run of blanks.
    pub fn text_line(self) -> String {
        let (mut flow, mut line) = (Flow::new(self), Line::default());
        while let Some((text, ..)) = flow.advance() {
            line.push_collapsed(text);
            line.has_blank = true;
        }
        line.text.trim().to_owned()
    }

    /// As [`Node::walk`], but it leaves at once what a reader does not see.
    pub(crate) fn shown(self) -> Shown<'a> {
        Shown { walk: self.walk(), top: self }
    }

    /// Whether it starts a new word, as a surname does after a first name: its parent can hold no
    /// text, so no blank between them would count. HTML is shown as a browser shows it.
    pub(crate) fn starts_word(self) -> bool {
        let names = self.document.store.names();
        let row_of = |node: Node<'_>| names.row_id(node.data().label.name()?);
        self.document.dtd().syntax() != Syntax::Html
            && self.previous_sibling().is_some()
            && self
                .parent()
                .and_then(row_of)
                .is_some_and(|row| names.index().holds_no_text[row as usize])
    }

    /// What an empty link shows outside HTML, where its text is meant to be made from its target.
    pub(crate) fn stand_in(self) -> Option<&'a str> {
        let is_wanted =
            self.first_child().is_none() && self.document.dtd().syntax() != Syntax::Html;
        self.view().filter(|_| is_wanted).and_then(Link::href)
    }

    pub(crate) fn is_hidden(self) -> bool {
        match self.kind() {
            Some(Kind::Metadata | Kind::Script) => true,
            // Raw text here is markup for browsers that lack frames or scripts.
            Some(Kind::Media) => self.holds() == Holds::RawText,
            _ => self.is_script_fallback() && self.document.scripting,
        }
    }
}

impl Document {
    /// The [paragraphs](Node::paragraphs) of the whole document.
    pub fn paragraphs(&self) -> impl Iterator<Item = Paragraph<'_>> {
        self.root().paragraphs()
    }
}

pub(crate) struct Shown<'a> {
    walk: Walk<'a>,
    top: Node<'a>,
}

impl Shown<'_> {
    pub fn skip_children(&mut self) {
        self.walk.skip_children();
    }
}

impl<'a> Iterator for Shown<'a> {
    type Item = Edge<'a>;

    #[inline]
    fn next(&mut self) -> Option<Edge<'a>> {
        let edge = self.walk.next()?;
        if matches!(edge, Edge::Enter(node) if node.is_hidden() && node != self.top) {
            self.walk.skip_children();
        }
        Some(edge)
    }
}

/// Reads a subtree from one paragraph break to the next.
pub(crate) struct Flow<'a> {
    walk: Shown<'a>,
    blocks: Vec<Node<'a>>,
    /// How many preformatted elements are open.
    verbatim: usize,
    line: Line,
}

impl<'a> Flow<'a> {
    pub fn new(top: Node<'a>) -> Flow<'a> {
        let mut around = top.ancestors().take(NEARBY_ANCESTORS);
        let verbatim = usize::from(around.any(|node| node.kind() == Some(Kind::Preformatted)));
        Flow { walk: top.shown(), blocks: Vec::new(), verbatim, line: Line::default() }
    }

    /// The text up to the next break, which may be empty; the block that holds it; and the break.
    pub fn advance(&mut self) -> Option<(&str, Node<'a>, Edge<'a>)> {
        self.line.text.clear();
        let top = self.walk.top;
        loop {
            let edge = self.walk.next()?;
            let (block, is_verbatim) = (*self.blocks.last().unwrap_or(&top), self.verbatim > 0);
            match edge {
                Edge::Enter(node) => {
                    self.enter(node);
                    if node.is_htext() {
                        continue;
                    }
                    self.blocks.push(node);
                }
                Edge::Leave(node) => {
                    self.verbatim -= usize::from(node.kind() == Some(Kind::Preformatted));
                    if self.blocks.pop_if(|block| *block == node).is_none() && node != top {
                        continue;
                    }
                }
            }
            return Some((self.line.finish(is_verbatim), block, edge));
        }
    }

    fn enter(&mut self, node: Node<'a>) {
        self.line.has_blank |= node.is_element() && self.verbatim == 0 && node.starts_word();
        match (node.kind(), node.value()) {
            (Some(Kind::Link), _) => self.line.push_collapsed(node.stand_in().unwrap_or_default()),
            (Some(Kind::Preformatted), _) => self.verbatim += 1,
            (Some(Kind::Break), _) => self.line.push_break(),
            (Some(Kind::Cell | Kind::HeaderCell), _) => self.line.has_blank = true,
            (_, Some(_)) if node.node_type() != NodeType::Text => {}
            (_, Some(text)) if self.verbatim > 0 => self.line.push_verbatim(text),
            (_, Some(text)) => self.line.push_collapsed(text),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Line {
    text: String,
    /// Whether blanks have come since the last word.
    has_blank: bool,
}

impl Line {
    fn push_collapsed(&mut self, text: &str) {
        let is_blank = |byte: &u8| byte.is_ascii_whitespace();
        self.has_blank |= text.as_bytes().first().is_some_and(is_blank);
        for word in text.split_ascii_whitespace() {
            self.push_verbatim(word);
            self.has_blank = true;
        }
        self.has_blank = text.as_bytes().last().map_or(self.has_blank, is_blank);
    }

    #[inline]
    fn push_verbatim(&mut self, text: &str) {
        if std::mem::take(&mut self.has_blank)
            && !self.text.is_empty()
            && !self.text.ends_with('\n')
        {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    fn push_break(&mut self) {
        self.text.push('\n');
    }

    fn finish(&mut self, is_verbatim: bool) -> &str {
        // 0xC2 starts the controls above ASCII.
        let is_suspect =
            |byte: u8| (byte < 0x20 && byte != b'\n') | (byte == 0x7F) | (byte == 0xC2);
        if self.text.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
            self.text = self.text.chars().map(printable).collect();
        }
        match &self.text {
            text if text.trim_start().is_empty() => "",
            text if is_verbatim => text.strip_suffix('\n').unwrap_or(text),
            text => text.trim_matches('\n'),
        }
    }
}

/// Keeps a page's text from driving the terminal that shows it.
pub(crate) fn printable(character: char) -> char {
    match character {
        '\n' | '\t' => character,
        '\r' | '\x0C' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
