//! Declarative shadow DOM: a host shows its shadow root, whose slots show the host's children.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::dtd::display::Display;
use crate::tree::arena::Id;
use crate::tree::{Document, Edge, Node, NodeType};

const MODE: &str = "shadowrootmode";

/// The children that each slot of a document shows.
#[derive(Default)]
struct Assignments(OnceLock<HashMap<Id, Vec<Id>>>);

fn has_display(node: Node<'_>, display: Display) -> bool {
    node.row_data().is_some_and(|row| row.display == display)
}

#[derive(Default)]
struct HasRoots(OnceLock<bool>);

/// Whether the document may have a shadow root. Few do, and the others need no search in each
/// element. An edited one is not looked through, since that could follow every edit.
pub(super) fn may_have_roots(document: &Document) -> bool {
    let store = &document.store;
    let search = || store.attribute(store.attributes_since(0), MODE).is_some();
    document.revision.edits > 0 || *document.memo::<HasRoots>().0.get_or_init(search)
}

/// The child that shows in place of the others (HTML 13.2.6.4.4, a `template` start tag).
#[inline]
pub(super) fn root(host: Node<'_>) -> Option<Node<'_>> {
    host.children().find(|&child| has_display(child, Display::ShadowRoot) && has_mode(child))
}

#[cold]
fn has_mode(template: Node<'_>) -> bool {
    let is_mode = |mode: &str| ["open", "closed"].iter().any(|it| it.eq_ignore_ascii_case(mode));
    template.attribute(MODE).is_some_and(is_mode)
}

/// The nodes that a slot shows in place of its own content, if there are any.
pub(super) fn assigned(slot: Node<'_>) -> Option<impl DoubleEndedIterator<Item = Node<'_>>> {
    let document = slot.document;
    let all = document.memo::<Assignments>().0.get_or_init(|| assign(document.root()));
    Some(all.get(&slot.id)?.iter().filter_map(|&id| document.node(id)))
}

/// Gives each child of a host to the first slot with its name (DOM 4.2.2.3).
fn assign(top: Node<'_>) -> HashMap<Id, Vec<Id>> {
    let mut by_slot = HashMap::new();
    // The shadow roots that are still to come, and those that are open with their host's children.
    let mut coming = Vec::new();
    let mut open: Vec<(Node<'_>, HashMap<&str, Vec<Id>>)> = Vec::new();
    for edge in top.walk() {
        let node = match edge {
            Edge::Enter(node) => node,
            Edge::Leave(node) => {
                open.pop_if(|(shadow, _)| *shadow == node);
                continue;
            }
        };
        if coming.pop_if(|shadow| *shadow == node).is_some() {
            let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
            let children = node.parent().into_iter().flat_map(Node::children);
            for child in children.filter(|&child| child != node && is_slottable(child)) {
                by_name
                    .entry(child.attribute("slot").unwrap_or_default())
                    .or_default()
                    .push(child.id);
            }
            open.push((node, by_name));
        } else if has_display(node, Display::Slot)
            && let Some((_, by_name)) = open.last_mut()
            && let Some(children) = by_name.remove(node.attribute("name").unwrap_or_default())
        {
            by_slot.insert(node.id, children);
        }
        coming.extend(root(node));
    }
    by_slot
}

fn is_slottable(node: Node<'_>) -> bool {
    matches!(node.node_type(), NodeType::Element | NodeType::Text)
}
