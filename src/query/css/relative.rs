//! A selector that starts at an element, as a record's field does: `h2 a`, `> td` or `+ dd`.
//!
//! It is matched forward from that element, so it reads no more of the tree than it can reach.
//! Each step is one bit, and an element is tried against the steps that wait for it.

use std::ops::ControlFlow;

use super::compile;
use super::matcher::{Matcher, next};
use super::memo::{Identity, Stop};
use super::prefixes;
use super::test::{Axis, Test};
use crate::base::error::Error;
use crate::store::view::Tag;
use crate::tree::Node;

type Steps = u128;

pub(crate) struct Relative {
    identity: Identity,
    uses_scope: bool,
    /// The compound selectors of the whole list, in order.
    tests: Vec<Test>,
    /// The steps that start a selector of the list, and those that end one.
    first: Steps,
    last: Steps,
    /// The steps by their combinator. Those of `:scope` itself have none.
    of_scope: Steps,
    child: Steps,
    descendant: Steps,
    next: Steps,
    later: Steps,
}

impl Relative {
    /// Empty text is the element itself.
    pub fn new(text: &str) -> Result<Relative, Error> {
        let text = if text.trim().is_empty() { ":scope" } else { text };
        let chains = compile::compile_relative(text)?;
        let with = |keeps: &dyn Fn(Option<Axis>, bool, bool) -> bool| {
            let steps = chains.iter().flat_map(|chain| {
                let steps = chain.iter().enumerate();
                steps.map(|(place, step)| keeps(step.0, place == 0, place + 1 == chain.len()))
            });
            steps.enumerate().fold(0, |all, (bit, is_kept)| all | Steps::from(is_kept) << bit)
        };
        let along = |wanted| with(&|axis, _, _| axis == wanted);
        let mut relative = Relative {
            // No selector that `Selector` takes has this text.
            identity: Identity { text: format!("@{text}").into(), parts: 0 },
            uses_scope: false,
            tests: Vec::new(),
            first: with(&|_, is_first, _| is_first),
            last: with(&|_, _, is_last| is_last),
            of_scope: along(None),
            child: along(Some(Axis::Child)),
            descendant: along(Some(Axis::Descendant)),
            next: along(Some(Axis::Next)),
            later: along(Some(Axis::Later)),
        };
        for (_, mut test) in chains.into_iter().flatten() {
            relative.uses_scope |= test.number_parts(&mut relative.identity.parts);
            relative.tests.push(test);
        }
        Ok(relative)
    }

    /// Gives `visit` each match in document order, until it breaks. In XML, an `atom:link` that
    /// `link` finds waits until every `link` has had its turn.
    pub fn each<'a, B>(
        &self,
        scope: Node<'a>,
        mut visit: impl FnMut(Node<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut given = 0;
        let flow = self.in_document_order(scope, false, |node| {
            if !node.tag().is_none_or(|tag| self.names_as_written(tag)) {
                return ControlFlow::Break(None);
            }
            given += 1;
            visit(node).map_break(Some)
        });
        match flow {
            ControlFlow::Continue(()) => ControlFlow::Continue(()),
            ControlFlow::Break(Some(result)) => ControlFlow::Break(result),
            ControlFlow::Break(None) => {
                let mut all = Vec::new();
                let _ = self.in_document_order::<()>(scope, false, |node| {
                    all.push(node);
                    ControlFlow::Continue(())
                });
                let (first, last) = prefixes::partition(all, |tag| self.names_as_written(tag));
                first.into_iter().skip(given).chain(last).try_for_each(visit)
            }
        }
    }

    /// For an element that matches: false if it has a prefix that the selector does not name.
    pub fn names_as_written(&self, tag: Tag<'_>) -> bool {
        let mut last = self.tests.iter().enumerate().filter(|(step, _)| self.last >> step & 1 == 1);
        last.any(|(_, test)| prefixes::names_as_written(tag, test))
    }

    /// With `or_self`, a selector that starts with no combinator may start at `scope` itself.
    pub fn in_document_order<'a, B>(
        &self,
        scope: Node<'a>,
        or_self: bool,
        mut visit: impl FnMut(Node<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut search = Search { selector: self, matcher: Matcher::new(scope) };
        let may_start_here = if or_self { self.first & self.descendant } else { 0 };
        let matched = search.matched(scope, self.of_scope | may_start_here);
        if matched & self.last != 0 {
            visit(scope)?;
        }
        let started = self.unlocked(matched) | self.first;
        search.under(scope, started & (self.child | self.descendant), &mut visit)?;
        search.after(scope, started & (self.next | self.later), &mut visit)
    }

    fn unlocked(&self, matched: Steps) -> Steps {
        (matched & !self.last) << 1
    }

    /// What waits for an element's first child, and what for its next sibling.
    #[inline]
    fn onward(&self, waiting: Steps, matched: Steps) -> (Steps, Steps) {
        let unlocked = self.unlocked(matched);
        let below = waiting & self.descendant | unlocked & (self.child | self.descendant);
        (below, waiting & !self.next | unlocked & (self.next | self.later))
    }
}

struct Search<'s, 'a> {
    selector: &'s Relative,
    matcher: Matcher<'a>,
}

impl<'a> Search<'_, 'a> {
    /// Those of the waiting steps that the element passes.
    #[inline]
    fn matched(&mut self, element: Node<'a>, waiting: Steps) -> Steps {
        let (mut rest, mut matched) = (waiting, 0);
        while rest != 0 {
            let step = rest.trailing_zeros();
            let test = &self.selector.tests[step as usize];
            if self.matcher.passes(&self.selector.identity, element, test) {
                matched |= 1 << step;
            }
            rest &= rest - 1;
        }
        matched
    }

    /// Searches the elements under `top`. `waiting` is for its first child.
    fn under<B>(
        &mut self,
        top: Node<'a>,
        waiting: Steps,
        visit: &mut impl FnMut(Node<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let first_in = |parent: Node<'a>, waiting: Steps| {
            let children = parent.children().take_while(|_| waiting != 0);
            children.filter(|child| child.is_element()).map(|child| (child, waiting)).next()
        };
        let (mut at, mut resumes) = (first_in(top, waiting), Vec::new());
        while let Some((element, waiting)) = at.or_else(|| resumes.pop()) {
            let matched = self.matched(element, waiting);
            if matched & self.selector.last != 0 {
                visit(element)?;
            }
            let (below, beside) = self.selector.onward(waiting, matched);
            at = next(element).map(|sibling| (sibling, beside));
            if let Some(child) = first_in(element, below).filter(|_| !element.is_template()) {
                resumes.extend(at.replace(child));
            }
        }
        ControlFlow::Continue(())
    }

    /// Searches the later siblings of `scope`, and all under them. Many records look past the same
    /// siblings, so a run of them in which nothing was found is remembered, and skipped next time.
    fn after<B>(
        &mut self,
        scope: Node<'a>,
        waiting: Steps,
        visit: &mut impl FnMut(Node<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (selector, document) = (self.selector, scope.document());
        let stop_after = |node, waiting| (waiting != 0).then(|| Some((next(node)?.id, waiting)))?;
        let remembers = selector.later != 0 && !selector.uses_scope;
        let (mut at, mut barren) = (stop_after(scope, waiting), Vec::new());
        while let Some(stop @ (id, waiting)) = at {
            if remembers && let Some(skip) = self.matcher.memo.skip(&selector.identity, stop) {
                at = skip;
                continue;
            }
            let (element, mut has_found) = (Node { document, id }, false);
            let matched = self.matched(element, waiting);
            let (below, beside) = selector.onward(waiting, matched);
            let mut visit = |node| {
                has_found = true;
                visit(node)
            };
            let mut flow = ControlFlow::Continue(());
            if matched & selector.last != 0 {
                flow = visit(element);
            }
            if flow.is_continue() && !element.is_template() {
                flow = self.under(element, below, &mut visit);
            }
            if has_found {
                self.remember(&mut barren, at);
            } else if remembers {
                barren.push(stop);
            }
            flow?;
            at = stop_after(element, beside);
        }
        self.remember(&mut barren, None);
        ControlFlow::Continue(())
    }

    fn remember(&mut self, barren: &mut Vec<Stop>, fruitful: Option<Stop>) {
        for stop in barren.drain(..) {
            self.matcher.memo.set_skip(&self.selector.identity, stop, fruitful);
        }
    }
}
