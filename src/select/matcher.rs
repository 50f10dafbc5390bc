//! Runs a [`Test`] on the elements of one tree.
//!
//! What a search along an axis learns about an element is remembered, so each part of a selector
//! looks at each element a fixed number of times. Recursion follows the selector, never the tree.

use std::collections::HashMap;
use std::iter::successors;

use memchr::memmem::FinderRev;
use rustc_hash::FxHashMap;
use selectors::attr::{AttrSelectorOperator, CaseSensitivity};

use super::simple::Conventions;
use super::test::{Axis, Siblings, Test};
use crate::tree::arena::Id;
use crate::tree::{Edge, Node, NodeType};

/// One part of a selector, by its address, and one element.
type Key = (usize, Id);

fn key(test: &Test, node: Node<'_>) -> Key {
    (std::ptr::from_ref(test).addr(), node.id)
}

pub(super) struct Matcher<'a> {
    scope: Node<'a>,
    conventions: Conventions,
    answers: FxHashMap<Key, bool>,
    /// Zero for an element that does not count.
    places: FxHashMap<Key, i32>,
}

impl<'a> Matcher<'a> {
    pub fn new(scope: Node<'a>) -> Matcher<'a> {
        let conventions = Conventions::of(scope.document());
        Matcher { scope, conventions, answers: FxHashMap::default(), places: FxHashMap::default() }
    }

    #[inline]
    pub fn passes(&mut self, element: Node<'a>, test: &Test) -> bool {
        match test {
            Test::Simple(simple) => self.conventions.passes(element, simple),
            Test::All(tests) => tests.iter().all(|test| self.passes(element, test)),
            Test::Any(tests) => tests.iter().any(|test| self.passes(element, test)),
            Test::Not(test) => !self.passes(element, test),
            Test::Related(axis, inner) => self.has_related(element, test, *axis, inner),
            Test::Nth { place, from_end, among } => {
                let own = self.place(element, test, *from_end, among);
                own != 0 && place.matches_index(own)
            }
            Test::Contains(text) => text.is_empty() || self.contains(element, test, text),
            Test::Language(tag) => self.is_in_language(element, test, tag),
            Test::Scope if self.scope.is_element() => element == self.scope,
            Test::Scope => element.parent() == Some(self.scope),
        }
    }

    fn has_related(&mut self, element: Node<'a>, test: &Test, axis: Axis, inner: &Test) -> bool {
        let mut search = |first, step| {
            self.search(first, step, test, |matcher, node| {
                matcher.passes(node, inner).then_some(true)
            })
        };
        match axis {
            Axis::Ancestor => search(parent(element), parent),
            Axis::Earlier => search(previous(element), previous),
            Axis::Later => search(next(element), next),
            // Many children ask about one parent, so this too is remembered.
            Axis::Parent => search(parent(element), |_| None),
            Axis::Previous => previous(element).is_some_and(|node| self.passes(node, inner)),
            Axis::Next => next(element).is_some_and(|node| self.passes(node, inner)),
            Axis::Child => children(element).any(|child| self.passes(child, inner)),
            Axis::Descendant => children(element).any(|child| self.search_down(child, test, inner)),
        }
    }

    /// Steps from `first` until `decide` has an answer, which then holds for each element passed.
    fn search(
        &mut self,
        first: Option<Node<'a>>,
        step: fn(Node<'a>) -> Option<Node<'a>>,
        test: &Test,
        decide: impl Fn(&mut Self, Node<'a>) -> Option<bool>,
    ) -> bool {
        let path = successors(first, |&node| step(node));
        let (mut answer, mut passed) = (None, 0);
        for node in path.clone() {
            answer = self.answers.get(&key(test, node)).copied().or_else(|| {
                passed += 1;
                decide(self, node)
            });
            if answer.is_some() {
                break;
            }
        }
        let answer = answer == Some(true);
        self.answers.extend(path.take(passed).map(|node| (key(test, node), answer)));
        answer
    }

    /// Whether `top` or an element under it passes `inner`.
    fn search_down(&mut self, top: Node<'a>, test: &Test, inner: &Test) -> bool {
        let mut walk = top.walk();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) if node.is_element() => {
                    let known = self.answers.get(&key(test, node)).copied();
                    if known.unwrap_or_else(|| self.passes(node, inner)) {
                        let path = successors(Some(node), |&at| at.parent().filter(|_| at != top));
                        self.answers.extend(path.map(|node| (key(test, node), true)));
                        return true;
                    }
                    if known.is_some() || node.is_template() {
                        walk.skip_children();
                    }
                }
                Edge::Leave(node) if node.is_element() => {
                    self.answers.insert(key(test, node), false);
                }
                _ => {}
            }
        }
        false
    }

    /// The first element to ask has all its siblings numbered.
    fn place(&mut self, element: Node<'a>, test: &Test, from_end: bool, among: &Siblings) -> i32 {
        if let Some(&place) = self.places.get(&key(test, element)) {
            return place;
        }
        let (first, step): (_, fn(_) -> _) = match (element.parent(), from_end) {
            (None, _) => (Some(element), next),
            (Some(parent), false) => (parent.first_child(), next),
            (Some(parent), true) => (parent.last_child(), previous),
        };
        let (mut count, mut counts_by_type) = (0, HashMap::new());
        for sibling in successors(first, |&node| step(node)).filter(|node| node.is_element()) {
            let count = match among {
                Siblings::OfItsType => {
                    counts_by_type.entry((sibling.namespace(), sibling.local_name())).or_default()
                }
                Siblings::Passing(inner) if self.passes(sibling, inner) => &mut count,
                Siblings::Passing(_) => &mut -1,
            };
            *count = i32::saturating_add(*count, 1);
            self.places.insert(key(test, sibling), *count);
        }
        self.places[&key(test, element)]
    }

    fn is_in_language(&mut self, element: Node<'a>, test: &Test, tag: &str) -> bool {
        self.search(Some(element), Node::parent, test, |matcher, node| {
            let own = match node.node_type() {
                NodeType::Document => matcher.conventions.default_language(node.document()),
                _ => matcher.conventions.language(node),
            };
            let case = CaseSensitivity::AsciiCaseInsensitive;
            Some(AttrSelectorOperator::DashMatch.eval_str(own?, tag, case))
        })
    }

    /// The scope is read once for all its elements, and the whole tree only if one outside asks.
    fn contains(&mut self, element: Node<'a>, test: &Test, needle: &str) -> bool {
        if !self.answers.contains_key(&key(test, self.scope)) {
            self.find_text(self.scope, test, needle);
        }
        if !self.answers.contains_key(&key(test, element)) {
            let outside = element.ancestors().take_while(|node| !node.is_template());
            let top = outside.last().unwrap_or(element);
            self.find_text(top, test, needle);
        }
        self.answers[&key(test, element)]
    }

    /// Answers `:contains` for `top` and each element under it, in one pass over their text.
    fn find_text(&mut self, top: Node<'a>, test: &Test, needle: &str) {
        let finder = FinderRev::new(needle);
        let (mut text, mut starts, mut last_found) = (Vec::new(), Vec::new(), None);
        let mut walk = top.walk();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) if node.is_element() || node == top => {
                    starts.push(text.len());
                    if node.is_template() {
                        walk.skip_children();
                    }
                }
                Edge::Enter(node) if node.node_type() == NodeType::Text => {
                    let from = text.len().saturating_sub(needle.len() - 1);
                    text.extend_from_slice(node.value().unwrap_or_default().as_bytes());
                    last_found = finder.rfind(&text[from..]).map(|at| from + at).or(last_found);
                }
                Edge::Leave(node) if node.is_element() || node == top => {
                    self.answers.insert(key(test, node), last_found >= starts.pop());
                }
                _ => {}
            }
        }
    }
}

/// As in a browser, a template is not the parent of its content.
fn parent(node: Node<'_>) -> Option<Node<'_>> {
    node.parent().filter(|parent| parent.is_element() && !parent.is_template())
}

fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let first = node.first_child().filter(|_| !node.is_template());
    successors(first, |child| child.next_sibling()).filter(|child| child.is_element())
}

fn previous(node: Node<'_>) -> Option<Node<'_>> {
    node.previous_siblings().find(|sibling| sibling.is_element())
}

fn next(node: Node<'_>) -> Option<Node<'_>> {
    node.next_siblings().find(|sibling| sibling.is_element())
}
