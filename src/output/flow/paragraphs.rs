//! The text that a reader sees, cut into paragraphs by the `htext` column.

use std::borrow::Cow;

use super::gutter;
use super::line::Line;
use super::look::Look;
use super::sight::Sight;
use super::steps::{Step, Steps, own_text};
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::tree::shown::NEARBY_ANCESTORS;
use crate::tree::{Document, Node};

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
    /// Joins neighbouring hText content, and breaks at all else. What a reader does not see under
    /// the node is left out, as in [`Format::Text`](crate::Format::Text), and so are blank paragraphs.
    ///
    /// ```
    /// let doc = pleach::parse("<div>Hot <b>tea</b><p>and\n  cake<script>eat()</script>")?;
    /// let texts: Vec<_> = doc.root().paragraphs().map(|each| each.text().to_owned()).collect();
    /// assert_eq!(texts, ["Hot tea", "and cake"]);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn paragraphs(self) -> impl Iterator<Item = Paragraph<'a>> {
        let mut flow = Flow::new(self, Sight::of(self));
        std::iter::from_fn(move || {
            loop {
                let Break { text, block, .. } = flow.advance()?;
                if !text.is_empty() {
                    return Some(Paragraph { text: text.to_owned(), node: block });
                }
            }
        })
    }

    /// Its [paragraphs](Node::paragraphs) on one line, with a space for each break or run of blanks.
    pub fn text_line(self) -> String {
        text_line(self, Sight::of(self))
    }
}

impl Document {
    /// The [paragraphs](Node::paragraphs) of the whole document.
    pub fn paragraphs(&self) -> impl Iterator<Item = Paragraph<'_>> {
        self.root().paragraphs()
    }
}

pub(crate) fn text_line<'a>(top: Node<'a>, sight: Sight<'a>) -> String {
    let mut line = Line::default();
    if let Some(text) = lone_text(top, sight) {
        line.push_collapsed(&text);
        return line.into_trimmed();
    }
    // Blanks collapse either way, so only the line numbers of code need a look around.
    let mut flow = Flow::under(top, top.parent(), sight);
    while let Some(Break { text, .. }) = flow.advance() {
        line.push_collapsed(text);
        line.has_blank = true;
    }
    line.into_trimmed()
}

/// As [`text_line`], but each break and each block starts a line. A row stays on one.
#[cfg(feature = "csv")]
pub(crate) fn text_lines<'a>(top: Node<'a>, sight: Sight<'a>) -> String {
    if lone_text(top, sight).is_some() {
        return text_line(top, sight);
    }
    let (mut flow, mut lines, mut gap) = (Flow::under(top, top.parent(), sight), String::new(), "");
    while let Some(Break { text, kind, .. }) = flow.advance() {
        if !text.is_empty() {
            lines.extend([std::mem::take(&mut gap), text]);
        }
        if gap != "\n" {
            gap = if matches!(kind, Kind::Cell | Kind::HeaderCell) { " " } else { "\n" };
        }
    }
    lines.trim().to_owned()
}

/// Most cells and most fields of a record hold one plain text, which needs no walk.
fn lone_text<'a>(top: Node<'a>, sight: Sight<'a>) -> Option<Cow<'a, str>> {
    let is_shown = sight.left_out.is_none() && (top == sight.asked || !sight.drops_hidden_blocks);
    let is_plain = is_shown && top.row_data().is_none_or(|row| row.display == Display::Normal);
    own_text(top.first_child().filter(|child| is_plain && child.next_sibling().is_none())?)
}

/// The start or the end of a block, with the text since the last one.
pub(crate) struct Break<'a, 't> {
    /// It may be empty.
    pub text: &'t str,
    /// The block that holds the text.
    pub block: Node<'a>,
    /// The kind of the block that starts or ends.
    pub kind: Kind<'static>,
    pub is_start: bool,
}

/// Reads a subtree from one paragraph break to the next.
pub(crate) struct Flow<'a> {
    top: Node<'a>,
    steps: Steps<'a>,
    blocks: Vec<Node<'a>>,
    /// How many preformatted elements are open.
    verbatim: usize,
    /// How many lines of preformatted text were blocks with nothing in them.
    blank_lines: usize,
    line: Line,
}

impl<'a> Flow<'a> {
    pub fn new(top: Node<'a>, sight: Sight<'a>) -> Flow<'a> {
        Flow::under(top, top.ancestors().take(NEARBY_ANCESTORS), sight)
    }

    /// The top is preformatted if one of these ancestors is.
    fn under(
        top: Node<'a>,
        ancestors: impl IntoIterator<Item = Node<'a>>,
        sight: Sight<'a>,
    ) -> Flow<'a> {
        let is_preformatted = |node: Node<'_>| matches!(node.kind(), Some(Kind::Preformatted));
        let verbatim = usize::from(ancestors.into_iter().any(is_preformatted));
        let (steps, line) = (Steps::new(top, sight), Line::default());
        Flow { top, steps, blocks: Vec::new(), verbatim, blank_lines: 0, line }
    }

    /// Keeps all blanks, as if the top were preformatted.
    pub(super) fn verbatim(self) -> Flow<'a> {
        Flow { verbatim: 1, ..self }
    }

    #[inline]
    pub fn advance(&mut self) -> Option<Break<'a, '_>> {
        self.line.text.clear();
        let block = *self.blocks.last().unwrap_or(&self.top);
        let (look, is_start, is_verbatim) = loop {
            let is_verbatim = self.verbatim > 0;
            match self.steps.next()? {
                Step::Text(text) => self.push(&text),
                Step::Formula(tex) => self.push(&tex.source),
                Step::ScriptMark(mark) => self.push(mark),
                Step::Enter(look) => {
                    if is_verbatim && self.is_beside_code(&look) {
                        self.steps.pass_over();
                        continue;
                    }
                    self.enter(&look);
                    if look.is_block {
                        // A paragraph names no node of embedded HTML, which is another document.
                        let is_own = std::ptr::eq(look.node.document, self.top.document);
                        self.blocks.push(if is_own { look.node } else { block });
                        break (look, true, is_verbatim);
                    }
                }
                Step::Leave(look) => {
                    self.verbatim -= usize::from(matches!(look.kind, Kind::Preformatted));
                    if look.is_block || self.steps.depth() == 0 {
                        self.blocks.pop();
                        break (look, false, is_verbatim);
                    }
                }
            }
        };
        if is_verbatim {
            self.carry_blank_lines(block);
        }
        Some(Break { text: self.line.finish(is_verbatim), block, kind: look.kind, is_start })
    }

    #[inline]
    fn push(&mut self, text: &str) {
        if self.verbatim > 0 {
            self.line.push_verbatim(text);
        } else {
            self.line.push_collapsed(text);
        }
    }

    #[inline]
    fn enter(&mut self, look: &Look<'a>) {
        self.line.has_blank |= look.starts_word && self.verbatim == 0;
        match look.kind {
            Kind::Preformatted => self.verbatim += 1,
            Kind::Break => self.line.push_break(),
            Kind::Cell | Kind::HeaderCell => self.line.has_blank = true,
            _ => {}
        }
    }

    fn is_beside_code(&self, look: &Look<'a>) -> bool {
        let starts_line =
            look.is_block || self.line.text.is_empty() || self.line.text.ends_with('\n');
        look.node != self.top && gutter::is_beside_code(look, starts_line)
    }

    /// No paragraph is blank, so the blank lines of preformatted text start the next one.
    fn carry_blank_lines(&mut self, block: Node<'a>) {
        let text = &mut self.line.text;
        // Blanks between a table's rows and cells make no line.
        let is_frame = |node: Node<'_>| matches!(node.kind(), Some(Kind::Table | Kind::Row));
        let is_cell = matches!(block.kind(), Some(Kind::Cell | Kind::HeaderCell));
        if !text.trim_start().is_empty() {
            text.insert_str(0, &"\n".repeat(std::mem::take(&mut self.blank_lines)));
        } else if is_cell || !(is_frame(block) || block.parent().is_some_and(is_frame)) {
            self.blank_lines += text.lines().count();
        }
        if self.verbatim == 0 {
            self.blank_lines = 0;
        }
    }
}
