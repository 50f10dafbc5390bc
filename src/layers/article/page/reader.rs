//! The one walk over the document.

use super::super::hints::{Fingerprint, Hint, Hints};
use super::markup::{MOST_ATTRIBUTES, Markup};
use super::{Block, Page, Part, letters};
use crate::{Document, Edge, ElementType, Kind, Link, Node, NodeType};

const MOST_NODES_IN_LABEL: usize = 8;

pub fn read<'a>(document: &'a Document, hints: &Hints) -> Page<'a> {
    let mut reader = Reader {
        hints,
        markup: Markup::new(hints),
        page: Page::default(),
        open: Vec::new(),
        block: Block::default(),
        shared: 0,
    };
    let mut walk = document.root().walk();
    while let Some(edge) = walk.next() {
        match edge {
            Edge::Enter(node) => match node.node_type() {
                NodeType::Text => reader.text(node),
                NodeType::Comment => reader.page.unseen.push(node),
                _ if reader.enter(node) => {}
                _ => walk.skip_children(),
            },
            Edge::Leave(node) => reader.leave(node),
        }
    }
    reader.page
}

struct Reader<'a, 'h> {
    hints: &'h Hints,
    markup: Markup<'a, 'h>,
    page: Page<'a>,
    open: Vec<Open<'a>>,
    /// The block that is being read. It has begun once it has some length.
    block: Block,
    /// How many of the open elements hold all of that block so far.
    shared: usize,
}

/// An open element, and what it passes on to its text.
#[derive(Clone, Copy)]
struct Open<'a> {
    node: Node<'a>,
    part: usize,
    container: usize,
    /// The first block with text in it, once there is one.
    first_block: Option<usize>,
    setting: Setting,
}

#[derive(Clone, Copy, Default)]
struct Setting {
    is_linked: bool,
    /// Preformatted text is one block, whatever marks up its lines.
    is_verbatim: bool,
}

impl<'a> Reader<'a, '_> {
    /// Whether what the node holds is to be read.
    fn enter(&mut self, node: Node<'a>) -> bool {
        let row = node.row();
        let kind = node.is_element().then(|| row.map_or(Kind::Composite, ElementType::kind));
        if kind.is_none() && !self.open.is_empty() {
            return false;
        } else if matches!(kind, Some(Kind::Metadata | Kind::Script)) && !is_shadow_root(node) {
            self.pass_over(node);
            return false;
        }
        let (hints, style) = self.markup.of(node, self.open.len());
        let index = self.page.parts.len();
        let root =
            Open { node, part: 0, container: 0, first_block: None, setting: Setting::default() };
        let Open { part: parent, container, mut setting, .. } = *self.open.last().unwrap_or(&root);
        self.block.fields += u32::from(kind == Some(Kind::Field));
        let is_label =
            hints.has(Hint::Spoken) && node.descendants().nth(MOST_NODES_IN_LABEL).is_none();
        if hints.has(Hint::Never) || (is_label && !setting.is_verbatim) {
            self.page.unwanted.push(node);
            return false;
        }
        let is_inline =
            kind.is_some() && (setting.is_verbatim || row.is_none_or(ElementType::htext));
        if !is_inline {
            self.end_block();
        }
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
        self.open.push(Open { node, part: index, container, first_block: None, setting });
        kind != Some(Kind::Media)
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

    fn text(&mut self, node: Node<'a>) {
        let text = node.value().unwrap_or_default();
        let is_blank = text.trim_ascii_start().trim_start_matches(is_invisible).is_empty();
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
        if !self.has_begun() {
            (self.shared, self.block.container) = (self.open.len(), container);
            self.block.text.start = self.page.text.len();
        }
        self.block.holder = self.open[self.shared - 1].part;
        let unstarted = self.open.iter_mut().rev().take_while(|open| open.first_block.is_none());
        unstarted.for_each(|open| open.first_block = Some(block));
        self.page.parts[parent].blocks.end = block + 1;

        self.push_collapsed(text);
        let length = letters::length(text);
        self.block.length += length;
        self.block.ends_in_link = setting.is_linked;
        self.block.linked += if setting.is_linked { length } else { 0.0 };
    }

    fn leave(&mut self, node: Node<'a>) {
        let Some(open) = self.open.pop_if(|open| open.node == node) else { return };
        self.shared = self.shared.min(self.open.len());
        if !self.page.parts[open.part].is_inline {
            self.end_block();
        }
        let (end, next_block) = (self.page.parts.len(), self.page.blocks.len());
        let part = &mut self.page.parts[open.part];
        part.end = end;
        part.blocks =
            open.first_block.map_or(next_block..next_block, |first| first..part.blocks.end);
        let (parent, last, has_picture) = (part.parent, part.blocks.end, part.has_picture);
        self.page.parts[parent].has_picture |= has_picture;
        if open.first_block.is_some() {
            self.page.parts[parent].blocks.end = last;
        }
    }

    fn has_begun(&self) -> bool {
        self.block.length > 0.0
    }

    fn end_block(&mut self) {
        if self.has_begun() {
            self.block.text.end = self.page.text.trim_ascii_end().len();
            self.page.blocks.push(std::mem::take(&mut self.block));
        }
    }

    fn push_blank(&mut self) {
        if self.has_begun() && !self.page.text.ends_with(' ') {
            self.page.text.push(' ');
        }
    }

    fn push_collapsed(&mut self, text: &str) {
        if text.starts_with(char::is_whitespace) {
            self.push_blank();
        }
        let words = text.trim();
        let pairs = words.bytes().zip(words.bytes().skip(1));
        // 0xC2 starts a no-break space.
        let is_odd = |(byte, next): (u8, u8)| {
            (byte < b' ') | (byte == 0xC2) | ((byte == b' ') & (next == b' '))
        };
        if pairs.fold(false, |any, pair| any | is_odd(pair)) {
            words.split_whitespace().for_each(|word| self.page.text.extend([word, " "]));
            self.page.text.pop();
        } else {
            self.page.text.push_str(words);
        }
        if text.ends_with(char::is_whitespace) {
            self.page.text.push(' ');
        }
    }
}

/// Whether it is a template whose content a browser shows in its place.
fn is_shadow_root(node: Node<'_>) -> bool {
    node.first_child().is_some() && node.attribute("shadowrootmode").is_some()
}

fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{200B}'..='\u{200D}' | '\u{FEFF}')
}
