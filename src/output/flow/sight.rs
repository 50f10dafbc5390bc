//! Which elements a reader sees.

use rustc_hash::FxHashSet;

use super::look::Look;
use super::style::Is;
use super::{permalink, tex};
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::tree::{Edge, Node, NodeId};

/// How many nodes of a hidden element are searched for a block. With no bound, hidden elements
/// inside one another would be quadratic.
const NEARBY_DESCENDANTS: usize = 64;

/// What one call was asked to show.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    /// The node that was asked for, which is never left out.
    pub asked: Node<'a>,
    pub drops_hidden_blocks: bool,
    pub left_out: Option<&'a FxHashSet<NodeId>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seen {
    Whole,
    /// It has its place, but nothing in it shows.
    Outline,
    /// It is not painted, but for the elements in it that say that they are.
    Parts,
    Nothing,
}

impl<'a> Sight<'a> {
    /// With every option off.
    pub fn of(asked: Node<'a>) -> Sight<'a> {
        Sight { asked, drops_hidden_blocks: false, left_out: None }
    }

    /// Whether the element takes a place, as a cell does in its row.
    pub fn has_place(&self, element: Node<'a>) -> bool {
        self.sees(&Look::of(element)) != Seen::Nothing
    }

    #[inline]
    pub(super) fn leaves_out(&self, node: Node<'_>) -> bool {
        self.left_out.is_some_and(|nodes| nodes.contains(&node.id()))
    }

    #[inline(always)]
    pub(super) fn sees(&self, look: &Look<'a>) -> Seen {
        let Look { node, kind, display, style, .. } = *look;
        if node == self.asked {
            return Seen::Whole;
        }
        let is_closed = display == Display::Dialog && node.attribute("open").is_none();
        let is_removed = style.has(Is::Removed) || is_closed;
        let is_hidden = (is_removed || style.has(Is::Invisible)) && self.respects_hiding(look);
        if is_hidden && !is_removed && !self.leaves_out(node) && !visible_parts(node).is_empty() {
            return Seen::Parts;
        }
        if is_hidden || self.leaves_out(node) {
            let keeps_place = look.is_block && !matches!(kind, Kind::Row | Kind::Rule);
            let takes_room = keeps_place && !(is_hidden && is_removed);
            return if takes_room { Seen::Outline } else { Seen::Nothing };
        }
        // An image that has its TeX looks like a formula.
        let is_image = || match display {
            Display::Tex => node.kind() == Some(Kind::Image),
            _ => matches!(kind, Kind::Image),
        };
        match display {
            Display::None => Seen::Nothing,
            Display::Replaced => Seen::Outline,
            Display::Embed if node.url().is_some() => Seen::Outline,
            _ if style.has(Is::Decoration) && is_picture_of_formula(node) => Seen::Nothing,
            _ if style.has(Is::Decoration) && is_tooltip(node) => Seen::Nothing,
            _ if style.has(Is::Rendering) && is_before_source(node) => Seen::Nothing,
            _ if is_image() && follows_hidden_formula(node) => Seen::Nothing,
            _ if kind == Kind::Link && permalink::is_sign(node) => Seen::Nothing,
            _ if node.hides_content(kind) => Seen::Outline,
            _ => Seen::Whole,
        }
    }

    /// A hidden block is often a tab or a menu that one click shows. A hidden formula is often
    /// the source of the picture that follows it.
    #[cold]
    fn respects_hiding(&self, look: &Look<'_>) -> bool {
        let next = look.node.next_siblings().find(|node| node.is_content());
        let is_picture = |next: Node<'_>| {
            next.kind() == Some(Kind::Image) || Look::of(next).style.has(Is::Decoration)
        };
        if is_formula(look.node) && next.is_some_and(is_picture) {
            return false;
        }
        let mut inside = look.node.descendants().take(NEARBY_DESCENDANTS);
        self.drops_hidden_blocks
            || !(look.is_block || (look.kind != Kind::Field && inside.any(|node| !node.is_htext())))
    }
}

/// Whether it is a formula, or wraps one and nothing else.
fn is_formula(node: Node<'_>) -> bool {
    let mut both = std::iter::once(node).chain(node.only_content());
    both.any(|node| node.kind() != Some(Kind::Image) && Look::of(node).display == Display::Formula)
}

/// Renderers write each formula twice: as MathML, and before or after that for the eye.
fn is_picture_of_formula(decoration: Node<'_>) -> bool {
    let next = || decoration.next_siblings().find(|node| node.is_content());
    decoration.previous_siblings().find(|node| node.is_content()).is_some_and(is_formula)
        || (decoration.parent().is_some_and(tex::is_rendering) && next().is_some_and(is_formula))
}

/// Whether it only repeats the start of the label of the wordless button before it, as "Copy" does.
fn is_tooltip(decoration: Node<'_>) -> bool {
    let Some(text) = decoration.only_content().and_then(Node::value) else { return false };
    let button = decoration.previous_sibling().filter(|node| node.kind() == Some(Kind::Field));
    button.is_some_and(|button| {
        button.attribute("aria-label").is_some_and(|label| label.starts_with(text.trim()))
            && !button.descendants().take(NEARBY_DESCENDANTS).any(Node::is_words)
    })
}

fn follows_hidden_formula(image: Node<'_>) -> bool {
    let previous = image.previous_siblings().find(|node| node.is_content());
    previous.is_some_and(|node| is_formula(node) && Look::of(node).style.has(Is::Removed))
}

/// MathJax 2 writes a placeholder and then a rendering before the script that has the TeX.
fn is_before_source(rendering: Node<'_>) -> bool {
    let mut next = rendering.next_siblings().filter(|node| node.is_content()).take(2);
    let script = next.find(|&node| !tex::is_rendering(node));
    script.is_some_and(|node| node.kind() == Some(Kind::Script) && tex::of_script(node).is_some())
}

/// The outermost elements in an invisible one that have `visibility: visible` (CSS 2.1, 11.2).
pub(super) fn visible_parts(element: Node<'_>) -> Vec<Node<'_>> {
    let (mut walk, mut parts) = (element.walk(), Vec::new());
    for _ in 0..2 * NEARBY_DESCENDANTS {
        let Some(edge) = walk.next() else { break };
        if let Edge::Enter(node) = edge
            && let Look { style, .. } = Look::of(node)
            && (style.has(Is::Visible) || style.has(Is::Removed))
        {
            walk.skip_children();
            parts.extend(style.has(Is::Visible).then_some(node));
        }
    }
    parts
}
