//! Follows the layout of a file: what has its lines to itself is removed with them, and what is
//! inserted among such elements gets lines of its own.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use super::plan::{ContentPlan, Fate};
use crate::dtd::{Kind, Syntax};
use crate::output::flow::declarations;
use crate::output::source::original::Original;
use crate::tree::arena::Id;
use crate::tree::markup::Holds;
use crate::tree::{Node, NodeType};

const BLANKS: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Where markup goes, if it gets lines of its own.
#[derive(Clone)]
pub(super) struct Line {
    pub at: usize,
    indent: String,
    /// What stands before and after the indented markup: a line end, on one side.
    around: [String; 2],
}

impl Line {
    /// `indents_all` says that the later lines of the markup may be indented too.
    pub fn holding(&self, markup: &str, indents_all: bool) -> String {
        let mut out = self.around[0].clone();
        for (number, line) in markup.split_inclusive('\n').enumerate() {
            let is_indented = number == 0 || (indents_all && !line.trim_ascii().is_empty());
            out.extend([if is_indented { self.indent.as_str() } else { "" }, line]);
        }
        out + &self.around[1]
    }
}

/// The lines for each action on one element.
#[derive(Default)]
pub(super) struct Placing {
    pub before: Option<Line>,
    pub prepend: Option<Line>,
    pub append: Option<Line>,
    pub after: Option<Line>,
    pub replacement: Option<Line>,
    pub is_on_one_line: bool,
    /// The blanks that go with the element or its tags, and those inside it that stay.
    pub dropped: Vec<Range<usize>>,
    pub kept: Option<Range<usize>>,
}

/// A stretch of the source that has its lines to itself.
struct Alone {
    /// From the start of its first line through the end of its last.
    lines: Range<usize>,
    /// Without the blanks around it.
    inner: Range<usize>,
}

/// What is known of the blanks among a node's children.
#[derive(Clone, Copy)]
struct Blanks {
    /// Whether it or an ancestor [keeps them](keeps_blanks).
    are_kept: bool,
    are_beside_words: bool,
}

pub(super) struct Layout<'a> {
    original: &'a Original<'a>,
    text: &'a str,
    /// For the nodes that have been asked about, and their ancestors.
    known: RefCell<HashMap<Id, Blanks>>,
    /// A file of one line has no layout to follow.
    has_lines: bool,
}

impl<'a> Layout<'a> {
    /// The document must be as it was parsed.
    pub fn new(original: &'a Original<'a>) -> Layout<'a> {
        let (text, known) = (original.text, RefCell::default());
        Layout { original, text, known, has_lines: text.trim_ascii().contains(LINE_ENDS) }
    }

    /// Whether the blanks among a node's children are no part of what it says.
    fn is_free(&self, node: Node<'_>) -> bool {
        let mut known = self.known.borrow_mut();
        let around = std::iter::once(node).chain(node.ancestors());
        let unknown = Vec::from_iter(around.take_while(|it| !known.contains_key(&it.id)));
        for node in unknown.into_iter().rev() {
            let is_inherited = node.parent().is_some_and(|parent| known[&parent.id].are_kept);
            let are_kept = is_inherited || (node.is_element() && keeps_blanks(node));
            // Without HTML's rules for showing text, any blank beside words may count.
            let are_beside_words = !self.original.is_html() && node.children().any(Node::is_words);
            known.insert(node.id, Blanks { are_kept, are_beside_words });
        }
        let Blanks { are_kept, are_beside_words } = known[&node.id];
        !are_kept && !are_beside_words
    }

    pub fn place(&self, element: Node<'_>, plan: &ContentPlan) -> Placing {
        let mut placing = Placing::default();
        let range = self.original.range(element.id);
        let is_free = self.is_free(element);
        if is_free && plan.text.is_none() {
            placing.prepend = (!plan.prepend.is_empty()).then(|| self.first_in(element)).flatten();
            placing.append = (!plan.append.is_empty()).then(|| self.last_in(element)).flatten();
        }
        let Some(range) = range.filter(|_| element.parent().is_none_or(|it| self.is_free(it)))
        else {
            return placing;
        };
        let Some(Alone { lines, inner }) = self.alone(range.clone()) else { return placing };
        let indent = &self.text[lines.start..inner.start];
        placing.before = self.line(lines.start, indent);
        placing.after = self.line(lines.end, indent);
        placing.is_on_one_line =
            !plan.after.is_empty() && !self.text[inner.clone()].contains(LINE_ENDS);
        let gone = match plan.fate {
            Fate::Replaced(_) => {
                let around = [String::new(), self.text[inner.end..lines.end].to_owned()];
                placing.replacement = Some(Line { at: lines.start, indent: indent.into(), around });
                placing.kept = Some(lines.end..range.end).filter(|kept| !kept.is_empty());
                vec![Alone { lines, inner }]
            }
            Fate::Unwrapped if is_free && plan.text.is_none() => {
                let tags =
                    [self.original.start_tag_range(element.id), self.original.end_tag(element.id)];
                tags.into_iter().filter_map(|tag| self.alone(tag?)).collect()
            }
            _ => Vec::new(),
        };
        for Alone { lines, inner } in gone {
            placing.dropped.extend([lines.start..inner.start, inner.end..lines.end]);
        }
        placing
    }

    fn first_in(&self, element: Node<'_>) -> Option<Line> {
        let at = self.end_of_line(self.original.content_start(element.id)?)?;
        let first = element.children().find(|&child| !is_blank(child));
        self.line(at, &self.indent_for(element, first)?)
    }

    fn last_in(&self, element: Node<'_>) -> Option<Line> {
        let end_tag = self.original.end_tag(element.id).map(|tag| tag.start);
        let end = end_tag.or_else(|| self.original.end(element.id))?;
        let at =
            self.end_of_line(self.text[..end].trim_ascii_end().len()).filter(|&at| at <= end)?;
        let backwards = std::iter::successors(element.last_child(), |it| it.previous_sibling());
        let mut content = backwards.filter(|&child| !is_blank(child));
        // Code and comments are often indented in their own way, so an element is the model.
        let last = content.clone().find(|child| child.is_content()).or_else(|| content.next());
        self.line(at, &self.indent_for(element, last)?)
    }

    /// The indentation of a child that starts its line. With no child, it is one step deeper than
    /// that of the parent.
    fn indent_for(&self, parent: Node<'_>, child: Option<Node<'_>>) -> Option<String> {
        let Some(mut child) = child else {
            let own = self.indent_of(parent)?;
            let outer = parent.parent().and_then(|outer| own.strip_prefix(self.indent_of(outer)?));
            return Some([own, outer.unwrap_or_default()].concat());
        };
        while child.is_implied() {
            child = child.children().find(|&inner| !is_blank(inner))?;
        }
        self.indent_of(child).filter(|_| child.node_type() != NodeType::Text).map(String::from)
    }

    fn indent_of(&self, node: Node<'_>) -> Option<&'a str> {
        let start = self.original.range(node.id)?.start;
        Some(&self.text[self.start_of_line(start)?..start])
    }

    fn line(&self, at: usize, indent: &str) -> Option<Line> {
        let is_at_start = at == 0 || self.text[..at].ends_with(LINE_ENDS);
        let around = if is_at_start { ["", "\n"] } else { ["\n", ""] }.map(String::from);
        self.has_lines.then(|| Line { at, indent: indent.to_owned(), around })
    }

    /// An element whose end tag is left out holds the blanks up to the next one.
    fn alone(&self, range: Range<usize>) -> Option<Alone> {
        let start = self.start_of_line(range.start)?;
        let inner = range.start..range.start + self.text[range].trim_ascii_end().len();
        Some(Alone { lines: start..self.end_of_line(inner.end)?, inner })
    }

    /// Where the line starts, if only blanks stand before `at` on it.
    fn start_of_line(&self, at: usize) -> Option<usize> {
        let before = self.text[..at].trim_end_matches(BLANKS);
        (before.is_empty() || before.ends_with(LINE_ENDS)).then_some(before.len())
    }

    /// Where the next line starts, if only blanks stand after `at` on this one.
    fn end_of_line(&self, at: usize) -> Option<usize> {
        let rest = self.text[at..].trim_start_matches(BLANKS);
        let next = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(LINE_ENDS));
        Some(self.text.len() - next.or(rest.is_empty().then_some(rest))?.len())
    }
}

fn is_blank(node: Node<'_>) -> bool {
    node.node_type() == NodeType::Text && !node.is_words()
}

/// Whether a blank more or less in an element, at any depth, would show.
pub(super) fn keeps_blanks(element: Node<'_>) -> bool {
    let is_html = element.document.dtd().syntax() == Syntax::Html;
    let style = element.attribute("style").unwrap_or_default().to_ascii_lowercase();
    let is_styled = declarations(&style).any(|(name, value)| {
        name.starts_with("white-space") && (value.contains("pre") || value.contains("break-spaces"))
    });
    is_styled
        || element.kind() == Some(Kind::Preformatted)
        || element.attribute("xml:space") == Some("preserve")
        || (is_html && matches!(element.holds(), Holds::Text | Holds::RawText))
}
