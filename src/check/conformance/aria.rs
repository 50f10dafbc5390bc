//! Which roles an element may have, and which properties go with its role (ARIA in HTML, 4).

use super::facts::{Given, Truth};
use super::scope::Scope;
use crate::base::diagnostic::{conformance as codes, table as breaches};
use crate::check::report::{Report, alternatives, nearest_name, short, tag_of};
use crate::check::rules::{Bar, EVERY_ROLE, Plan, Role, Semantics, lists};
use crate::check::types::offset_of;
use crate::store::view::Attribute;
use crate::tree::Node;

const ROLE: &str = "role";
const PROPERTY_PREFIX: &str = "aria-";

fn is_property(attribute: &Attribute<'_>) -> bool {
    let start = attribute.name().as_bytes().get(..PROPERTY_PREFIX.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(PROPERTY_PREFIX.as_bytes()))
}

pub(super) fn check<'a>(
    scope: &mut Scope<'a>,
    element: Node<'a>,
    plan: &Plan,
    report: &mut Report<'_>,
) {
    let is_concerned = element.attributes().any(|it| is_property(&it) || it.name() == ROLE);
    if !is_concerned || !plan.follows_html || plan.own_attributes.contains(ROLE) {
        return;
    }
    let subject = scope.subject;
    let all = plan.semantics.iter().map(|&place| &subject.book.aria.semantics[place]);
    let mut answers = all.map(|each| (scope.test(each.on, element), each));
    let found = answers.find(|(answer, _)| *answer != Truth::No);
    let semantics = found.filter(|(answer, _)| *answer == Truth::Yes).map(|(_, it)| it);
    let mut check = AriaCheck { scope, element, semantics, report };

    let written =
        subject.attribute(element, ROLE).and_then(|attribute| check.written_role(attribute));
    let role = match subject.given(element, ROLE) {
        Given::Absent => semantics.map(|it| it.role.as_deref().unwrap_or(EVERY_ROLE)),
        Given::Text(_) => written,
        Given::Unknown | Given::Computed => None,
    };
    let role = role.and_then(|name| subject.book.aria.roles.get_key_value(name));
    for attribute in element.attributes().filter(is_property) {
        check.property(attribute, role);
    }
    if let Some((name, role)) = role.filter(|_| written.is_some()) {
        check.required_properties(name, role);
    }
}

struct AriaCheck<'c, 'a, 'r> {
    scope: &'c Scope<'a>,
    element: Node<'a>,
    /// `None` if code decides which apply.
    semantics: Option<&'a Semantics>,
    report: &'c mut Report<'r>,
}

impl<'a> AriaCheck<'_, 'a, '_> {
    /// The role that the attribute gives, if the element may have it. Later words are fallbacks.
    fn written_role(&mut self, attribute: Attribute<'a>) -> Option<&'a str> {
        let (aria, element) = (&self.scope.subject.book.aria, self.element);
        let (value, tag) = (self.scope.subject.value(attribute)?, || tag_of(element));
        let mut report = |code, word: &str, message| {
            let start = offset_of(word, value);
            self.report.value(code, element, attribute, start..start + word.len(), message);
        };
        let known = |word| aria.role_name(word);
        let Some(first) = value.split_ascii_whitespace().next() else {
            report(breaches::BAD_ATTRIBUTE_VALUE, value, format!("`role` on {} is empty", tag()));
            return None;
        };
        if let Some(word) = value.split_ascii_whitespace().find(|word| known(word).is_none()) {
            let near = nearest_name(word, aria.roles.keys().map(String::as_str));
            report(
                breaches::BAD_ATTRIBUTE_VALUE,
                word,
                format!("there is no role `{}`{near}", short(word)),
            );
        }
        let name = known(first)?;
        let Some(Semantics { role, roles: others, .. }) = self.semantics else { return Some(name) };
        if role.as_deref() == Some(name) {
            report(
                codes::REDUNDANT_ROLE,
                first,
                format!("{} has the role `{name}` already", tag()),
            );
        } else if !lists(others, name) {
            let takes = match alternatives(others.iter().map(|each| format!("`{each}`"))) {
                none if none.is_empty() => "no other role".to_owned(),
                some => some,
            };
            let message = format!("{} cannot have the role `{name}` here; it takes {takes}", tag());
            report(codes::ROLE_NOT_ALLOWED, first, message);
            return None;
        }
        Some(name)
    }

    /// `role` is `None` if it is not known.
    fn property(&mut self, attribute: Attribute<'a>, role: Option<(&String, &Role)>) {
        let (subject, element) = (self.scope.subject, self.element);
        let (aria, name) = (&subject.book.aria, &*attribute.name().to_ascii_lowercase());
        if subject.document.store.holds_code(attribute.raw.name) {
            return;
        } else if !aria.properties.contains(name) {
            let near = nearest_name(name, aria.properties.iter().map(String::as_str));
            let message = format!("ARIA has no attribute `{}`{near}", short(name));
            return self.report.attribute(breaches::UNKNOWN_ATTRIBUTE, element, attribute, message);
        }
        let reason = match (aria.bar(name, self.semantics, role.map(|(_, role)| role)), role) {
            (Some(Bar::ByElement), _) => String::new(),
            (Some(Bar::ByRole), Some((own, _))) => {
                format!(" while its role is `{own}`; give it a role that takes this")
            }
            (Some(Bar::LacksRole), _) => {
                let fitting = aria.roles.iter().filter(|(_, role)| role.takes(name));
                format!(
                    ", which needs the role {}",
                    alternatives(fitting.map(|(it, _)| format!("`{it}`")))
                )
            }
            _ => return,
        };
        let message = format!("{} cannot have `{name}`{reason}", tag_of(element));
        self.report.attribute(codes::ATTRIBUTE_NOT_ALLOWED, element, attribute, message);
    }

    fn required_properties(&mut self, name: &str, role: &Role) {
        let Some(semantics) = self.semantics else { return };
        for property in role.requires.iter().filter(|it| !lists(&semantics.supplies, it)) {
            if self.scope.subject.given(self.element, property) == Given::Absent {
                let tag = tag_of(self.element);
                let message =
                    format!("{tag} needs the attribute `{property}`, as its role is `{name}`");
                self.report.node(breaches::MISSING_ATTRIBUTE, self.element, message);
            }
        }
    }
}
