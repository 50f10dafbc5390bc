//! A tree as running text.

use super::node::Children;
use super::scan::find_any;
use super::tags::{self, Display};
use super::{Kind, Node};

pub fn of(node: Node) -> String {
    let mut prose = Prose::default();
    prose.text.reserve(node.span().len() / 2);
    let mut open = Vec::new();
    // What is left out of a page still has prose when it is asked for by itself.
    if matches!(node.kind(), Kind::Text | Kind::Entity | Kind::Link) {
        open.extend(prose.enter(node).map(|exit| (Children::of(node), exit)));
    } else {
        open.push((Children::of(node), Exit::Inline));
    }
    while let Some((children, exit)) = open.last_mut() {
        match children.next() {
            Some(child) => open.extend(prose.enter(child).map(|exit| (Children::of(child), exit))),
            None => {
                prose.leave(*exit);
                open.pop();
            }
        }
    }
    prose.separate(Gap::Line);
    prose.text
}

/// White space that is owed before the next word.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Gap {
    #[default]
    None,
    Space,
    Line,
    Paragraph,
}

/// What the end of a node does.
#[derive(Clone, Copy)]
enum Exit {
    Inline,
    Block(Gap),
    Verbatim,
    Table,
}

#[derive(Default)]
struct Prose {
    text: String,
    gap: Gap,
    /// Where the current line starts, with the gap before it.
    line_start: usize,
    /// Whether the source has had nothing but blanks since its last line break.
    line_is_blank: bool,
    /// Whether something was left out since the last word.
    elided: bool,
    /// How many open tags keep their line breaks.
    verbatim: usize,
    /// Whether we are in a table whose end is in a template. The next heading is surely past it.
    in_table: bool,
}

impl Prose {
    /// Writes a leaf, or says what to do after the children.
    fn enter(&mut self, node: Node) -> Option<Exit> {
        let kind = node.kind();
        if kind != Kind::Text {
            self.line_is_blank = false;
        }
        match kind {
            Kind::Text => self.lines(node.source()),
            Kind::Entity => self.words(&tags::decode(node.source()).unwrap_or_default()),
            Kind::Link if node.content().trim_ascii().is_empty() => self.title(node),
            Kind::ExternalLink if !node.source().starts_with('[') => self.words(node.source()),
            Kind::Link | Kind::Bold | Kind::Italic => return Some(Exit::Inline),
            Kind::ExternalLink if !node.content().is_empty() => return Some(Exit::Inline),
            Kind::Heading(_) => {
                self.in_table = false;
                return self.block(Gap::Paragraph);
            }
            Kind::Rule => self.separate(Gap::Paragraph),
            Kind::List(_) | Kind::Item | Kind::Term | Kind::Definition => {
                return self.block(Gap::Line);
            }
            Kind::Row | Kind::Cell | Kind::HeaderCell | Kind::Caption => {
                return self.block(Gap::Line);
            }
            Kind::Table => return self.table(node),
            Kind::Tag => return self.tag(node),
            Kind::Target | Kind::Name | Kind::Attributes => {}
            _ => self.elided = true,
        }
        None
    }

    fn leave(&mut self, exit: Exit) {
        match exit {
            Exit::Inline => {}
            Exit::Block(gap) => self.separate(gap),
            Exit::Verbatim => {
                self.verbatim -= 1;
                self.separate(Gap::Line);
            }
            Exit::Table => self.in_table = false,
        }
    }

    fn block(&mut self, gap: Gap) -> Option<Exit> {
        self.separate(gap);
        Some(Exit::Block(gap))
    }

    fn table(&mut self, node: Node) -> Option<Exit> {
        self.separate(Gap::Paragraph);
        self.in_table |= !node.is_closed();
        (!node.is_closed()).then_some(Exit::Table)
    }

    fn tag(&mut self, node: Node) -> Option<Exit> {
        match node.tag()?.display() {
            Display::Inline => Some(Exit::Inline),
            Display::Block => self.block(Gap::Line),
            Display::Table => self.table(node),
            Display::Verbatim => {
                self.separate(Gap::Line);
                self.verbatim += 1;
                Some(Exit::Verbatim)
            }
            Display::Hidden => {
                self.elided = true;
                None
            }
        }
    }

    /// A link without a label shows its target, less the colon of `[[:Category:Tea]]`.
    fn title(&mut self, link: Node) {
        let parts = link.children().take(1).flat_map(Node::children);
        for (index, part) in parts.enumerate() {
            match part.kind() {
                Kind::Text if index == 0 => {
                    self.words(part.source().trim_ascii_start().trim_start_matches(':'));
                }
                Kind::Text | Kind::Entity => drop(self.enter(part)),
                _ => {}
            }
        }
    }

    /// One line break joins two lines of a paragraph, and a blank line ends it.
    fn lines(&mut self, mut text: &str) {
        loop {
            let end = find_any(text.as_bytes(), 0, text.len(), *b"\n");
            self.words(&text[..end]);
            let Some(rest) = text.get(end + 1..) else { return };
            let stray_row = rest.starts_with(['|', '!']) || self.line_is_stray_row();
            self.separate(if self.line_is_blank {
                Gap::Paragraph
            } else if self.verbatim > 0 || stray_row {
                Gap::Line
            } else {
                Gap::Space
            });
            self.line_is_blank = true;
            text = rest;
        }
    }

    /// Writes part of a line, with each run of blanks as one space.
    fn words(&mut self, text: &str) {
        let trimmed = text.trim_ascii_start();
        if trimmed.len() < text.len() {
            self.separate(Gap::Space);
        }
        let words = trimmed.trim_ascii_end();
        if words.is_empty() || self.in_table {
            return;
        }
        self.line_is_blank = false;
        let kept = if self.elided { self.mend_punctuation(words) } else { words };
        if !kept.is_empty() {
            self.pay_gap();
            if has_loose_blanks(kept.as_bytes()) {
                self.text.extend(kept.split_ascii_whitespace().flat_map(|word| [word, " "]));
                self.text.pop();
            } else {
                self.text.push_str(kept);
            }
        }
        if words.len() < trimmed.len() {
            self.separate(Gap::Space);
        }
    }

    /// Removes what a missing template leaves behind, as in `Tea ({{IPA|ti}}; {{lang|cha}}) is`.
    fn mend_punctuation<'a>(&mut self, mut words: &'a str) -> &'a str {
        if self.gap > Gap::Space {
            return words;
        }
        if self.text.ends_with('(') {
            self.gap = Gap::None;
            words = words.trim_start_matches([',', ';', ' ']);
            if let Some(rest) = words.strip_prefix(')') {
                self.text.pop();
                if self.text.ends_with(' ') {
                    self.text.pop();
                }
                return rest;
            }
        } else if words.starts_with([',', '.', ';', ')']) {
            self.gap = Gap::None;
        }
        words
    }

    fn pay_gap(&mut self) {
        self.elided = false;
        let gap = std::mem::take(&mut self.gap);
        if gap >= Gap::Line {
            self.line_start = self.text.len();
        }
        match gap {
            _ if self.text.is_empty() => {}
            Gap::None => {}
            Gap::Space => self.text.push(' '),
            Gap::Line => self.text.push('\n'),
            Gap::Paragraph => self.text.push_str("\n\n"),
        }
    }

    fn separate(&mut self, mut gap: Gap) {
        if gap >= Gap::Line && self.line_is_stray_row() {
            if self.text[self.line_start..].starts_with("\n\n") {
                gap = Gap::Paragraph;
            }
            self.text.truncate(self.line_start);
        }
        if gap > self.gap {
            self.gap = gap;
        }
    }

    /// Whether this line belongs to a table whose start is in a template.
    fn line_is_stray_row(&self) -> bool {
        let line = self.text[self.line_start..].trim_ascii_start();
        self.verbatim == 0 && (line.starts_with('|') || line.starts_with("! "))
    }
}

/// Whether there is white space other than single spaces. Without an early exit, this vectorises.
fn has_loose_blanks(words: &[u8]) -> bool {
    let neighbours = words.iter().zip(&words[1..]);
    neighbours.fold(false, |found, (&a, &b)| found | (a < b' ') | ((a == b' ') & (b == b' ')))
}
