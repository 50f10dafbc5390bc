//! An outline for people to read.

use super::Writer;
use super::buffer::{Buffer, DEEPEST_INDENT};
use crate::base::byte_set::ByteSet;
use crate::base::error::Result;
use crate::tree::{Edge, Node, NodeType};

const UNQUOTED: ByteSet = ByteSet::of(b"").and_controls();
const QUOTED: ByteSet = ByteSet::of(b"\"\\").and_controls();

/// The parameters of a terminal's "select graphic rendition".
#[derive(Clone, Copy)]
struct Style(&'static str);

const FAINT: Style = Style("2");
const ELEMENT: Style = Style("1;34");
const ATTRIBUTE: Style = Style("36");
const VALUE: Style = Style("32");
const DECLARATION: Style = Style("35");

pub(super) fn write(options: &Writer, top: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let mut outline = Outline { options, out, guides: String::new(), lengths: Vec::new() };
    if top.node_type() != NodeType::Document {
        return outline.subtree(top, options.depth);
    }
    let Some(depth) = options.depth.checked_sub(1) else { return Ok(()) };
    top.children().filter(is_shown).try_for_each(|node| outline.subtree(node, depth))
}

fn is_shown(node: &Node<'_>) -> bool {
    node.node_type() != NodeType::Text
        || node.value().is_some_and(|text| !text.trim_ascii().is_empty())
}

struct Outline<'a, 'b> {
    options: &'a Writer,
    out: &'a mut Buffer<'b>,
    /// What stands before the branch of each child of the open node.
    guides: String,
    /// For each open node: the length of `guides` outside it.
    lengths: Vec<usize>,
}

impl Outline<'_, '_> {
    fn subtree(&mut self, top: Node<'_>, depth: usize) -> Result<()> {
        let mut walk = top.walk();
        while let Some(edge) = walk.next() {
            let Edge::Enter(node) = edge else {
                self.guides.truncate(self.lengths.pop().unwrap_or(0));
                continue;
            };
            let level = self.lengths.len();
            self.lengths.push(self.guides.len());
            if level > 0 {
                if !is_shown(&node) {
                    continue;
                }
                self.branch(level, node.next_siblings().any(|next| is_shown(&next)));
            }
            self.describe(node);
            if level == depth && node.children().any(|child| is_shown(&child)) {
                self.styled(FAINT, |out| out.push(" …"));
                walk.skip_children();
            }
            self.place(node);
            self.out.push("\n");
            self.out.spill()?;
        }
        Ok(())
    }

    fn branch(&mut self, level: usize, has_more: bool) {
        let (branch, guide) = if has_more { ("├─ ", "│  ") } else { ("└─ ", "   ") };
        let mut guides = std::mem::take(&mut self.guides);
        self.styled(FAINT, |out| out.push_all([&guides, branch]));
        if level < DEEPEST_INDENT {
            guides.push_str(guide);
        } else {
            self.styled(FAINT, |out| write!(out, "[{level}] "));
        }
        self.guides = guides;
    }

    fn describe(&mut self, node: Node<'_>) {
        let value = node.value().unwrap_or_default();
        if let Some(name) = node.name() {
            self.plain(ELEMENT, [name]);
            for attribute in node.attributes() {
                self.out.push(" ");
                self.plain(ATTRIBUTE, [attribute.name()]);
                self.out.push("=");
                self.styled(VALUE, |out| quote(attribute.value(), out));
            }
        } else if let Some(doctype) = node.as_doctype() {
            self.plain(DECLARATION, ["<!DOCTYPE ", doctype.name().unwrap_or_default()]);
            for id in [doctype.public_id(), doctype.system_id()].into_iter().flatten() {
                self.plain(VALUE, [" \"", id, "\""]);
            }
            self.plain(DECLARATION, [">"]);
        } else if let Some(instruction) = node.as_instruction() {
            self.plain(DECLARATION, ["<?", instruction.target(), " ", instruction.data(), "?>"]);
        } else if node.node_type() == NodeType::Comment {
            self.plain(FAINT, ["<!--", value, "-->"]);
        } else if node.node_type() == NodeType::Code {
            self.plain(DECLARATION, [value]);
        } else {
            quote(value, self.out);
        }
    }

    fn place(&mut self, node: Node<'_>) {
        if node.is_element() && node.is_implied() {
            self.styled(FAINT, |out| out.push(" (implied)"));
        } else if self.options.spans
            && let Some((span, position)) = node.span().zip(node.position())
        {
            if let Some(file) = node.document.source_name(span) {
                self.plain(FAINT, [" ", file]);
            }
            self.styled(FAINT, |out| write!(out, " @{position} {}..{}", span.start(), span.end()));
        }
    }

    fn plain<const N: usize>(&mut self, style: Style, texts: [&str; N]) {
        self.styled(style, |out| {
            texts.into_iter().for_each(|text| out.push_escaped(text, &UNQUOTED, escape));
        });
    }

    fn styled(&mut self, style: Style, write: impl FnOnce(&mut Buffer<'_>)) {
        if self.options.color {
            self.out.push_all(["\x1B[", style.0, "m"]);
        }
        write(self.out);
        if self.options.color {
            self.out.push("\x1B[0m");
        }
    }
}

fn quote(text: &str, out: &mut Buffer<'_>) {
    out.push("\"");
    out.push_escaped(text, &QUOTED, escape);
    out.push("\"");
}

fn escape(character: char, out: &mut Buffer<'_>) {
    let moves_text = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if character.is_ascii() || character.is_control() || moves_text {
        character.escape_default().for_each(|part| out.push_char(part));
    } else {
        out.push_char(character);
    }
}
