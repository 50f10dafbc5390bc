//! Holds the value of an attribute against its type, and follows it if it is a reference.

use rustc_hash::FxHashMap;

use super::facts::Truth;
use super::scope::{ID, Lookup, Scope};
use crate::base::diagnostic::{Code, conformance as codes, table};
use crate::check::report::{Report, refusal, short, tag_of};
use crate::check::rules::{Axis, Reference, TestId};
use crate::check::types::{Flaw, TypeId, offset_of};
use crate::store::view::Attribute;
use crate::tree::Node;

/// The references that may not lead in a circle: by attribute, and then by the element that has it.
pub(super) type Links<'a> = FxHashMap<&'a str, FxHashMap<Node<'a>, Vec<Node<'a>>>>;

pub(super) struct ValueCheck<'c, 'a, 'r> {
    pub scope: &'c mut Scope<'a>,
    pub links: &'c mut Links<'a>,
    pub report: &'c mut Report<'r>,
    pub element: Node<'a>,
    pub attribute: Attribute<'a>,
    /// The code to report in place of the usual ones.
    pub code: Option<Code>,
}

impl<'a> ValueCheck<'_, 'a, '_> {
    pub fn run(&mut self, id: TypeId) {
        let book = self.scope.subject.book;
        let Some(value) = self.scope.subject.value(self.attribute) else { return };
        match (book.types.judge_attribute(id, self.attribute.name(), value), book.reference(id)) {
            (Err(flaw), _) => self.report_flaw(&flaw, id),
            (Ok(()), Some(reference)) if reference.by.is_some() => {
                self.follow(value.strip_prefix('#').unwrap_or(value), reference);
            }
            (Ok(()), Some(reference)) => {
                value.split_ascii_whitespace().for_each(|name| self.follow(name, reference));
            }
            (Ok(()), None) => {}
        }
    }

    fn report_flaw(&mut self, flaw: &Flaw, id: TypeId) {
        let (element, attribute) = (self.element, self.attribute);
        let (code, mut message) = if flaw.is_doubt {
            let name = short(attribute.name());
            (
                codes::DOUBTFUL_VALUE,
                format!("`{name}` on {} is valid, but doubtful", tag_of(element)),
            )
        } else {
            let wanted = self.scope.subject.book.types.expects(id);
            (table::BAD_ATTRIBUTE_VALUE, refusal(element, attribute, &wanted))
        };
        if !flaw.reason.is_empty() && !attribute.value().is_empty() {
            message = format!("{message}: {}", flaw.reason);
        }
        self.report.value(
            self.code.unwrap_or(code),
            element,
            attribute,
            flaw.range.clone(),
            message,
        );
    }

    /// `name` is a slice of the value.
    fn follow(&mut self, name: &str, reference: &'a Reference) {
        let (element, attribute) = (self.element, self.attribute);
        let sort = reference.target.as_ref();
        let lookup = match &reference.by {
            Some(by) => Lookup { attribute: by, by_words: false, among: sort.map(|it| it.0) },
            None => Lookup { attribute: ID, by_words: false, among: None },
        };
        let (found, target) = self.scope.find(lookup, name);
        let lead = || {
            format!("`{}` on {} names `{}`", short(attribute.name()), tag_of(element), short(name))
        };
        let (code, message) = match (target, sort, &reference.within) {
            (None, ..) if found == Truth::Maybe => return,
            (None, Some((_, sort)), _) if reference.by.is_some() => (
                table::UNKNOWN_ID,
                format!("{}, but no `{sort}` has that `{}`", lead(), lookup.attribute),
            ),
            (None, ..) => (table::UNKNOWN_ID, format!("{}, but no element has that ID", lead())),
            (Some(target), Some((test, sort)), _) if self.is_surely_not(*test, target) => {
                let wanted = sort.trim_start_matches(':');
                (
                    codes::WRONG_REFERENCE,
                    format!("{}, which is {} and not `{wanted}`", lead(), tag_of(target)),
                )
            }
            (Some(target), _, Some((test, place))) if self.are_apart(*test, target) => {
                (codes::WRONG_REFERENCE, format!("{}, which is not in the same `{place}`", lead()))
            }
            (Some(target), ..) => {
                if reference.is_acyclic {
                    #[allow(clippy::mutable_key_type, reason = "a node's hash is that of its id")]
                    let links = self.links.entry(attribute.name()).or_default();
                    links.entry(element).or_default().push(target);
                }
                return;
            }
        };
        let start = offset_of(name, attribute.value());
        self.report.value(
            self.code.unwrap_or(code),
            element,
            attribute,
            start..start + name.len(),
            message,
        );
    }

    /// In a template, a later element of the same ID may be in another branch, and be the one meant.
    fn is_surely_not(&mut self, test: TestId, target: Node<'a>) -> bool {
        let subject = self.scope.subject;
        if subject.is_opaque(target) || self.scope.test(test, target) != Truth::No {
            return false;
        }
        let fitting = Lookup { attribute: ID, by_words: false, among: Some(test) };
        let id = target.attribute(ID).unwrap_or_default();
        subject.table.code.is_empty() || self.scope.find(fitting, id).1.is_none()
    }

    /// Whether the element and its target are not in the same element that passes the test.
    fn are_apart(&mut self, test: TestId, target: Node<'a>) -> bool {
        let own = match self.scope.test(test, self.element) {
            Truth::Yes => Some(self.element),
            _ => self.scope.related(Axis::Ancestor, test, self.element).1,
        };
        self.scope.subject.table.code.is_empty()
            && own.is_some()
            && own != self.scope.related(Axis::Ancestor, test, target).1
    }
}

/// Reports the references that lead back to an element that holds or names theirs.
pub(super) fn report_circles(links: &Links<'_>, report: &mut Report<'_>) {
    for (&name, targets) in links {
        let mut starts: Vec<Node<'_>> = targets.keys().copied().collect();
        starts.sort_unstable_by_key(|node| node.id);
        // For each element that has been reached, whether all that it leads to has been searched.
        #[allow(clippy::mutable_key_type, reason = "a node's hash is that of its id")]
        let mut is_done = FxHashMap::default();
        // Each step has the last element on its path whose reference was followed.
        let mut steps: Vec<_> = starts.into_iter().rev().map(|it| (it, it, false)).collect();
        while let Some((node, referrer, is_leaving)) = steps.pop() {
            match is_done.get(&node) {
                _ if is_leaving => drop(is_done.insert(node, true)),
                Some(true) => {}
                Some(false) => {
                    let message = format!("`{name}` on {} leads back to itself", tag_of(referrer));
                    report.named(codes::CIRCULAR_REFERENCE, referrer, Some(name), message);
                }
                None => {
                    is_done.insert(node, false);
                    steps.push((node, referrer, true));
                    let children = node.children().filter(|child| child.is_element());
                    steps.extend(children.map(|child| (child, referrer, false)));
                    steps.extend(
                        targets.get(&node).into_iter().flatten().map(|&it| (it, node, false)),
                    );
                }
            }
        }
    }
}
