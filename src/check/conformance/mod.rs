//! Holds a tree against the `[check]` section of its table, and against the types that rows name.

mod aria;
mod demands;
mod facts;
mod grid;
mod headings;
#[cfg(feature = "cli")]
pub(crate) mod offers;
mod scope;
mod values;

use self::demands::RuleCheck;
pub(super) use self::facts::Subject;
use self::headings::Outline;
use self::scope::Scope;
use super::placement::is_copy;
use super::report::Report;
use crate::base::diagnostic::table::ELEMENT_NOT_ALLOWED;
use crate::dtd::Syntax;
use crate::dtd::rule::{Facts, Rule};
use crate::tree::{Edge, Node};

/// How far browsers look for the declaration of an encoding (HTML 4.2.5.4).
const PRESCAN_LENGTH: u64 = 1024;

/// The check of one document, or of the content of one `<template>`.
pub(super) struct ConformanceCheck<'a> {
    subject: &'a Subject<'a>,
    rules: RuleCheck<'a>,
    outline: Outline<'a>,
}

impl<'a> ConformanceCheck<'a> {
    pub fn new(subject: &'a Subject<'a>, top: Node<'a>) -> ConformanceCheck<'a> {
        let rules = RuleCheck::new(Scope::new(subject, top));
        ConformanceCheck { subject, rules, outline: Outline::default() }
    }

    pub fn visit(&mut self, edge: Edge<'a>, report: &mut Report<'_>) {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        if self.subject.is_opaque(node) || self.subject.is_dynamic(node) {
            self.outline.last = None;
        }
        if matches!(edge, Edge::Leave(_)) {
            return self.outline.leave(node);
        }
        let Some(plan) = self.subject.plan(node).filter(|_| !is_copy(node)) else { return };
        self.rules.visit(node, plan, report);
        if self.subject.table.syntax == Syntax::Html && plan.follows_html {
            aria::check(&mut self.rules.scope, node, plan, report);
            self.outline.enter(self.subject, node, report);
            if node.rule() == Some(Rule::Table) {
                grid::check(self.subject, node, report);
            }
            self.check_encoding_place(node, report);
        }
    }

    fn check_encoding_place(&self, element: Node<'a>, report: &mut Report<'_>) {
        // In a template, the code before the tag says nothing of how long the page will be there.
        if element.traits().is_some_and(|own| own.facts.has(Facts::DECLARES_ENCODING))
            && self.subject.table.code.is_empty()
            && element.attribute("charset").is_some()
            && element.span().is_some_and(|span| span.end() > PRESCAN_LENGTH)
        {
            let message =
                format!("the encoding must be declared in the first {PRESCAN_LENGTH} bytes");
            report.node(ELEMENT_NOT_ALLOWED, element, message);
        }
    }

    pub fn finish(self, report: &mut Report<'_>) {
        values::report_circles(&self.rules.links, report);
    }
}
