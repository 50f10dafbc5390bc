//! Keeps an edit from ending a `noscript` early. A browser with scripts reads all of one as raw
//! text, so its end tag counts even in a comment or a style sheet there.

use std::iter::once;

use super::refusal::Refusal;
use crate::base::error::Result;
use crate::base::search::{ends_name, skip};
use crate::dtd::Syntax;
use crate::dtd::rule::Rule;
use crate::tree::arena::Id;
use crate::tree::markup::{Holds, raw_text_is_safe};
use crate::tree::{Node, NodeType};

/// Checks a node that is about to move into `parent`.
pub(super) fn arrival(parent: Node<'_>, node: Node<'_>) -> Result<()> {
    // Search up or down, whichever is shorter.
    let steps = parent.ancestors().zip(node.descendants()).count();
    if parent.ancestors().nth(steps).is_none() && around(parent).is_none() {
        return Ok(());
    }
    let is_html = node.document.dtd().syntax() == Syntax::Html;
    let is_unescaped = |node: &Node<'_>| {
        node.node_type() == NodeType::Comment || (is_html && node.holds() == Holds::RawText)
    };
    let mut nodes = once(node).chain(node.descendants()).filter(is_unescaped);
    nodes.try_for_each(|node| text(parent, &node.value().map_or_else(|| node.text(), String::from)))
}

/// Checks an element that has its new name. Gives it back if it is now a checked fallback.
pub(super) fn renamed(element: Node<'_>) -> Result<Option<Id>> {
    if element.is_script_fallback() && !is_in_checked_namesake(element, element) {
        element.children().try_for_each(|each| arrival(element, each))?;
    }
    Ok(element.is_script_fallback().then_some(element.id))
}

/// Checks an element that is about to move into `parent`, which is in a new sibling of it. Gives
/// the new fallback around it, if there is one.
#[cfg(feature = "edit")]
pub(super) fn wrapping(parent: Node<'_>, element: Node<'_>) -> Result<Option<Id>> {
    let up = once(parent).chain(parent.ancestors());
    let mut wrappers = up.take_while(|above| Some(*above) != element.parent());
    let new = wrappers.find(|wrapper| wrapper.is_script_fallback());
    if new.is_some_and(|new| !is_in_checked_namesake(element, new)) {
        arrival(parent, element)?;
    }
    Ok(new.map(|new| new.id))
}

/// Checks text that will be written without escapes inside `parent`.
pub(super) fn text(parent: Node<'_>, text: &str) -> Result<()> {
    let dtd = parent.document.dtd();
    let ends_fallback = |tag: &str| {
        let name = &tag[..skip(tag.as_bytes(), 0, |byte| !ends_name(byte))];
        dtd.element(name).is_some_and(|row| row.0.rule == Rule::ScriptFallback)
    };
    // The text is asked first, since the way up can be long.
    let may_end =
        text.match_indices("</").any(|(at, mark)| ends_fallback(&text[at + mark.len()..]));
    match may_end.then(|| around(parent)).flatten() {
        Some(around) if !raw_text_is_safe(around, text) => {
            Err(Refusal::EndsFallback(around.name().unwrap_or_default().into()).into())
        }
        _ => Ok(()),
    }
}

fn around(node: Node<'_>) -> Option<Node<'_>> {
    once(node).chain(node.ancestors()).find(|node| node.is_script_fallback())
}

/// What was checked for one fallback is safe in a `new` one of the same name. A fallback that the
/// parser made proves nothing, since it may hold its own end tag in a comment. The search gives up
/// where it would cost more than a check of all that the element holds.
fn is_in_checked_namesake(element: Node<'_>, new: Node<'_>) -> bool {
    let checked = element.document.editing().checked_fallbacks();
    let is_namesake = |above: Node<'_>| above.name() == new.name() && checked.contains(&above.id);
    element.ancestors().zip(element.descendants()).any(|(above, _)| is_namesake(above))
}
