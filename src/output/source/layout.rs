//! Finds the place in the source for each node that an edit has put among the others.

use super::given::Reliance;
use super::original::Original;
use super::{Draft, Patch};
use crate::base::error::Result;
use crate::tree::arena::{Id, NONE, NodeData, ROOT};
use crate::tree::record::Anchor;
use crate::tree::{Edge, Node};

/// A walk over the tree as it is now.
struct Layout<'a, 'p> {
    draft: &'a Draft<'a>,
    patches: &'p mut Vec<Patch>,
    /// The last step of a node that stays where it was.
    previous: Edge<'a>,
    /// Where the last new text since then went.
    cursor: Option<usize>,
    /// New text that goes before the next thing that is written.
    waiting: String,
}

impl<'a> Draft<'a> {
    /// Says, by id, which of the parser's nodes stay where they were.
    pub(super) fn lay_out(&'a self, patches: &mut Vec<Patch>) -> Result<Vec<bool>> {
        let (original, root) = (self.original, self.original.document.root());
        let mut stays = vec![false; original.arena.len()];
        let (previous, waiting) = (Edge::Enter(root), String::new());
        let mut layout = Layout { draft: self, patches, previous, cursor: None, waiting };
        // Most of the parser's nodes have not moved, and need no look-up in the maps below.
        let mut is_unmoved = vec![true; original.arena.len()];
        for &id in original.record.arrivals.keys().filter(|&&id| original.has(id)) {
            is_unmoved[id as usize] = false;
        }
        let (is_touched, mut walk) = (touched(original), root.walk());
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) if is_unmoved.get(node.id as usize) == Some(&true) => {
                    stays[node.id as usize] = true;
                    layout.enter(node)?;
                    if !is_touched[node.id as usize] && layout.waiting.is_empty() {
                        node.descendants().for_each(|inner| stays[inner.id as usize] = true);
                        walk.skip_children();
                    }
                }
                Edge::Enter(node) if self.given.spelled.contains(&node.id) => {}
                Edge::Enter(node)
                    if let Some((at, text)) =
                        self.lines.and_then(|it| it.inserted.get(&node.id)) =>
                {
                    layout.patches.push(Patch::new(*at..*at, self.escapes.verbatim(text)));
                }
                Edge::Enter(node) if let Some(&anchor) = original.record.arrivals.get(&node.id) => {
                    let given = self.given.markup.get(&node.id).map(|it| self.escapes.verbatim(it));
                    layout.insert(given.map_or_else(|| self.spell(node), Ok)?, anchor);
                    walk.skip_children();
                }
                Edge::Enter(_) => {}
                Edge::Leave(node) if stays.get(node.id as usize) == Some(&true) => {
                    layout.leave(node)
                }
                Edge::Leave(_) => {}
            }
        }
        Ok(stays)
    }
}

/// By id: whether an edit has placed, renamed or relinked a node, or any node inside it.
fn touched(original: &Original<'_>) -> Vec<bool> {
    let arena = &original.document.arena;
    let links = |node: &NodeData| (node.parent, node.first_child, node.next, node.label);
    let is_relinked = |&id: &Id| links(&original.arena[id]) != links(&arena[id]);
    let relinked = (0..original.arena.len() as Id).filter(is_relinked);
    let mut is_touched = vec![false; arena.len()];
    for mut id in relinked.chain(original.record.arrivals.keys().copied()) {
        while let Some(is_marked @ false) = is_touched.get_mut(id as usize) {
            (*is_marked, id) = (true, arena[id].parent);
        }
    }
    is_touched
}

impl<'a> Layout<'a, '_> {
    fn insert(&mut self, text: String, anchor: Anchor) {
        let original = self.draft.original;
        let place = match anchor {
            _ if !self.waiting.is_empty() => None,
            Anchor::Next => None,
            Anchor::InPlaceOf(old) if let Some(old) = original.range(old) => Some(old.start),
            _ => self.cursor.or_else(|| {
                let (place, reliance) = match self.previous {
                    Edge::Enter(node) => {
                        (original.content_start(node.id), Reliance::StartTag(node.id))
                    }
                    Edge::Leave(node) => (original.end(node.id), Reliance::End(node.id)),
                };
                place.inspect(|_| self.draft.rely_on(reliance))
            }),
        };
        self.waiting += &text;
        self.flush_at(|| place);
        self.cursor = place;
    }

    #[inline]
    fn flush_at(&mut self, place: impl FnOnce() -> Option<usize>) {
        if !self.waiting.is_empty()
            && let Some(at) = place()
        {
            self.patches.push(Patch::new(at..at, std::mem::take(&mut self.waiting)));
        }
    }

    #[inline]
    fn enter(&mut self, node: Node<'a>) -> Result<()> {
        let original = self.draft.original;
        self.flush_at(|| Some(original.range(node.id)?.start));
        if original.is_read_otherwise(node) {
            self.patches.push(self.draft.patch_leaf(node)?);
        }
        (self.previous, self.cursor) = (Edge::Enter(node), None);
        Ok(())
    }

    #[inline]
    fn leave(&mut self, node: Node<'a>) {
        let (draft, original) = (self.draft, self.draft.original);
        if node.is_element() || node.id == ROOT {
            self.flush_at(|| {
                draft.rely_on(Reliance::End(node.id));
                original.end_tag(node.id).map(|tag| tag.start).or(original.end(node.id))
            });
        }
        let was_empty = original.arena[node.id].first_child == NONE;
        if was_empty
            && node.first_child().is_some()
            && let Some(close) = original.self_closing(node.id)
        {
            self.patches.push(Patch::new(close.clone(), ">"));
            self.patches.push(Patch::new(close.end..close.end, draft.new_end_tag(node)));
        } else if draft.adds_end_tags
            && self.has_lost_its_end(node)
            && let Some(end) = original.end(node.id)
        {
            draft.rely_on(Reliance::EndTag(node.id));
            self.patches.push(Patch::new(end..end, draft.new_end_tag(node)));
        }
        (self.previous, self.cursor) = (Edge::Leave(node), None);
    }

    /// Whether an element lacks its end tag, and what closed it may do so no longer.
    fn has_lost_its_end(&self, element: Node<'_>) -> bool {
        let (original, id) = (self.draft.original, element.id);
        let (old, new) = (&original.arena[id], element.data());
        let is_renamed = |id| {
            original.arena.get(id).is_some_and(|old| old.label != element.document.arena[id].label)
        };
        (is_renamed(id)
            || is_renamed(old.next)
            || is_renamed(old.parent)
            || (old.next, old.parent) != (new.next, new.parent))
            && original.start_tag(id).is_some()
            && original.end_tag(id).is_none()
            && (is_renamed(id) && original.is_html() || original.self_closing(id).is_none())
    }
}
