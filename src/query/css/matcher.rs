//! Runs a [`Test`] on the elements of one tree.
//!
//! What a search along an axis learns about an element is remembered, so each part of a selector
//! looks at each element a fixed number of times. Recursion follows the selector, never the tree.

use std::collections::HashMap;
use std::iter::successors;

use memchr::memmem::FinderRev;

use super::forms;
use super::memo::{Identity, Memo, Question};
use super::simple::Conventions;
use super::test::{Axis, Part, Siblings, Test};
use crate::tree::arena::NONE;
use crate::tree::{Edge, Node, NodeType};

/// One search, with one selector.
pub(super) struct Matcher<'a> {
    scope: Node<'a>,
    pub conventions: Conventions,
    pub memo: Memo<'a>,
}

impl<'a> Matcher<'a> {
    #[inline]
    pub fn new(scope: Node<'a>) -> Matcher<'a> {
        let conventions = Conventions::new(scope.document().dtd(), scope.document().quirks_mode());
        Matcher { scope, conventions, memo: Memo::new(scope) }
    }

    /// `test` is `selector`'s, or a piece of it.
    #[inline]
    pub fn passes(&mut self, selector: &Identity, element: Node<'a>, test: &Test) -> bool {
        let Matcher { scope, conventions, ref mut memo } = *self;
        Run { selector, scope, conventions, memo }.passes(element, test)
    }
}

struct Run<'r, 'a> {
    selector: &'r Identity,
    scope: Node<'a>,
    conventions: Conventions,
    memo: &'r mut Memo<'a>,
}

impl<'a> Run<'_, 'a> {
    #[inline]
    fn passes(&mut self, element: Node<'a>, test: &Test) -> bool {
        match (test, element.tag()) {
            (Test::Simple(simple), Some(tag)) => self.conventions.passes(tag, simple),
            _ => self.passes_compound(element, test),
        }
    }

    fn passes_compound(&mut self, element: Node<'a>, test: &Test) -> bool {
        match test {
            // It comes here only with the document's root, which has no tag.
            Test::Simple(_) => false,
            Test::All(tests) => tests.iter().all(|test| self.passes(element, test)),
            Test::Any(tests) => tests.iter().any(|test| self.passes(element, test)),
            Test::Not(test) => !self.passes(element, test),
            Test::Related(part, axis, inner) => self.has_related(element, *part, *axis, inner),
            Test::Nearest(part, tests) => {
                self.search(parent(element), parent, *part, |run, node| {
                    run.passes(node, &tests[0]).then(|| run.passes(node, &tests[1]))
                })
            }
            Test::Nth { part, place, from_end, among } => {
                let own = self.place(element, *part, *from_end, among);
                own != 0 && place.matches_index(own)
            }
            Test::Contains(part, text) => text.is_empty() || self.contains(element, *part, text),
            Test::Language(part, tag) => self.is_in_language(element, *part, tag),
            Test::Checked(part) => self.is_checked(element, *part),
            Test::Root => element.parent() == Some(element.document().root()),
            Test::Empty => element.is_template() || !element.children().any(is_content),
            Test::Scope if self.scope.is_element() => element == self.scope,
            Test::Scope => element.parent() == Some(self.scope),
        }
    }

    fn known(&mut self, part: Part, node: Node<'a>) -> Option<bool> {
        self.memo.get(self.selector, Question::Of(part), node.id).map(|answer| answer != 0)
    }

    fn learn(&mut self, part: Part, node: Node<'a>, answer: bool) {
        self.memo.set(self.selector, Question::Of(part), node.id, answer.into());
    }

    fn has_related(&mut self, element: Node<'a>, part: Part, axis: Axis, inner: &Test) -> bool {
        let mut search = |first, step| {
            self.search(first, step, part, |run, node| run.passes(node, inner).then_some(true))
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
            Axis::Descendant => children(element).any(|child| self.search_down(child, part, inner)),
        }
    }

    /// Steps from `first` until `decide` has an answer, which then holds for each element passed.
    fn search(
        &mut self,
        first: Option<Node<'a>>,
        step: fn(Node<'a>) -> Option<Node<'a>>,
        part: Part,
        decide: impl Fn(&mut Self, Node<'a>) -> Option<bool>,
    ) -> bool {
        let path = successors(first, |&node| step(node));
        let (mut answer, mut passed) = (None, 0);
        for node in path.clone() {
            answer = self.known(part, node).or_else(|| {
                passed += 1;
                decide(self, node)
            });
            if answer.is_some() {
                break;
            }
        }
        let answer = answer == Some(true);
        path.take(passed).for_each(|node| self.learn(part, node, answer));
        answer
    }

    /// Whether `top` or an element under it passes `inner`.
    fn search_down(&mut self, top: Node<'a>, part: Part, inner: &Test) -> bool {
        let mut walk = top.walk();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) if node.is_element() => {
                    let known = self.known(part, node);
                    if known.unwrap_or_else(|| self.passes(node, inner)) {
                        let path = successors(Some(node), |&at| at.parent().filter(|_| at != top));
                        path.for_each(|node| self.learn(part, node, true));
                        return true;
                    }
                    if known.is_some() || node.is_template() {
                        walk.skip_children();
                    }
                }
                Edge::Leave(node) if node.is_element() => self.learn(part, node, false),
                _ => {}
            }
        }
        false
    }

    /// The first element to ask has all its siblings numbered. One that does not count has zero.
    fn place(&mut self, element: Node<'a>, part: Part, from_end: bool, among: &Siblings) -> i32 {
        let question = match among {
            Siblings::Passing(_) => Question::Of(part),
            _ => Question::Place { of_type: matches!(among, Siblings::OfItsType), from_end },
        };
        if let Some(place) = self.memo.get(self.selector, question, element.id) {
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
                Siblings::Passing(inner) if !self.passes(sibling, inner) => &mut -1,
                _ => &mut count,
            };
            *count = i32::saturating_add(*count, 1);
            self.memo.set(self.selector, question, sibling.id, *count);
        }
        self.memo.get(self.selector, question, element.id).unwrap_or(0)
    }

    fn is_in_language(&mut self, element: Node<'a>, part: Part, wanted: &str) -> bool {
        self.search(Some(element), Node::parent, part, |run, node| {
            let own = match node.tag() {
                Some(tag) => run.conventions.language(tag),
                None => run.conventions.default_language(node.document()),
            };
            Some(Conventions::is_in_language(own?, wanted))
        })
    }

    fn is_checked(&mut self, element: Node<'a>, part: Part) -> bool {
        forms::is_checked_alone(element).or_else(|| self.known(part, element)).unwrap_or_else(
            || {
                for (node, is_checked) in forms::rivals(top_of(element)) {
                    self.learn(part, node, is_checked);
                }
                self.known(part, element) == Some(true)
            },
        )
    }

    /// Reads just the element that asks. Once that has cost as much as the whole tree would, as
    /// it can if inner elements ask before outer ones, it reads the whole tree.
    fn contains(&mut self, element: Node<'a>, part: Part, needle: &str) -> bool {
        self.known(part, element).unwrap_or_else(|| {
            // The count of nodes read is kept as the answer for no node.
            let read = self.memo.get(self.selector, Question::Of(part), NONE).unwrap_or(0);
            let is_dear = read as usize > element.document().arena.len();
            let more =
                self.find_text(if is_dear { top_of(element) } else { element }, part, needle);
            self.memo.set(self.selector, Question::Of(part), NONE, read.saturating_add(more));
            self.known(part, element) == Some(true)
        })
    }

    /// Answers `:contains` for `top` and each element under it, in one pass over their text.
    /// Gives how many nodes it read, with a long text counted as several.
    fn find_text(&mut self, top: Node<'a>, part: Part, needle: &str) -> i32 {
        const BYTES_PER_NODE: usize = 256;

        let finder = FinderRev::new(needle);
        let (mut text, mut starts, mut last_found) = (Vec::new(), Vec::new(), None);
        let (mut walk, mut edges) = (top.walk(), 0);
        while let Some(edge) = walk.next() {
            edges += 1;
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
                    self.learn(part, node, last_found >= starts.pop());
                }
                _ => {}
            }
        }
        i32::try_from(edges / 2 + text.len() / BYTES_PER_NODE).unwrap_or(i32::MAX)
    }
}

/// The document or, in a template's content or a part with no place, the outermost element.
fn top_of(element: Node<'_>) -> Node<'_> {
    element.ancestors().take_while(|node| !node.is_template()).last().unwrap_or(element)
}

fn is_content(node: Node<'_>) -> bool {
    let is_text = matches!(node.node_type(), NodeType::Text | NodeType::Code);
    node.is_element() || is_text && node.value() != Some("")
}

/// As in a browser, a template is not the parent of its content.
fn parent(node: Node<'_>) -> Option<Node<'_>> {
    node.parent().filter(|parent| parent.is_element() && !parent.is_template())
}

fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.live_children().filter(|child| child.is_element())
}

fn previous(node: Node<'_>) -> Option<Node<'_>> {
    node.previous_siblings().find(|sibling| sibling.is_element())
}

#[inline]
pub(super) fn next(node: Node<'_>) -> Option<Node<'_>> {
    node.next_siblings().find(|sibling| sibling.is_element())
}
