//! Finds the TeX that a page leaves in its text, between delimiters, for a script to render.

use std::ops::Range;
use std::sync::OnceLock;

use super::conventions::{DISPLAY_PARTS, FORMULA_PARTS, RENDERER_PARTS, class};
use super::tex::{DELIMITERS, LONGEST_FORMULA, Tex, find_unescaped, is_prose};
use crate::dtd::Kind;
use crate::tree::{Node, NodeType};

/// How many nodes at each end of a page are searched for a renderer. Each edit repeats the search.
const NODES_AT_AN_END: usize = 2048;
/// The search of one text ends after this many delimiters with no partner.
const MOST_MISSES: usize = 64;
/// How many breaks and texts one formula may run through.
const MOST_NODES_IN_FORMULA: usize = 64;

/// The formulas in the text of a node, each with its place. Delimiters count only where something
/// says that they are rendered: the class of an element around them, or a script of the page.
pub(crate) fn in_text<'t>(text: &'t str, node: Node<'_>) -> Vec<(Range<usize>, Tex<'t>)> {
    let names_formula = |holder: Node<'_>| {
        FORMULA_PARTS.is_in(class(holder))
            || holder.name().is_some_and(|it| FORMULA_PARTS.is_in(it))
    };
    let holder = node.ancestors().take(2).find(|&holder| names_formula(holder));
    let mut found = Vec::new();
    if holder.is_some() || (text.contains(['\\', '$']) && has_renderer(node)) {
        let (mut from, mut misses) = (0, 0);
        while misses < MOST_MISSES
            && let Some(at) = text[from..].find(['\\', '$']).map(|at| from + at)
        {
            let rest = &text[at..text.floor_char_boundary(at + LONGEST_FORMULA)];
            let Some(length) = delimited(rest) else {
                let is_escape = rest.starts_with("\\$") || rest.starts_with("\\\\");
                (from, misses) = (at + 1 + usize::from(is_escape), misses + 1);
                continue;
            };
            from = at + length;
            found.push((at..from, Tex::new(&rest[..length], rest.starts_with("\\begin"))));
        }
    }
    // Such an element may also hold its TeX with no delimiters.
    let is_whole = |holder: &Node<'_>| {
        holder.only_content() == Some(node) && holder.kind() == Some(Kind::Composite)
    };
    if let Some(holder) = holder.filter(is_whole)
        && found.is_empty()
        && text.contains(['\\', '^', '_'])
        && !is_prose(text)
    {
        let is_displayed = !holder.is_htext() || DISPLAY_PARTS.is_in(class(holder));
        found.push((0..text.len(), Tex::new(text, is_displayed)));
    }
    found
}

/// A displayed formula that starts in this text, which ends a node, and has breaks for line ends, as
/// editors write it. With it come its start, its last node, and how much of that node it takes.
pub(crate) fn across_breaks<'a>(
    text: &str,
    node: Node<'a>,
) -> Option<(usize, Tex<'a>, Node<'a>, usize)> {
    let is_break = |node: Node<'_>| node.kind() == Some(Kind::Break);
    node.next_sibling().filter(|&next| is_break(next))?;
    let start = ["$$", "\\[", "\\begin{"].iter().filter_map(|open| text.find(open)).min()?;
    let (mut joined, mut pieces) = (text[start..].to_owned(), Vec::new());
    for next in node.next_siblings().take(MOST_NODES_IN_FORMULA) {
        match next.value().filter(|_| next.node_type() == NodeType::Text) {
            _ if joined.len() > LONGEST_FORMULA => break,
            Some(more) => {
                pieces.push((joined.len(), next));
                joined.push_str(more);
            }
            None if is_break(next) => joined.push('\n'),
            None => break,
        }
    }
    let (place, tex) = in_text(&joined, node).into_iter().next().filter(|it| it.0.start == 0)?;
    let &(offset, last) = pieces.iter().rfind(|(offset, _)| *offset < place.end)?;
    let tex = Tex { source: tex.source.into_owned().into(), ..tex };
    Some((start, tex, last, place.end - offset))
}

/// The length of the formula that the text starts with, delimiters included.
fn delimited(text: &str) -> Option<usize> {
    if let Some((name, _)) = text.strip_prefix("\\begin{").and_then(|rest| rest.split_once('}')) {
        let end = format!("\\end{{{name}}}");
        return Some(text.find(&end)? + end.len());
    }
    let &(open, close, _) = DELIMITERS.iter().find(|(open, ..)| text.starts_with(open))?;
    let rest = &text[open.len()..];
    let (inner, after) = rest.split_at(find_unescaped(rest, close)?);
    // Two prices in a sentence are no formula: "$5 or $6", "5$ or 6$", "$5-$6".
    let is_money = open == "$"
        && (inner.starts_with(char::is_whitespace)
            || inner.ends_with(char::is_whitespace)
            || after[1..].starts_with(|next: char| next.is_ascii_digit())
            || is_prose(inner));
    (!is_money && !inner.trim().is_empty()).then_some(open.len() + inner.len() + close.len())
}

#[derive(Default)]
struct HasRenderer(OnceLock<bool>);

fn has_renderer(node: Node<'_>) -> bool {
    let root = node.document.root();
    let loads_renderer = |node: Node<'_>| {
        let text =
            || node.first_child().and_then(Node::value).filter(|it| it.len() <= LONGEST_FORMULA);
        node.kind() == Some(Kind::Script)
            && node.url().or_else(text).is_some_and(|it| RENDERER_PARTS.is_in(it))
    };
    *node.document.memo::<HasRenderer>().0.get_or_init(|| {
        let backwards = std::iter::successors(Some(root), |&node| {
            let mut around = std::iter::once(node).chain(node.ancestors());
            node.last_child().or_else(|| around.find_map(Node::previous_sibling))
        });
        let first = root.descendants().take(NODES_AT_AN_END);
        first.chain(backwards.take(NODES_AT_AN_END)).any(loads_renderer)
    })
}
