//! From the chosen blocks back to nodes, and to a document that holds nothing else.

use super::content::Tally;
use super::hints::{Hint, HintSet};
use super::page::{Page, Part};
use crate::{Document, Error, Kind, Node, NodeId, Writer};

/// An image or another thing without text is left out, wherever it stands, if it has one of these.
const DECORATION: HintSet = HintSet::of(&[
    Hint::Navigation,
    Hint::Sharing,
    Hint::Promotion,
    Hint::Dialog,
    Hint::Controls,
    Hint::About,
    Hint::Author,
    Hint::Related,
    Hint::Aside,
    Hint::Reviews,
]);

#[derive(Clone, Debug)]
pub struct Excerpt<'a> {
    /// The largest nodes that are content throughout.
    pub nodes: Vec<Node<'a>>,
    /// The element that holds them all.
    top: Node<'a>,
    removed: Vec<NodeId>,
    /// Scripts and their like, which only the HTML writer would write.
    unseen: Vec<Node<'a>>,
    /// Elements that lose what they hold but stay, since they part two runs of text.
    emptied: Vec<Node<'a>>,
}

impl<'a> Excerpt<'a> {
    pub fn of(page: &Page<'a>, chosen: &[bool]) -> Excerpt<'a> {
        let (root, (nodes, removed, unseen, emptied)) = (page.parts[0].node, Default::default());
        let mut excerpt = Excerpt { nodes, top: root, removed, unseen, emptied };
        let Some(top) = top(page, chosen) else {
            return Excerpt { emptied: vec![root], ..excerpt };
        };
        let tally = Tally::of(chosen.iter().map(|&is_chosen| u8::from(is_chosen)));
        let is_chosen = |block: usize| chosen.get(block) == Some(&true);
        // Where the last node that is content throughout ends.
        let (mut index, mut whole_until) = (top, top);
        while index < page.parts[top].end {
            let part = &page.parts[index];
            let count = tally.sum(&part.blocks) as usize;
            let (is_within_whole, start) = (index < whole_until, part.blocks.start);
            let stays = if part.blocks.is_empty() {
                let follows = start > 0 && is_chosen(start - 1);
                let is_amid = (is_chosen(start) && (part.is_inline || follows))
                    || (follows && part.hints.has(Hint::Formula));
                let is_in_figure = is_figure(page, &page.parts[part.parent], chosen);
                (is_within_whole || is_amid || is_in_figure || is_cell(part))
                    && !is_decoration(part)
            } else {
                count > 0 || is_figure(page, part, chosen)
            };
            if !stays {
                excerpt.leave_out(page, part);
                index = part.end;
                continue;
            }
            let is_whole = if part.blocks.is_empty() {
                part.kind == Some(Kind::Image)
            } else {
                count == part.blocks.len()
            };
            if is_whole && !is_within_whole {
                excerpt.nodes.push(part.node);
                whole_until = part.end;
            }
            index += 1;
        }
        excerpt.removed.extend(page.unwanted.iter().map(|node| node.id()));
        Excerpt { top: page.parts[top].node, unseen: page.unseen.clone(), ..excerpt }
    }

    fn leave_out(&mut self, page: &Page<'a>, part: &Part<'a>) {
        let is_before_text = page
            .parts
            .get(part.end)
            .is_some_and(|next| next.parent == part.parent && next.is_inline);
        if is_cell(part) || (!part.is_inline && is_before_text) {
            self.emptied.push(part.node);
        } else {
            self.removed.push(part.node.id());
        }
    }

    /// What a writer is to leave out of `top`.
    fn left_out(&self) -> impl Iterator<Item = NodeId> {
        let contents = self.emptied.iter().flat_map(|node| node.children()).map(Node::id);
        self.removed.iter().copied().chain(contents)
    }

    /// The node to give a writer, with the writer told what to leave out of it.
    pub fn prepare(&self, writer: Writer) -> (Node<'a>, Writer) {
        (self.top, writer.leave_out(self.left_out()))
    }

    /// The content as a writer of text or Markdown gives it, without the last line end.
    pub fn render(&self, writer: Writer) -> Result<String, Error> {
        let (top, writer) = self.prepare(writer);
        let mut text = writer.render(top)?;
        text.truncate(text.trim_end_matches('\n').len());
        Ok(text)
    }

    /// The HTML writer leaves nothing out, so this cuts the content from a copy of the document. It
    /// also returns the node that holds the content.
    pub fn cut(&self) -> (Document, NodeId) {
        let mut copy = self.top.document().clone();
        let unseen = self.unseen.iter().map(|node| node.id());
        // Only a root cannot be removed, and none is listed.
        self.left_out().chain(unseen).for_each(|node| _ = copy.remove(node));
        (copy, self.top.id())
    }
}

/// The smallest block element around the chosen blocks that means something by itself, as a row does not.
fn top(page: &Page<'_>, chosen: &[bool]) -> Option<usize> {
    let first = chosen.iter().position(|&is_chosen| is_chosen)?;
    let last = chosen.iter().rposition(|&is_chosen| is_chosen)?;
    let mut index = page.blocks[first].container;
    loop {
        let (part, parent) = (&page.parts[index], &page.parts[page.parts[index].parent]);
        let is_dependent =
            part.is_inline || part.kind == Some(Kind::Row) || parent.kind == Some(Kind::Table);
        if index == 0 || (part.blocks.contains(&last) && !is_dependent) {
            return Some(index);
        }
        index = part.parent;
    }
}

fn is_cell(part: &Part<'_>) -> bool {
    matches!(part.kind, Some(Kind::Cell | Kind::HeaderCell))
}

fn is_decoration(part: &Part<'_>) -> bool {
    !is_cell(part)
        && (part.hints.meets(DECORATION) || matches!(part.kind, Some(Kind::Field | Kind::Form)))
}

/// Whether it stands amid the content and holds an image with its caption, which may be left out.
fn is_figure(page: &Page<'_>, part: &Part<'_>, chosen: &[bool]) -> bool {
    let blocks = &part.blocks;
    (1..=2).contains(&blocks.len())
        && part.kind.is_some()
        && chosen.get(blocks.end) == Some(&true)
        && page.blocks[blocks.start].images > 0
        && page
            .lineage(page.blocks[blocks.start].holder)
            .take(3)
            .any(|part| part.hints.has(Hint::Caption))
        && part.kind != Some(Kind::Caption)
}
