//! Goes along an axis from one node (section 2.2).
//!
//! Searches from many nodes run into each other's tracks: every row under a heading looks back
//! over the rows before it. So a long search leaves marks that say how it ended.

use super::marks::mark;
use super::memory::Course;
use super::names::Names;
use super::{Evaluator, Focus};
use crate::query::xpath::item::{Item, is_declaration};
use crate::query::xpath::syntax::expr::{Axis, NodeTest, Step};
use crate::tree::{Edge, Node};

/// A search leaves one mark in so many moves.
const MARK_SPACING: usize = 32;

impl<'a> Evaluator<'a> {
    /// Shows `stop` each item that passes the step's test and conditions, in the axis's own order,
    /// until it says to stop. Gives the item at which it did.
    #[inline]
    pub(super) fn search(
        &self,
        step: &Step,
        from: Item<'a>,
        mut stop: impl FnMut(Item<'a>) -> bool,
    ) -> Option<Item<'a>> {
        match step.axis {
            Axis::Attribute if !self.spend(from.attribute_count()) => None,
            Axis::Attribute => from.as_node()?.attributes().zip(0..).find_map(|(own, place)| {
                let is_named = self.names.attribute_passes(own, &step.test) && !is_declaration(own);
                is_named
                    .then(|| from.attribute_at(place))
                    .filter(|&item| self.meets_conditions(item, step) && stop(item))
            }),
            Axis::Child if !self.spend(1) => None,
            Axis::Child => {
                let first = self.first_child(from.as_node()?)?;
                if self.is_repeating() {
                    return self.search_children_again(step, first, &mut stop);
                }
                let mut children = std::iter::once(first).chain(first.next_siblings());
                children.find(|&node| self.passes(node, step) && stop(node.into())).map(Item::from)
            }
            _ => self.search_far(step, from, &mut stop),
        }
    }

    /// Each of many rows may search its parent's children, as in `../title`.
    fn search_children_again(
        &self,
        step: &Step,
        first: Node<'a>,
        stop: &mut dyn FnMut(Item<'a>) -> bool,
    ) -> Option<Item<'a>> {
        let stop = &mut |node: Node<'a>| stop(node.into());
        let found = Some(first).filter(|&node| self.passes(node, step) && stop(node));
        found.or_else(|| self.follow(step, Course::Right, Edge::Enter(first), stop)).map(Item::from)
    }

    fn search_far(
        &self,
        step: &Step,
        from: Item<'a>,
        stop: &mut dyn FnMut(Item<'a>) -> bool,
    ) -> Option<Item<'a>> {
        if !self.spend(1) {
            return None;
        }
        let has_self =
            matches!(step.axis, Axis::Itself | Axis::AncestorOrSelf | Axis::DescendantOrSelf);
        if has_self && self.item_passes(from, step) && stop(from) {
            return Some(from);
        }
        if step.axis == Axis::Namespace {
            // Each namespace that is found gathers all the declarations again for its text.
            let line = std::iter::once(from.node()).chain(from.node().ancestors());
            let cost: usize = line.map(|node| 1 + Item::from(node).attribute_count()).sum();
            let named =
                from.namespaces().filter(|(_, prefix)| Names::namespace_passes(prefix, &step.test));
            let mut items = named.map(|(item, _)| item);
            return items
                .find(|&item| self.spend(cost) && self.meets_conditions(item, step) && stop(item));
        }
        let stop = &mut |node: Node<'a>| stop(node.into());
        let found = match step.axis {
            Axis::Parent => from.parent().filter(|&node| self.passes(node, step) && stop(node)),
            Axis::Descendant | Axis::DescendantOrSelf => {
                let (top, mut shown) = (from.as_node()?, None);
                if self.is_repeating() {
                    shown = Some(self.first_below(step, top)?);
                }
                shown.filter(|&first| stop(first)).or_else(|| {
                    let mut rest = self.descendants(top).filter(|&node| Some(node) != shown);
                    rest.find(|&node| self.passes(node, step) && stop(node))
                })
            }
            Axis::Ancestor | Axis::AncestorOrSelf => {
                let parent = from.parent()?;
                let nearest = Some(parent).filter(|&node| self.passes(node, step) && stop(node));
                nearest.or_else(|| self.follow(step, Course::Up, Edge::Enter(parent), stop))
            }
            Axis::FollowingSibling => {
                self.follow(step, Course::Right, Edge::Enter(from.as_node()?), stop)
            }
            Axis::PrecedingSibling => {
                self.follow(step, Course::Left, Edge::Enter(from.as_node()?), stop)
            }
            // An element's children follow its attributes.
            Axis::Following => {
                let start = from.as_node().map_or(Edge::Enter(from.node()), Edge::Leave);
                self.follow(step, Course::Onward, start, stop)
            }
            Axis::Preceding => self.search_preceding(step, from.node(), stop),
            Axis::Itself | Axis::Attribute | Axis::Child | Axis::Namespace => None,
        };
        found.map(Item::from)
    }

    /// The first node under `top` that passes the step. The answer for each large element on the way
    /// is marked, so nested elements that all ask, as in `//div[.//b]`, share one search.
    fn first_below(&self, step: &Step, top: Node<'a>) -> Option<Node<'a>> {
        let (marks, mut walk, mut open) = (self.marks(step), top.walk(), Vec::new());
        let place = |node| mark(step, Course::Down, Edge::Enter(node));
        let leave_mark = |(node, entered): (Node<'a>, u64), found: Option<Node<'a>>| {
            if self.work.spent() - entered >= MARK_SPACING as u64 {
                self.leave_marks(step, [place(node)], found);
            }
        };
        let found = loop {
            match walk.next()? {
                Edge::Enter(node) if node != top && self.passes(node, step) => break node,
                Edge::Enter(node) => {
                    let first = self.first_child(node);
                    let known =
                        first.map_or(Some(None), |_| marks.borrow().get(&place(node)).copied());
                    match known {
                        Some(Some(id)) => break Node { id, ..top },
                        Some(None) => walk.skip_children(),
                        None => {}
                    }
                    open.push((node, self.work.spent()));
                }
                Edge::Leave(_) => leave_mark(open.pop()?, None),
            }
        };
        open.into_iter().for_each(|each| leave_mark(each, Some(found)));
        Some(found)
    }

    /// The last match to end before `from` holds the nearest ones, and precedes them. The rest
    /// precede that match in turn.
    fn search_preceding(
        &self,
        step: &Step,
        mut from: Node<'a>,
        stop: &mut impl FnMut(Node<'a>) -> bool,
    ) -> Option<Node<'a>> {
        loop {
            from = self.seek(step, Course::BackToEnds, Edge::Enter(from))?;
            let mut is_stopped = false;
            let last = self.follow(step, Course::Backward, Edge::Leave(from), &mut |node| {
                is_stopped = stop(node);
                is_stopped || node == from
            });
            if is_stopped {
                return last;
            }
        }
    }

    fn follow(
        &self,
        step: &Step,
        course: Course,
        mut from: Edge<'a>,
        stop: &mut impl FnMut(Node<'a>) -> bool,
    ) -> Option<Node<'a>> {
        loop {
            let node = self.seek(step, course, from)?;
            if stop(node) {
                return Some(node);
            }
            from = Edge::Enter(node);
        }
    }

    /// The first node after `from` on a course that passes the step.
    fn seek(&self, step: &Step, course: Course, from: Edge<'a>) -> Option<Node<'a>> {
        let (known, mut at, mut moves, mut marks) = (self.marks(step), from, 0, Vec::new());
        let found = loop {
            let Some(edge) = self.advance(course, at).filter(|_| self.spend(1)) else { break None };
            match (edge, course == Course::BackToEnds) {
                (Edge::Enter(node), false) | (Edge::Leave(node), true)
                    if self.passes(node, step) =>
                {
                    break Some(node);
                }
                _ => (at, moves) = (edge, moves + 1),
            }
            let mark = mark(step, course, edge);
            if let Some(&known) = known.borrow().get(&mark) {
                break known.map(|id| Node { document: self.document, id });
            }
            if moves % MARK_SPACING == 0 {
                marks.push(mark);
            }
        };
        if !marks.is_empty() {
            self.leave_marks(step, marks, found);
        }
        found
    }

    #[inline]
    fn advance(&self, course: Course, edge: Edge<'a>) -> Option<Edge<'a>> {
        use Edge::{Enter, Leave};

        match (course, edge) {
            (Course::Up, Enter(node) | Leave(node)) => node.parent().map(Enter),
            (Course::Right, Enter(node) | Leave(node)) => node.next_sibling().map(Enter),
            (Course::Left, Enter(node) | Leave(node)) => node.previous_sibling().map(Enter),
            (Course::Onward, Enter(node)) => {
                Some(self.first_child(node).map_or(Leave(node), Enter))
            }
            (Course::Onward, Leave(node)) => {
                node.next_sibling().map(Enter).or_else(|| node.parent().map(Leave))
            }
            (_, Leave(node)) => {
                Some(self.first_child(node).and(node.last_child()).map_or(Enter(node), Leave))
            }
            (_, Enter(node)) => {
                node.previous_sibling().map(Leave).or_else(|| node.parent().map(Enter))
            }
        }
    }

    #[inline]
    fn first_child(&self, node: Node<'a>) -> Option<Node<'a>> {
        if Some(node.id) == self.memory.open_template {
            node.first_child()
        } else {
            node.live_children().next()
        }
    }

    #[inline]
    pub(super) fn descendants(&self, top: Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
        top.live_descendants().take(if self.first_child(top).is_some() { usize::MAX } else { 0 })
    }

    #[inline]
    pub(super) fn passes(&self, node: Node<'a>, step: &Step) -> bool {
        self.spend(1)
            && self.names.node_passes(node, &step.test)
            && self.meets_conditions(node.into(), step)
    }

    /// On an axis that includes the context, which may be an attribute or a namespace.
    pub(super) fn item_passes(&self, item: Item<'a>, step: &Step) -> bool {
        match item.as_node() {
            Some(node) => self.passes(node, step),
            None => matches!(step.test, NodeTest::Node) && self.meets_conditions(item, step),
        }
    }

    #[inline]
    pub(super) fn meets_conditions(&self, item: Item<'a>, step: &Step) -> bool {
        step.conditions.iter().all(|condition| self.boolean(condition, Focus::on(item)))
    }
}
