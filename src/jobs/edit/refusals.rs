//! Refuses the edits that may break a template, or that would leave some matches out.

use std::collections::{HashMap, HashSet};

use super::blocks;
use super::plan::{Fate, Plan};
use super::targets::Target;
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::rule::{Facts, Rule};
use crate::output::source::at_node;
use crate::output::source::original::Original;
use crate::store::token::Slice;
use crate::tree::arena::Id;
use crate::tree::markup::Holds;
use crate::tree::{Document, Edge, Node, NodeType};

/// An element with no written tag is an error. If others have theirs, force leaves it out.
pub(super) fn pass_over_unwritten(
    plan: &Plan,
    document: &Document,
    targets: &mut Vec<Target>,
) -> Result<()> {
    let original = Original::of(document)?;
    let is_unwritten =
        |target: &mut Target| plan.needs_start_tag() && !original.has_start_tag(target.element);
    let unwritten: Vec<Target> = targets.extract_if(.., is_unwritten).collect();
    let Some(&Target { element: id, .. }) = unwritten.first() else { return Ok(()) };
    let kind = match (targets.is_empty(), plan.is_forced) {
        (true, _) => ErrorKind::Edit,
        (false, false) => ErrorKind::Risk,
        (false, true) => return Ok(()),
    };
    Err(at_node(Node { document, id }, Error::new(kind, original.why_unwritten(id))))
}

/// If the plan drops content, no target is inside another.
pub(super) fn check(plan: &Plan, document: &Document, targets: &[Target]) -> Result<()> {
    if plan.is_forced || !document.dtd().has_code() {
        return Ok(());
    }
    let node = |id| Node { document, id };
    if plan.needs_end_tag() {
        let original = Original::of(document)?;
        let unclear = with_unclear_ends(&original);
        let is_unclear = |target: &&Target| {
            unclear.as_ref().is_some_and(|unclear| {
                target.all().any(|id| unclear.contains(&id))
                    || target.all().all(|id| lacks_end_tag(&original, id))
            })
        };
        if let Some(element) = targets.iter().find(is_unclear).map(|target| node(target.element)) {
            let name = element.name().unwrap_or_default();
            return Err(risk(
                element,
                format!("it is unclear which end tag belongs to this `{name}`"),
            ));
        }
    }
    for element in targets.iter().flat_map(Target::all).map(node) {
        let own = code_of(element).filter(|_| plan.fate != Fate::Kept);
        let name = code_name(element).filter(|_| plan.name.is_some());
        let inside = element.descendants().take_while(|_| plan.drops_content()).flat_map(code_of);
        if let Some(code) = own.chain(name).chain(inside).next() {
            let line = code.lines().next().unwrap_or_default();
            return Err(risk(element, format!("the edit would drop the code `{line:.60}`")));
        }
    }
    Ok(())
}

fn risk(element: Node<'_>, message: String) -> Error {
    at_node(element, Error::new(ErrorKind::Risk, message))
}

fn code_name(element: Node<'_>) -> Option<&str> {
    element
        .name()
        .filter(|_| element.traits().is_some_and(|own| own.facts.has(Facts::NAMED_BY_CODE)))
}

/// The code in one node, without that in its children.
fn code_of(node: Node<'_>) -> impl Iterator<Item = &str> {
    let store = &node.document.store;
    let whole = node.value().filter(|_| node.node_type() == NodeType::Code).or(code_name(node));
    let text = node.value().filter(|_| whole.is_none()).map(|_| node.data().data.text());
    let attributes = node.attributes().flat_map(|each| [each.raw.name, each.raw.value]);
    let pieces = move |slice: Slice| {
        store.code_in(slice).filter_map(move |piece| store.text(slice).get(piece))
    };
    whole.into_iter().chain(text.into_iter().chain(attributes).flat_map(pieces))
}

/// The elements that start in one branch of the code and end in another, and those of the same name
/// around them, which may have been given each other's end tags. `None` if there is no code.
fn with_unclear_ends(original: &Original<'_>) -> Option<HashSet<Id>> {
    let root = original.document.root();
    let pieces: Vec<&str> = root.descendants().flat_map(code_of).collect();
    let mut steps = blocks::steps(&pieces).into_iter();
    let (mut branches, mut fresh) = (vec![0], 1_usize..);
    let (mut unclear, mut unclear_by_name) = (HashSet::new(), HashMap::new());
    // For each open element: its branch, and how many of its name were unclear at its start.
    let mut open = Vec::new();
    for edge in root.walk() {
        match edge {
            Edge::Enter(node) => {
                if let Some(name) = node.name() {
                    open.push((branches.last().copied(), unclear_by_name.get(name).copied()));
                }
                for step in steps.by_ref().take(code_of(node).count()) {
                    branches.truncate(branches.len().saturating_sub(step.closes));
                    let opens = step.opens + usize::from(branches.is_empty());
                    branches.extend(fresh.by_ref().take(opens));
                }
            }
            Edge::Leave(node) => {
                let Some(name) = node.name() else { continue };
                if open.pop()
                    != Some((branches.last().copied(), unclear_by_name.get(name).copied()))
                    && !node.is_implied()
                {
                    unclear.insert(node.id);
                    unclear_by_name.insert(name, unclear.len());
                }
            }
        }
    }
    (!pieces.is_empty()).then_some(unclear)
}

/// Whether an element has no end tag, though HTML does not let it be left out.
fn lacks_end_tag(original: &Original<'_>, id: Id) -> bool {
    let may_omit = original.traits(id).is_some_and(|own| {
        own.facts.has(Facts::IMPLIED_END)
            || own.rule.is_table_part()
            || matches!(own.rule, Rule::Root | Rule::Head | Rule::Body)
    });
    !may_omit
        && original.holds(original.arena[id].label) != Holds::Nothing
        && original.self_closing(id).is_none()
        && original.end_tag(id).is_none()
}
