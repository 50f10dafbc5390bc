//! The one walk over the document.

use std::ops::Range;

use super::super::hints::{Fingerprint, Hint, Hints};
use super::super::lanes::{self, WIDTH, equal, within};
use super::markup::{MOST_ATTRIBUTES, Markup};
use super::menu::Menu;
use super::{Block, Holder, Page, Part, letters};
use crate::{Document, ElementType, Heading, Kind, Link, Node, NodeType};

const MOST_NODES_IN_LABEL: usize = 8;
/// No node is looked at more often than this in the search for menus.
const MOST_GLANCES: u8 = 4;
/// Room is made at the start for a part in so many bytes of the source, up to a bound.
const BYTES_OF_PART: usize = 64;
const MOST_EXPECTED_PARTS: usize = 1 << 14;

pub fn read<'a>(document: &'a Document, hints: &Hints) -> Page<'a> {
    let mut reader = Reader {
        hints,
        markup: Markup::new(hints),
        page: Page::default(),
        open: Vec::new(),
        block: Block::default(),
        shared: 0,
        started: 0,
    };
    let expected = (document.original_text().len() / BYTES_OF_PART).min(MOST_EXPECTED_PARTS);
    reader.page.parts.reserve(expected);
    reader.page.outline.reserve(expected / 2);
    reader.page.blocks.reserve(expected / 4);
    reader.page.text.reserve(expected * 8);
    let mut next = Some(document.root());
    loop {
        while let Some(node) = next {
            next = node.next_sibling();
            match node.node_type() {
                NodeType::Text => reader.text(node),
                NodeType::Comment => reader.page.unseen.push(node),
                NodeType::Element | NodeType::Document => {
                    next = reader.enter(node).unwrap_or(next);
                }
                _ => {}
            }
        }
        let Some(left) = reader.leave() else { break };
        next = left.next_sibling();
    }
    reader.page
}

struct Reader<'a, 'h> {
    hints: &'h Hints,
    markup: Markup<'a, 'h>,
    page: Page<'a>,
    open: Vec<Open>,
    /// The block that is being read. It has begun once it has some length.
    block: Block,
    /// How many of the open elements hold all of that block so far.
    shared: usize,
    /// How many of them have the text of some block in them.
    started: usize,
}

/// An open element, and what it passes on to its text.
#[derive(Clone, Copy, Default)]
struct Open {
    part: usize,
    /// Its place in the outline, once it holds some text.
    place: usize,
    container: usize,
    setting: Setting,
}

#[derive(Clone, Copy, Default)]
struct Setting {
    is_linked: bool,
    /// Preformatted text is one block, whatever marks up its lines.
    is_verbatim: bool,
    /// How many elements around it were looked through and were no plain menus.
    glances: u8,
}

impl<'a> Reader<'a, '_> {
    /// Opens an element, unless it is passed over, and gives the first node to be read in it.
    #[inline]
    fn enter(&mut self, node: Node<'a>) -> Option<Option<Node<'a>>> {
        let row = node.row();
        let kind = node.is_element().then(|| row.map_or(Kind::Composite, ElementType::kind));
        if matches!(kind, Some(Kind::Metadata | Kind::Script)) && !is_shadow_root(node) {
            self.pass_over(node);
            return None;
        }
        let (hints, style) = self.markup.of(node, self.open.len());
        let index = self.page.parts.len();
        let Open { part: parent, container, mut setting, .. } =
            self.open.last().copied().unwrap_or_default();
        self.block.fields += u32::from(kind == Some(Kind::Field));
        let is_label =
            hints.has(Hint::Spoken) && node.descendants().nth(MOST_NODES_IN_LABEL).is_none();
        if hints.has(Hint::Never) || (is_label && !setting.is_verbatim) {
            self.page.unwanted.push(node);
            return None;
        }
        let is_inline =
            kind.is_some() && (setting.is_verbatim || row.is_none_or(ElementType::htext));
        if !is_inline {
            self.end_block();
        }
        let may_be_menu = hints.has(Hint::Navigation)
            && !is_inline
            && setting.glances < MOST_GLANCES
            && !self.hints.gives_orders_to_keep();
        setting.glances += u8::from(may_be_menu);
        match kind {
            Some(Kind::Link) => {
                setting.is_linked |= node.attributes().nth(MOST_ATTRIBUTES).is_some()
                    || node.view().and_then(Link::href).is_some();
                self.block.links += 1;
            }
            Some(Kind::Preformatted) => setting.is_verbatim = true,
            Some(Kind::Image) => self.block.images += 1,
            Some(Kind::Break | Kind::Field) => self.push_blank(),
            _ => {}
        }
        let (end, blocks) = (index + 1, 0..0);
        let has_picture = matches!(kind, Some(Kind::Image | Kind::Media));
        let part = Part { node, kind, is_inline, parent, end, blocks, hints, has_picture, style };
        self.page.parts.push(part);
        let container = if is_inline { container } else { index };
        self.open.push(Open { part: index, place: 0, container, setting });
        if may_be_menu && let Some(menu) = Menu::of(node) {
            self.join_block(index);
            let (links, length) = (self.block.links + menu.links, menu.length as f32);
            let block = std::mem::take(&mut self.block);
            self.block = Block { is_menu: true, links, length, linked: length, ..block };
            return Some(None);
        }
        Some(node.first_child().filter(|_| kind != Some(Kind::Media)))
    }

    fn pass_over(&mut self, node: Node<'a>) {
        self.page.unseen.push(node);
        if self.page.title.is_none() {
            // A head holds more metadata. What a template holds is no part of the page.
            let is_head = node.row().is_some_and(|row| !row.htext());
            let mut all = std::iter::once(node).chain(node.children().take_while(|_| is_head));
            self.page.title = all.find(|node| {
                let name = node.local_name().map(Fingerprint::of);
                name.is_some_and(|name| self.hints.of_name(name).has(Hint::Title))
            });
        }
    }

    #[inline]
    fn text(&mut self, node: Node<'a>) {
        let text = node.value().unwrap_or_default();
        let start = lanes::find(text, |lanes| within(lanes, b'!', 0xFF).to_bitmask());
        let words = &text[start..];
        let is_blank = words.chars().all(is_invisible);
        let Some(&Open { part: parent, container, setting, .. }) = self.open.last() else { return };
        if is_blank && !self.has_begun() {
            return;
        }
        let (block, end) = (self.page.blocks.len(), self.page.parts.len() + 1);
        let (hints, style) = Default::default();
        let blocks = block..block + 1;
        self.page.parts.push(Part {
            node,
            kind: None,
            is_inline: true,
            parent,
            end,
            blocks,
            hints,
            has_picture: false,
            style,
        });
        if is_blank {
            return self.push_blank();
        }
        self.join_block(container);
        if start > 0 {
            self.push_blank();
        }
        self.push_collapsed(words);
        let length = letters::length(words);
        self.block.length += length;
        self.block.ends_in_link = setting.is_linked;
        self.block.linked += if setting.is_linked { length } else { 0.0 };
    }

    /// Makes the open elements hold the block that is being read, and begins it if need be.
    #[inline]
    fn join_block(&mut self, container: usize) {
        let block = self.page.blocks.len();
        for depth in self.started..self.open.len() {
            let (part, above) = (self.open[depth].part, self.open[depth.saturating_sub(1)].place);
            self.page.parts[part].blocks.start = block;
            self.open[depth].place = self.page.outline.len();
            self.page.outline.push(Holder { part, parent: above });
        }
        self.started = self.open.len();
        if !self.has_begun() {
            (self.shared, self.block.container) = (self.open.len(), container);
            self.block.text.start = self.page.text.len();
        }
        let (holder, innermost) = (self.open[self.shared - 1], self.open[self.started - 1]);
        (self.block.holder, self.block.place) = (holder.part, holder.place);
        self.page.parts[innermost.part].blocks.end = block + 1;
    }

    /// Closes the innermost open element, and gives it.
    #[inline]
    fn leave(&mut self) -> Option<Node<'a>> {
        let open = self.open.pop()?;
        let has_text = self.started > self.open.len();
        self.started = self.started.min(self.open.len());
        self.shared = self.shared.min(self.open.len());
        if !self.page.parts[open.part].is_inline {
            self.end_block();
        }
        let (end, next_block) = (self.page.parts.len(), self.page.blocks.len());
        let part = &mut self.page.parts[open.part];
        part.end = end;
        if !has_text {
            part.blocks = next_block..next_block;
        }
        let Part { node, parent, has_picture, blocks: Range { end: last, .. }, .. } = *part;
        self.page.parts[parent].has_picture |= has_picture;
        if has_text {
            self.page.parts[parent].blocks.end = last;
        }
        Some(node)
    }

    fn has_begun(&self) -> bool {
        self.block.length > 0.0
    }

    #[inline]
    fn end_block(&mut self) {
        if self.has_begun() {
            self.block.text.end = self.page.text.trim_ascii_end().len().max(self.block.text.start);
            let is_heading = |part: &&Part<'_>| part.kind == Some(Kind::Heading);
            let heading = self.page.lineage(self.block.container).take(2).find(is_heading);
            self.block.level = heading.and_then(|part| part.node.view()).map(Heading::level);
            self.page.blocks.push(std::mem::take(&mut self.block));
        }
    }

    fn push_blank(&mut self) {
        if self.has_begun() && !self.page.text.ends_with(' ') {
            self.page.text.push(' ');
        }
    }

    /// Adds a text with one blank for each run of them.
    fn push_collapsed(&mut self, mut rest: &str) {
        let start = self.page.text.len();
        loop {
            let words = rest.trim_ascii_start().trim_start();
            let has_words = self.has_begun() || self.page.text.len() > start;
            if words.len() < rest.len() && has_words && !self.page.text.ends_with(' ') {
                self.page.text.push(' ');
            }
            if words.is_empty() {
                return;
            }
            // The first character is no blank, but it may start as one does.
            let first = words.ceil_char_boundary(1);
            let run;
            (run, rest) = words.split_at(first + plain_run(&words[first..]));
            let trimmed = run.trim_end();
            self.page.text.push_str(trimmed);
            if trimmed.len() < run.len() {
                self.page.text.push(' ');
            }
        }
    }
}

/// How far a text has no blanks other than single spaces.
#[inline]
fn plain_run(text: &str) -> usize {
    let mut follows_space = 0;
    lanes::find(text, |lanes| {
        let spaces = equal(lanes, b' ').to_bitmask();
        let repeated = spaces & (spaces << 1 | follows_space);
        follows_space = spaces >> (WIDTH - 1);
        // 0xC2 starts a no-break space.
        repeated | (within(lanes, 0, 0x1F) | equal(lanes, 0xC2)).to_bitmask()
    })
}

/// Whether it is a template whose content a browser shows in its place.
fn is_shadow_root(node: Node<'_>) -> bool {
    let is_mode = |mode: &str| ["open", "closed"].iter().any(|it| it.eq_ignore_ascii_case(mode));
    node.attribute("shadowrootmode").is_some_and(is_mode)
        && node.row().is_some_and(|row| row.display() == "shadow-root")
}

#[inline]
fn is_invisible(character: char) -> bool {
    !character.is_ascii_graphic()
        && (character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{200B}'..='\u{200D}' | '\u{FEFF}'))
}
