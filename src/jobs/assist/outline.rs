//! The shape of a document: its elements, and the stretches that can be folded away.

use std::ops::Range;

use super::draft::Draft;
use super::tags::range_of;
use crate::check::language::Branches;
use crate::dtd::Kind;
use crate::tree::{Edge, Node, NodeType};

/// The most characters of a value or a heading that an outline shows.
const SHOWN: usize = 60;

/// How many of a heading's nodes are searched for its words.
const SEARCHED: usize = 32;

/// An element that is written in the document.
#[derive(Debug)]
pub struct OutlineItem {
    /// Its name with its ID and classes, as a selector writes them.
    pub label: String,
    /// A heading's words.
    pub heading: Option<String>,
    /// How many items hold it.
    pub depth: usize,
    /// The whole element.
    pub range: Range<usize>,
    /// The name in its start tag.
    pub name: Range<usize>,
}

/// An element, a comment, or a branch of a template.
#[derive(Debug)]
pub struct Fold {
    /// Where it is written.
    pub range: Range<usize>,
    /// Whether it is a comment.
    pub is_comment: bool,
}

impl Draft {
    /// The elements, in the order of the tree.
    pub fn outline(&self) -> Vec<OutlineItem> {
        let (mut items, mut depth) = (Vec::new(), 0);
        for edge in self.document.root().walk() {
            let (Edge::Enter(node) | Edge::Leave(node)) = edge;
            let Some((name, range)) = node.name().zip(range_of(node)) else { continue };
            if matches!(edge, Edge::Leave(_)) {
                depth -= 1;
                continue;
            }
            let within = |at: usize| self.text().floor_char_boundary(at.min(range.end));
            let name = within(range.start + 1)..within(range.start + 1 + name.len());
            items.push(OutlineItem {
                label: label(node),
                heading: heading(node),
                depth,
                range,
                name,
            });
            depth += 1;
        }
        items
    }

    /// In the order in which they start, the outer first.
    pub fn folds(&self) -> Vec<Fold> {
        let is_comment = |node: Node<'_>| node.node_type() == NodeType::Comment;
        let is_piece = |node: &Node<'_>| node.node_type() != NodeType::Text;
        let nodes = self.document.root().descendants().filter(is_piece);
        let mut folds = Vec::from_iter(nodes.filter_map(|node| {
            Some(Fold { range: range_of(node)?, is_comment: is_comment(node) })
        }));
        let branches = Branches::of(&self.document);
        let all = branches.blocks().flat_map(|block| block.branches());
        folds.extend(all.map(|branch| Fold { range: branch.range(), is_comment: false }));
        folds.sort_by_key(|fold| (fold.range.start, std::cmp::Reverse(fold.range.end)));
        folds
    }
}

fn label(element: Node<'_>) -> String {
    let marked = |mark: char, attribute: &str| {
        let value = element.attribute(attribute).filter(|it| !element.document.reads_as_code(it));
        let words = value.unwrap_or_default().split_ascii_whitespace();
        String::from_iter(words.flat_map(|word| [mark].into_iter().chain(word.chars())).take(SHOWN))
    };
    format!("{}{}{}", element.name().unwrap_or_default(), marked('#', "id"), marked('.', "class"))
}

fn heading(element: Node<'_>) -> Option<String> {
    element.kind().filter(|&kind| kind == Kind::Heading)?;
    let nodes =
        element.descendants().take(SEARCHED).filter(|it| it.node_type() != NodeType::Comment);
    let text =
        String::from_iter(nodes.filter_map(Node::value).flat_map(str::chars).take(8 * SHOWN));
    Some(format!("{:.SHOWN$}", Vec::from_iter(text.split_whitespace()).join(" ")))
}
