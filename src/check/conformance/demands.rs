//! Holds an element to the rules whose conditions it meets.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::facts::{Given, Subject, Truth};
use super::scope::Scope;
use super::values::{Links, ValueCheck};
use crate::base::diagnostic::{Code, conformance as codes, table as breaches};
use crate::check::report::{Report, alternatives, nearest_name, place_of, short, tag_of};
use crate::check::rules::{Axis, ConditionalRule, Plan, RuleId, Test, TestId};
use crate::check::together::{Claim, Meeting, Rivals};
use crate::check::types::{TypeId, parse_float};
use crate::store::view::Attribute;
use crate::tree::{Node, NodeType};

pub(super) struct RuleCheck<'a> {
    subject: &'a Subject<'a>,
    pub scope: Scope<'a>,
    pub links: Links<'a>,
    /// The elements that met a rule with `once_in`: by the rule, the element that they count in,
    /// and the value that they count for.
    firsts: FxHashMap<(RuleId, Option<Node<'a>>, &'a str), Rivals<'a>>,
    /// The element's attributes, with their keys. Like `rules`, it is here only to be used again.
    attributes: Vec<(Cow<'a, str>, Attribute<'a>)>,
    rules: Vec<RuleId>,
}

impl<'a> RuleCheck<'a> {
    pub fn new(scope: Scope<'a>) -> RuleCheck<'a> {
        let (links, firsts, attributes, rules) = Default::default();
        RuleCheck { subject: scope.subject, scope, links, firsts, attributes, rules }
    }

    pub fn visit(&mut self, element: Node<'a>, plan: &'a Plan, report: &mut Report<'_>) {
        let Subject { table, book, document, .. } = *self.subject;
        let (mut attributes, mut rules) =
            (std::mem::take(&mut self.attributes), std::mem::take(&mut self.rules));
        rules.extend(&plan.always);
        for attribute in element.attributes().filter(|it| !document.store.holds_code(it.raw.name)) {
            let key = table.key(attribute.name());
            rules.extend(plan.triggered.get(&key, table));
            if !book.constraints.is_empty()
                && let Some(Some(id)) = plan.declared.get(&key, table).next()
            {
                self.judge(element, attribute, (id, None), report);
            }
            attributes.push((key, attribute));
        }
        rules.sort_unstable();
        rules.dedup();
        let mut is_closed = false;
        rules.retain(|&id| {
            let (rule, answer) = (&book.rules[id], self.scope.test(book.rules[id].on, element));
            if answer == Truth::Yes {
                for (key, attribute) in &attributes {
                    self.check_attribute(rule, (element, plan), key, *attribute, report);
                }
                self.check_element(id, element, report);
                is_closed |= !rule.allows.is_empty();
            }
            answer != Truth::No && !rule.allows.is_empty()
        });
        if is_closed {
            self.check_allowed(&rules, element, &attributes, report);
        }
        attributes.clear();
        rules.clear();
        (self.attributes, self.rules) = (attributes, rules);
    }

    fn judge(
        &mut self,
        element: Node<'a>,
        attribute: Attribute<'a>,
        (id, code): (TypeId, Option<Code>),
        report: &mut Report<'_>,
    ) {
        ValueCheck {
            scope: &mut self.scope,
            links: &mut self.links,
            report,
            element,
            attribute,
            code,
        }
        .run(id);
    }

    fn check_attribute(
        &mut self,
        rule: &ConditionalRule,
        (element, plan): (Node<'a>, &Plan),
        key: &str,
        attribute: Attribute<'a>,
        report: &mut Report<'_>,
    ) {
        let table = self.subject.table;
        let is_declared = || plan.declared.get(key, table).next().is_some();
        // An attribute that a row of HTML lacks is unknown, whatever it means on other elements.
        let is_judged = || {
            !rule.is_built_in
                || ((plan.is_foreign || is_declared()) && !plan.own_attributes.contains(key))
        };
        let usual = if rule.forbids.contains(key, table) && is_judged() {
            (
                codes::ATTRIBUTE_NOT_ALLOWED,
                "{element} cannot have {attribute} here, by the rule {rule}",
            )
        } else if rule.obsolete.contains(key, table) && !is_declared() {
            (codes::OBSOLETE_ATTRIBUTE, "{attribute} on {element} is obsolete")
        } else {
            if let Some(&id) = rule.types.get(key).filter(|_| is_judged()) {
                self.judge(element, attribute, (id, rule.code), report);
            }
            return;
        };
        let (code, message) = breach(rule, usual, element, &[attribute.name()]);
        report.attribute(code, element, attribute, message);
    }

    /// `rules` are those that list some of the attributes that the element may have.
    fn check_allowed(
        &self,
        rules: &[RuleId],
        element: Node<'a>,
        attributes: &[(Cow<'a, str>, Attribute<'a>)],
        report: &mut Report<'_>,
    ) {
        let Subject { table, book, .. } = *self.subject;
        let lists = || rules.iter().map(|&id| &book.rules[id].allows);
        let own = element.row_data().map_or(&[][..], |row| row.declared_attributes());
        for (key, attribute) in attributes {
            let name = attribute.name();
            let mut added =
                own.iter().map(|it| &*it.name).chain(book.added_globals.iter().map(|it| &**it));
            if !lists().any(|list| list.contains(key, table))
                && !added.any(|each| table.matches_attribute(each, name))
            {
                let near = nearest_name(key, lists().flat_map(|list| list.spellings()));
                let message =
                    format!("{} has no attribute `{}`{near}", tag_of(element), short(name));
                report.attribute(breaches::UNKNOWN_ATTRIBUTE, element, *attribute, message);
            }
        }
    }

    fn check_element(&mut self, id: RuleId, element: Node<'a>, report: &mut Report<'_>) {
        let (subject, rule) = (self.subject, &self.subject.book.rules[id]);
        for names in &rule.requires {
            if names.iter().all(|name| subject.given(element, name) == Given::Absent) {
                let usual =
                    (breaches::MISSING_ATTRIBUTE, "{element} needs the attribute {attribute}");
                let (code, message) = breach(rule, usual, element, names);
                report.node(code, element, message);
            }
        }
        if rule.is_never
            || rule.must.is_some_and(|test| self.scope.test(test, element) == Truth::No)
        {
            let usual = (codes::BROKEN_RULE, "{element} breaks the rule {rule}");
            let (code, message) = breach(rule, usual, element, rule.at.as_slice());
            report.named(code, element, rule.at.as_deref(), message);
        }
        if let Some(test) = rule.once_in.filter(|_| !subject.is_dynamic(element)) {
            self.check_once(id, test, element, report);
        }
        if let Some(text) = rule.text {
            self.check_text(rule, text, element, report);
        }
        self.check_order(rule, element, report);
        let mut values =
            rule.same.iter().filter_map(|it| Some((it, subject.given(element, it).text()?)));
        if let Some((first, value)) = values.next()
            && let Some((other, _)) = values.find(|(_, own)| !own.eq_ignore_ascii_case(value))
        {
            let words =
                format!("{{attribute}} on {{element}} must have the same value as `{first}`");
            let (code, message) =
                breach(rule, (breaches::BAD_ATTRIBUTE_VALUE, &words), element, &[other]);
            report.named(code, element, Some(other), message);
        }
    }

    fn check_once(&mut self, id: RuleId, test: TestId, element: Node<'a>, report: &mut Report<'_>) {
        let rule = &self.subject.book.rules[id];
        let (_, around) = self.scope.related(Axis::Ancestor, test, element);
        // Whatever page a partial stands in, its elements are in one document.
        let is_of_document = matches!(self.subject.book.selectors.tests[test], Test::Root);
        let value =
            rule.once_per.as_ref().map_or(Some(""), |it| self.subject.given(element, it).text());
        let Some(value) = value.filter(|_| around.is_some() || is_of_document) else { return };
        let first = match self.firsts.entry((id, around, value)) {
            Entry::Vacant(entry) => {
                entry.insert(Rivals::new(Claim::of(element)));
                None
            }
            Entry::Occupied(entry) => {
                entry.into_mut().add(Claim::of(element), Meeting::Certain, self.subject.together)
            }
        };
        if let Some(first) = first {
            let usual =
                (codes::REPEATED_ELEMENT, "{element} can stand only once here, by the rule {rule}");
            let (code, message) = breach(rule, usual, element, rule.at.as_slice());
            report.named(
                code,
                element,
                rule.at.as_deref(),
                format!("{message}; the first is {}", place_of(first)),
            );
        }
    }

    fn check_text(
        &self,
        rule: &ConditionalRule,
        id: TypeId,
        element: Node<'a>,
        report: &mut Report<'_>,
    ) {
        let Subject { book, document, .. } = *self.subject;
        let has_code = |node: Node<'_>| {
            self.subject.is_opaque(node)
                || (node.node_type() == NodeType::Text
                    && document.store.holds_code(node.data().data.text()))
        };
        if self.subject.is_dynamic(element) || element.children().any(has_code) {
            return;
        }
        let texts = element.children().filter(|child| child.node_type() == NodeType::Text);
        let text: String = texts.filter_map(Node::value).collect();
        if let Some(flaw) = book.types.judge(id, text.trim_ascii()).err().filter(|it| !it.is_doubt)
        {
            let words = format!("the text of {{element}} must be {}", book.types.expects(id));
            let (code, message) = breach::<&str>(rule, (codes::BAD_TEXT, &words), element, &[]);
            let colon = if flaw.reason.is_empty() { "" } else { ": " };
            report.node(code, element, format!("{message}{colon}{}", flaw.reason));
        }
    }

    fn check_order(&self, rule: &ConditionalRule, element: Node<'a>, report: &mut Report<'_>) {
        let mut numbers = rule.ordered.iter().filter_map(|(name, default)| {
            match self.subject.given(element, name) {
                Given::Absent => Some((name, (*default)?, false)),
                given => Some((name, parse_float(given.text()?)?, true)),
            }
        });
        let Some(mut lower) = numbers.next() else { return };
        for upper in numbers {
            if upper.1 < lower.1 {
                // A number that stands in for an attribute cannot be pointed at.
                let (own, other, side) =
                    if lower.2 { (lower, upper, "above") } else { (upper, lower, "below") };
                let words = format!(
                    "{{attribute}} on {{element}} cannot be {side} `{}`, which is {}",
                    other.0, other.1
                );
                let (code, message) =
                    breach(rule, (breaches::BAD_ATTRIBUTE_VALUE, &words), element, &[own.0]);
                return report.named(code, element, Some(own.0), message);
            }
            lower = upper;
        }
    }
}

/// The code and the message for a breach: the rule's own, or else the `usual` ones.
fn breach<N: AsRef<str>>(
    rule: &ConditionalRule,
    usual: (Code, &str),
    element: Node<'_>,
    attributes: &[N],
) -> (Code, String) {
    let mut parts = rule.message.as_deref().unwrap_or(usual.1).split('{');
    let mut message = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, after) = part.split_once('}').unwrap_or_default();
        message += &match name {
            "element" => tag_of(element) + after,
            "attribute" => {
                alternatives(attributes.iter().map(|it| format!("`{}`", short(it.as_ref()))))
                    + after
            }
            "rule" => format!("`{}`{after}", rule.name),
            _ => format!("{{{part}"),
        };
    }
    (rule.code.unwrap_or(usual.0), message)
}
