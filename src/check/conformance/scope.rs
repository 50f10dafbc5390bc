//! Answers the tests of selectors in one document, or in the content of one `<template>`.
//!
//! Each answer about relatives is remembered, so that all of them together take linear time.

use rustc_hash::FxHashMap;

use super::facts::{Given, Subject, Truth};
use crate::check::rules::{Axis, Plan, Test, TestId, ValueTest, fits_pattern};
use crate::check::types::passes;
use crate::dtd::Syntax;
use crate::tree::arena::Id;
use crate::tree::{Edge, Node, NodeType};

/// The attribute that holds an element's ID.
pub(super) const ID: &str = "id";

/// Whether some element on an axis passes a test, and the nearest that surely does.
type Found<'a> = (Truth, Option<Node<'a>>);

/// How the elements of a scope are looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lookup<'a> {
    pub attribute: &'a str,
    /// Whether each word of the value counts, and not the value as a whole.
    pub by_words: bool,
    pub among: Option<TestId>,
}

#[derive(Default)]
struct Directory<'a> {
    /// The first element for each value.
    elements: FxHashMap<&'a str, Node<'a>>,
    /// Whether code may write more.
    is_open: bool,
}

pub(super) struct Scope<'a> {
    pub subject: &'a Subject<'a>,
    pub top: Node<'a>,
    /// Whether it will stand in a page that is not known.
    is_partial: bool,
    answers: FxHashMap<(TestId, Axis, Id), Found<'a>>,
    directories: FxHashMap<Lookup<'a>, Directory<'a>>,
}

impl<'a> Scope<'a> {
    pub fn new(subject: &'a Subject<'a>, top: Node<'a>) -> Scope<'a> {
        let is_partial = top.is_element()
            || (subject.table.syntax == Syntax::Html && subject.document.is_partial());
        let (answers, directories) = Default::default();
        Scope { subject, top, is_partial, answers, directories }
    }

    /// A selector's depth is limited, and bounds the recursion.
    pub fn test(&mut self, test: TestId, element: Node<'a>) -> Truth {
        let subject = self.subject;
        let Some(plan) = subject.plan(element) else { return Truth::No };
        match &subject.book.selectors.tests[test] {
            _ if plan.answers[test].is_some() => plan.may_pass(test).into(),
            Test::Name(_) | Test::Namespace(_) | Test::Custom => plan.may_pass(test).into(),
            Test::Attribute(name, value) => self.test_attribute(element, name, value),
            Test::NamedBy(attribute, among) => self.is_named_by(element, attribute, *among),
            Test::Root => (element.parent() == Some(self.top) && !self.is_partial).into(),
            Test::Empty => self.is_empty(element),
            Test::Not(inner) => !self.test(*inner, element),
            Test::Surely(inner) => (self.test(*inner, element) == Truth::Yes).into(),
            Test::All(parts) => self.combine(parts, element, Truth::No),
            Test::Any(parts) => self.combine(parts, element, Truth::Yes),
            // A directive may replace what its element holds, as `th:replace` and `v-html` do.
            Test::Related(axis @ (Axis::Child | Axis::Descendant), inner)
                if subject.is_dynamic(element) =>
            {
                self.related(*axis, *inner, element).0.max(Truth::Maybe)
            }
            Test::Related(axis, inner) => self.related(*axis, *inner, element).0,
        }
    }

    /// Stops at the first answer that is `decisive`.
    fn combine(&mut self, parts: &[TestId], element: Node<'a>, decisive: Truth) -> Truth {
        let mut answer = !decisive;
        for &part in parts {
            match self.test(part, element) {
                Truth::Maybe => answer = Truth::Maybe,
                own if own == decisive => return decisive,
                _ => {}
            }
        }
        answer
    }

    fn test_attribute(&self, element: Node<'a>, name: &str, test: &ValueTest) -> Truth {
        let Subject { table, book, .. } = self.subject;
        let given = if name.contains('*') {
            let fits = |own: &str| fits_pattern(name, &table.key(own), table);
            self.subject.given_as(element, element.attributes().find(|each| fits(each.name())))
        } else {
            self.subject.given(element, name)
        };
        let is_listed =
            |all: &[String], text: &str| all.iter().any(|it| it.eq_ignore_ascii_case(text));
        let value = match (given, test) {
            (Given::Text(value), _) => value,
            (Given::Absent, _) | (_, ValueTest::Present) => return given.is_present(),
            _ => return Truth::Maybe,
        };
        Truth::from(match test {
            ValueTest::Present => true,
            ValueTest::Equals(all) => is_listed(all, value),
            ValueTest::HasWord(all) => value.split_ascii_whitespace().any(|it| is_listed(all, it)),
            ValueTest::StartsWith(all) => all.iter().any(|start| {
                value.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
            }),
            ValueTest::Valid(id) => passes(&book.types.judge(*id, value)),
        })
    }

    fn is_named_by(&mut self, element: Node<'a>, attribute: &'a str, among: TestId) -> Truth {
        match self.subject.given(element, ID) {
            Given::Absent => Truth::No,
            Given::Unknown | Given::Computed => Truth::Maybe,
            Given::Text(id) => {
                self.find(Lookup { attribute, by_words: true, among: Some(among) }, id).0
            }
        }
    }

    /// Whether it has no child but comments and blanks.
    fn is_empty(&self, element: Node<'a>) -> Truth {
        let is_nothing = |child: Node<'_>| match child.node_type() {
            _ if self.subject.is_opaque(child) => Truth::Maybe,
            NodeType::Text => child.value().is_none_or(|it| it.trim_ascii().is_empty()).into(),
            _ => (!child.is_element()).into(),
        };
        let own = if self.subject.is_dynamic(element) { Truth::Maybe } else { Truth::Yes };
        element.children().map(is_nothing).fold(own, Truth::min)
    }

    /// The answer for a relative, which may stand for markup that is not written here.
    fn test_relative(&mut self, test: TestId, node: Node<'a>) -> Truth {
        let least = if self.subject.is_opaque(node) { Truth::Maybe } else { Truth::No };
        self.test(test, node).max(least)
    }

    pub fn related(&mut self, axis: Axis, test: TestId, element: Node<'a>) -> Found<'a> {
        match axis {
            Axis::Child => {
                let children = element.children().filter(|_| !element.is_template());
                let answers = children.map(|child| self.test_relative(test, child));
                (answers.max().unwrap_or(Truth::No), None)
            }
            Axis::Descendant => (self.has_descendant(test, element), None),
            // Most parents are ruled out by their names, and then there is nothing to remember.
            Axis::Parent if element.parent().is_some_and(|it| self.fails_by_name(test, it)) => {
                (Truth::No, None)
            }
            _ => self.follow(axis, test, element),
        }
    }

    fn fails_by_name(&self, test: TestId, node: Node<'a>) -> bool {
        let fails = |plan: &Plan| !plan.may_pass(test);
        node != self.top
            && self.subject.plan(node).is_some_and(fails)
            && !self.subject.is_opaque(node)
    }

    /// Follows an axis on which each node has one next node, and notes the answer for all it passes.
    fn follow(&mut self, axis: Axis, test: TestId, element: Node<'a>) -> Found<'a> {
        let step = |node: Node<'a>| match axis {
            Axis::Earlier => node.previous_sibling(),
            Axis::Later => node.next_sibling(),
            _ => node.parent(),
        };
        let (mut passed, mut next) = (Vec::new(), step(element));
        let mut found = loop {
            let Some(node) = next else { break (Truth::No, None) };
            if node == self.top {
                break (if self.is_partial { Truth::Maybe } else { Truth::No }, None);
            } else if let Some(&known) = self.answers.get(&(test, axis, node.id)) {
                break known;
            }
            let own = self.test_relative(test, node);
            passed.push((node, own));
            // What lies beyond a sibling that is code may be in another branch.
            if own == Truth::Yes
                || axis == Axis::Parent
                || (own == Truth::Maybe && axis != Axis::Ancestor)
            {
                break (Truth::No, None);
            }
            next = step(node);
        };
        for (node, own) in passed.into_iter().rev() {
            found = (found.0.max(own), if own == Truth::Yes { Some(node) } else { found.1 });
            self.answers.insert((test, axis, node.id), found);
        }
        found
    }

    fn has_descendant(&mut self, test: TestId, element: Node<'a>) -> Truth {
        // For each open node, the answer for its descendants so far.
        let (mut open, mut walk) = (Vec::new(), element.walk());
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) => {
                    let known = self.answers.get(&(test, Axis::Descendant, node.id));
                    open.push(known.map_or(Truth::No, |found| found.0));
                    if known.is_some() || node.is_template() {
                        walk.skip_children();
                    }
                }
                Edge::Leave(node) => {
                    let inside = open.pop().unwrap_or(Truth::No);
                    if node.first_child().is_some() {
                        self.answers.insert((test, Axis::Descendant, node.id), (inside, None));
                    }
                    let Some(around) = open.last_mut() else { return inside };
                    *around = inside.max(*around).max(self.test_relative(test, node));
                }
            }
        }
        Truth::No
    }

    /// The first element that has `value` in an attribute.
    pub fn find(&mut self, lookup: Lookup<'a>, value: &str) -> Found<'a> {
        if !self.directories.contains_key(&lookup) {
            let directory = self.directory(lookup);
            self.directories.insert(lookup, directory);
        }
        let directory = &self.directories[&lookup];
        match directory.elements.get(value) {
            Some(&element) => (Truth::Yes, Some(element)),
            None if directory.is_open => (Truth::Maybe, None),
            None => (Truth::No, None),
        }
    }

    fn directory(&mut self, lookup: Lookup<'a>) -> Directory<'a> {
        let mut directory = Directory { is_open: self.is_partial, ..Directory::default() };
        for node in self.top.live_descendants() {
            directory.is_open |= self.subject.is_opaque(node);
            if !node.is_element() {
                continue;
            }
            let found = self.subject.attribute(node, lookup.attribute);
            let value = found.and_then(|attribute| self.subject.value(attribute));
            directory.is_open |=
                self.subject.is_dynamic(node) || (found.is_some() && value.is_none());
            let Some(value) = value else { continue };
            if lookup.among.is_some_and(|test| self.test(test, node) == Truth::No) {
                continue;
            }
            for word in value.split(|each: char| lookup.by_words && each.is_ascii_whitespace()) {
                directory.elements.entry(word).or_insert(node);
            }
        }
        directory
    }
}
