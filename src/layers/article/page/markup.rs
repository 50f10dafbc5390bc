//! What an element's name and attributes hint at.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::super::hints::{Fingerprint, Hint, HintSet, Hints};
use crate::{Kind, Node};

/// Many elements can share the attributes of one unclosed tag, so only this much of them is read.
pub const MOST_ATTRIBUTES: usize = 24;
const LONGEST_VALUE: usize = 256;
/// A longer `id` is made of a title's words, or is random.
const LONGEST_ID: usize = 32;
/// How many lists of classes are remembered.
const REMEMBERED: usize = 512;

pub struct Markup<'a, 'h> {
    hints: &'h Hints,
    /// Pages repeat their lists of classes, so each is judged once. A list takes the place of an
    /// earlier one with a like hash, which keeps a look-up quick whatever the page holds.
    judged: Vec<(&'a str, HintSet)>,
}

impl<'a, 'h> Markup<'a, 'h> {
    pub fn new(hints: &'h Hints) -> Markup<'a, 'h> {
        Markup { hints, judged: vec![Default::default(); REMEMBERED] }
    }

    /// The hints and the style of an element that is inside `depth` nodes.
    pub fn of(&mut self, node: Node<'a>, depth: usize) -> (HintSet, Fingerprint) {
        let mut style = Fingerprint::of(node.local_name().unwrap_or_default());
        let mut hints = self.hints.of_name(style);
        // The classes of the outermost elements describe the whole page.
        if depth < 3 && is_frame(node) {
            return (hints, style);
        }
        let hidden = HintSet::of(&[Hint::Hidden]);
        for attribute in node.attributes().take(MOST_ATTRIBUTES) {
            let value = || {
                let value = attribute.value();
                value[..value.floor_char_boundary(LONGEST_VALUE)].trim_ascii_start()
            };
            match attribute.name() {
                "class" => {
                    hints |= self.of_classes(value());
                    let stem = value().bytes().take_while(|b| *b > b' ' && !b.is_ascii_digit());
                    style = stem.fold(style, Fingerprint::then);
                }
                "id" if node.kind() == Some(Kind::Heading) || value().len() > LONGEST_ID => {}
                "id" => hints |= self.hints.of_classes(value()),
                "role" | "data-testid" | "itemprop" => hints |= self.of_classes(value()),
                "rel" if value() == "author" => hints |= HintSet::of(&[Hint::Author]),
                "hidden" => hints |= hidden,
                "aria-hidden" if value() == "true" => hints |= hidden,
                "style" if hides(value()) => hints |= hidden,
                _ => {}
            }
        }
        (hints, style)
    }

    fn of_classes(&mut self, classes: &'a str) -> HintSet {
        let slot = &mut self.judged[FxBuildHasher.hash_one(classes) as usize % REMEMBERED];
        if slot.0 != classes {
            *slot = (classes, self.hints.of_classes(classes));
        }
        slot.1
    }
}

/// Whether it is the root element, or follows the head as a body does.
fn is_frame(node: Node<'_>) -> bool {
    let is_head =
        |node: Node<'_>| node.row().is_some_and(|row| row.kind() == Kind::Metadata && !row.htext());
    node.document().root_element() == Some(node)
        || node.previous_siblings().find(|node| node.is_element()).is_some_and(is_head)
}

fn hides(style: &str) -> bool {
    style.split(';').filter_map(|rule| rule.split_once(':')).any(|(property, value)| {
        property.trim().eq_ignore_ascii_case("display")
            && value.trim_start().get(..4).is_some_and(|value| value.eq_ignore_ascii_case("none"))
    })
}
