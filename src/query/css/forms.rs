//! The states of form controls on a page that has just loaded: HTML §4.16.3, "Pseudo-classes".

use std::collections::HashMap;

use selectors::attr::{AttrSelectorOperator, ParsedCaseSensitivity};

use super::test::{Axis, Part, Simple, Test, Value};
use crate::dtd::rule::{Facts, Rule};
use crate::tree::Node;
use crate::tree::views::{Field, Form};

/// The types of `input` to which `required` does not apply.
const NEVER_REQUIRED: &[&str] = &["hidden", "range", "color", "submit", "image", "reset", "button"];

fn has_rule(rule: Rule) -> Test {
    Test::Simple(Simple::HasRule(rule))
}

fn has_fact(fact: Facts) -> Test {
    Test::Simple(Simple::HasFact(fact))
}

fn has(name: &str, value: Option<&str>) -> Test {
    let value = value.map(|text| Value {
        operator: AttrSelectorOperator::Equal,
        text: text.into(),
        case: ParsedCaseSensitivity::AsciiCaseInsensitive,
    });
    Test::Simple(Simple::Attribute { name: name.into(), in_any_namespace: false, value })
}

fn is_control_or_group() -> Test {
    let controls = [Rule::Button, Rule::Input, Rule::Select, Rule::TextArea].map(has_rule);
    Test::Any(controls.into_iter().chain([has_fact(Facts::GROUPS_FIELDS)]).collect())
}

fn is_option_or_group() -> Test {
    Test::Any(vec![has_rule(Rule::Option), has_rule(Rule::OptionGroup)])
}

/// A child of a disabled group of fields, other than its first legend.
fn is_in_disabled_group() -> Test {
    let legend = || has_fact(Facts::LABELS_GROUP);
    let first_legend = Test::All(vec![legend(), Test::not(Test::related(Axis::Earlier, legend()))]);
    let group = Test::All(vec![has_fact(Facts::GROUPS_FIELDS), has("disabled", None)]);
    Test::All(vec![Test::related(Axis::Parent, group), Test::not(first_legend)])
}

fn is_disabled_control() -> Test {
    let by_group = Test::related(Axis::Ancestor, is_in_disabled_group());
    Test::Any(vec![has("disabled", None), is_in_disabled_group(), by_group])
}

/// Whether the `owner` that an option belongs to passes. One in a list or another option has none.
fn has_owner(owner: Rule, test: Test) -> Test {
    let ends = [owner, Rule::Select, Rule::OptionList, Rule::Option].map(has_rule);
    let tests = [Test::Any(ends.into()), Test::All(vec![has_rule(owner), test])];
    Test::Nearest(Part::default(), Box::new(tests))
}

/// HTML §4.15, "Disabled elements".
pub(super) fn disabled() -> Test {
    let by_itself_or_select =
        vec![has("disabled", None), has_owner(Rule::Select, is_disabled_control())];
    Test::Any(vec![
        Test::All(vec![is_control_or_group(), is_disabled_control()]),
        Test::All(vec![is_option_or_group(), Test::Any(by_itself_or_select)]),
        Test::All(vec![
            has_rule(Rule::Option),
            has_owner(Rule::OptionGroup, has("disabled", None)),
        ]),
    ])
}

pub(super) fn enabled() -> Test {
    let can_be_disabled = Test::Any(vec![is_control_or_group(), is_option_or_group()]);
    Test::All(vec![can_be_disabled, Test::not(disabled())])
}

pub(super) fn required() -> Test {
    Test::All(vec![has("required", None), can_be_required()])
}

pub(super) fn optional() -> Test {
    Test::All(vec![Test::not(has("required", None)), can_be_required()])
}

fn can_be_required() -> Test {
    let exempt = Test::Any(NEVER_REQUIRED.iter().map(|name| has("type", Some(name))).collect());
    let input = Test::All(vec![has_rule(Rule::Input), Test::not(exempt)]);
    Test::Any(vec![input, has_rule(Rule::Select), has_rule(Rule::TextArea)])
}

fn is_marked_input(element: Node<'_>, of_type: &str) -> bool {
    element.rule() == Some(Rule::Input)
        && element.attribute("checked").is_some()
        && element.attribute("type").is_some_and(|own| own.eq_ignore_ascii_case(of_type))
}

/// Whether the element is checked, where that does not depend on any other.
pub(super) fn is_checked_alone(element: Node<'_>) -> Option<bool> {
    let has_rivals = element.rule() == Some(Rule::Option) || is_marked_input(element, "radio");
    (!has_rivals).then(|| is_marked_input(element, "checkbox"))
}

/// The rest under `top`, each with whether it is checked. A later answer overrules an earlier one.
pub(super) fn rivals(top: Node<'_>) -> Vec<(Node<'_>, bool)> {
    let (mut answers, mut chosen) = (Vec::new(), Vec::new());
    let (mut owners, mut radios) = (HashMap::new(), Vec::new());
    for node in std::iter::once(top).chain(top.live_descendants()) {
        if let Some(form) = node.view::<Form>() {
            owners.extend(form.fields().map(|field| (field.id, node.id)));
        } else if is_marked_input(node, "radio") {
            radios.push(node);
        } else if node.rule() == Some(Rule::Option) {
            answers.push((node, node.attribute("selected").is_some()));
        } else if node.rule() == Some(Rule::Select)
            && node.attribute("multiple").is_none()
            && let Some(select) = node.view::<Field>()
        {
            chosen.extend(select.options().map(|option| (option, false)));
            chosen.extend(select.selected().map(|option| (option, true)));
        }
    }
    // Of the radio buttons with one form and one name, the last unchecks the others.
    let mut groups = HashMap::new();
    for radio in radios {
        answers.push((radio, true));
        if let Some(name) = radio.attribute("name").filter(|name| !name.is_empty()) {
            let earlier = groups.insert((owners.get(&radio.id), name), radio);
            answers.extend(earlier.map(|earlier| (earlier, false)));
        }
    }
    answers.append(&mut chosen);
    answers
}
