//! Which elements may stand at a place. The check itself is asked, so that what an editor offers
//! is what passes.

use indexmap::IndexMap;

use super::report::Report;
use super::structure::StructureCheck;
use crate::dtd::Syntax;
use crate::dtd::element::RowData;
use crate::dtd::rule::{Facts, Rule};
use crate::tree::{Edge, Node};

/// A row, and an element of it that is in the document but has no parent.
pub(crate) type Candidate<'a> = (&'a RowData, Node<'a>);

/// The rows of those candidates that may take the place of `probe`, each with the number of tags that
/// would be left out before it. `is_closed_later` tells whether an element has its own end tag.
pub(crate) fn elements_at<'a>(
    probe: Node<'a>,
    candidates: &[Candidate<'a>],
    is_closed_later: impl Fn(Node<'a>) -> bool,
) -> Vec<(&'a RowData, usize)> {
    let (mut structure, mut report) =
        (StructureCheck::new(probe.document, &[]), Report::new(probe.document));
    check_up_to(probe, &mut structure, &mut report);
    let mut found = IndexMap::new();
    for (ends, parent) in probe.ancestors().enumerate() {
        let admitted = admitted_in(parent, candidates, &mut structure);
        let mut offer = |all: &[Candidate<'a>], left_out: usize| {
            all.iter().for_each(|&(row, _)| _ = found.entry(&*row.name).or_insert((row, left_out)));
        };
        offer(&admitted, ends);
        for &(_, implied) in admitted.iter().filter(|(row, _)| row.omit_start) {
            structure.undoing(|structure| {
                structure.visit(Edge::Enter(implied), &mut report);
                offer(&admitted_in(implied, candidates, structure), ends + 1);
                structure.visit(Edge::Leave(implied), &mut report);
            });
        }
        let may_end_unwritten = parent.row_data().is_some_and(|row| row.omit_end)
            && parent.parent().is_some_and(Node::is_element)
            && structure.may_end()
            && !is_closed_later(parent);
        if !may_end_unwritten {
            break;
        }
        structure.visit(Edge::Leave(parent), &mut report);
    }
    found.into_values().collect()
}

/// Leaves the check with the probe's ancestors open.
fn check_up_to<'a>(probe: Node<'a>, structure: &mut StructureCheck<'a>, report: &mut Report<'_>) {
    for top in content_root(probe).children() {
        let mut walk = top.walk();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) if node == probe => return,
                Edge::Enter(node) if node.is_template() => walk.skip_children(),
                _ => {}
            }
            structure.visit(edge, report);
        }
    }
}

fn admitted_in<'a>(
    parent: Node<'a>,
    candidates: &[Candidate<'a>],
    structure: &mut StructureCheck<'a>,
) -> Vec<Candidate<'a>> {
    let (document, namespace) = (parent.document, namespace_inside(parent));
    let is_html = document.dtd().syntax() == Syntax::Html;
    // The check leaves it to HTML's parser to give a page its root.
    let needs_root = is_html && !parent.is_element() && !document.is_partial();
    let fits = |&(row, node): &Candidate<'a>| {
        row.split_name().0 == namespace
            && (!needs_root || row.rule == Rule::Root)
            && structure.admits(node)
    };
    candidates.iter().copied().filter(fits).collect()
}

/// The name of the namespace in which HTML reads a tag inside this element, unless it is HTML's own.
fn namespace_inside(parent: Node<'_>) -> Option<&str> {
    let (names, name) = (parent.document.store.names(), parent.data().label.name()?);
    let holds_html = names.traits(name).facts.has(Facts::HOLDS_HTML | Facts::HOLDS_MATH_TEXT);
    let is_foreign = names.table().syntax == Syntax::Html && !holds_html;
    names.namespace_name(names.namespace(name)).filter(|_| is_foreign)
}

/// A template's content is a document of its own.
pub(super) fn content_root(element: Node<'_>) -> Node<'_> {
    element.ancestors().find(|node| node.is_template()).unwrap_or(element.document.root())
}
