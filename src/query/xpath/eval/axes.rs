//! Goes along an axis from one node (section 2.2).
//!
//! Searches from many nodes run into each other's tracks: every row under a heading looks back
//! over the rows before it. So a long search leaves marks that say how it ended.

use super::names::Names;
use super::{Evaluator, Focus, address};
use crate::query::xpath::item::{Item, is_declaration};
use crate::query::xpath::syntax::expr::{Axis, NodeTest, Step};
use crate::tree::arena::Id;
use crate::tree::{Edge, Node};

/// A search leaves one mark in so many moves.
const MARK_SPACING: usize = 32;

/// A way through the tree in which the next move depends only on where one is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Course {
    Up,
    Right,
    Left,
    /// To the later start tags.
    Onward,
    /// To the earlier start tags.
    Backward,
    /// To the earlier end tags. It passes no ancestor of the place where it began.
    BackToEnds,
}

/// A place on a course, for one step of the program.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Mark {
    step: usize,
    course: Course,
    node: Id,
    is_end: bool,
}

impl Mark {
    fn new(step: &Step, course: Course, edge: Edge<'_>) -> Mark {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        Mark { step: address(step), course, node: node.id, is_end: matches!(edge, Edge::Leave(_)) }
    }
}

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
            Axis::Attribute => from.as_node()?.attributes().zip(0..).find_map(|(own, place)| {
                let is_named = self.names.attribute_passes(own, &step.test) && !is_declaration(own);
                is_named
                    .then(|| from.attribute_at(place))
                    .filter(|&item| self.meets_conditions(item, step) && stop(item))
            }),
            Axis::Child => {
                let first = self.first_child(from.as_node()?)?;
                let mut children = std::iter::once(first).chain(first.next_siblings());
                children.find(|&node| self.passes(node, step) && stop(node.into())).map(Item::from)
            }
            _ => self.search_far(step, from, &mut stop),
        }
    }

    fn search_far(
        &self,
        step: &Step,
        from: Item<'a>,
        stop: &mut dyn FnMut(Item<'a>) -> bool,
    ) -> Option<Item<'a>> {
        let has_self =
            matches!(step.axis, Axis::Itself | Axis::AncestorOrSelf | Axis::DescendantOrSelf);
        if has_self && self.item_passes(from, step) && stop(from) {
            return Some(from);
        }
        if step.axis == Axis::Namespace {
            let named =
                from.namespaces().filter(|(_, prefix)| Names::namespace_passes(prefix, &step.test));
            let mut items = named.map(|(item, _)| item);
            return items.find(|&item| self.meets_conditions(item, step) && stop(item));
        }
        let stop = &mut |node: Node<'a>| stop(node.into());
        let found = match step.axis {
            Axis::Parent => from.parent().filter(|&node| self.passes(node, step) && stop(node)),
            Axis::Descendant | Axis::DescendantOrSelf => self
                .descendants(from.as_node()?)
                .find(|&node| self.passes(node, step) && stop(node)),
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
        let (mut at, mut moves, mut marks) = (from, 0, Vec::new());
        let found = loop {
            let Some(edge) = self.advance(course, at) else { break None };
            match (edge, course == Course::BackToEnds) {
                (Edge::Enter(node), false) | (Edge::Leave(node), true)
                    if self.passes(node, step) =>
                {
                    break Some(node);
                }
                _ => (at, moves) = (edge, moves + 1),
            }
            let mark = Mark::new(step, course, edge);
            if let Some(&known) = self.memory.searches.borrow().get(&mark) {
                break known;
            }
            if moves % MARK_SPACING == 0 {
                marks.push(mark);
            }
        };
        self.memory.searches.borrow_mut().extend(marks.into_iter().map(|mark| (mark, found)));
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
        if Some(node) == self.open_template {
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
        self.names.node_passes(node, &step.test) && self.meets_conditions(node.into(), step)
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
