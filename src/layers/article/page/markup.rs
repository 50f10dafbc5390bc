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
    judged: Vec<Judged<'a>>,
}

#[derive(Clone, Copy, Default)]
struct Judged<'a> {
    classes: &'a str,
    hints: HintSet,
    /// The first class, up to any digit.
    stem: Fingerprint,
}

impl<'a, 'h> Markup<'a, 'h> {
    pub fn new(hints: &'h Hints) -> Markup<'a, 'h> {
        Markup { hints, judged: vec![Default::default(); REMEMBERED] }
    }

    /// The hints and the style of an element that is inside `depth` nodes.
    #[inline]
    pub fn of(&mut self, node: Node<'a>, depth: usize) -> (HintSet, Fingerprint) {
        let name = Fingerprint::of(node.local_name().unwrap_or_default());
        let (mut hints, mut stem) = (self.hints.of_name(name), Fingerprint::default());
        // The classes of the outermost elements describe the whole page.
        if depth < 3 && is_frame(node) {
            return (hints, name.with(stem));
        }
        let hidden = HintSet::of(&[Hint::Hidden]);
        for attribute in node.attributes().take(MOST_ATTRIBUTES) {
            let value = || shortened(attribute.value());
            match attribute.name() {
                "class" => {
                    let judged = self.judge(value());
                    (hints, stem) = (hints.with(judged.hints), judged.stem);
                }
                "id" if node.kind() == Some(Kind::Heading) || value().len() > LONGEST_ID => {}
                "id" => hints |= self.hints.of_classes(value()),
                "role" | "data-testid" | "itemprop" => hints |= self.judge(value()).hints,
                "rel" if value() == "author" => hints |= HintSet::of(&[Hint::Author]),
                "hidden" => hints |= hidden,
                "aria-hidden" if value() == "true" => hints |= hidden,
                "style" if hides(value()) => hints |= hidden,
                _ => {}
            }
        }
        (hints, name.with(stem))
    }

    #[inline]
    fn judge(&mut self, classes: &'a str) -> &Judged<'a> {
        let slot = &mut self.judged[FxBuildHasher.hash_one(classes) as usize % REMEMBERED];
        if slot.classes != classes {
            let stem = classes.bytes().take_while(|byte| *byte > b' ' && !byte.is_ascii_digit());
            let stem = stem.fold(Fingerprint::default(), Fingerprint::then);
            *slot = Judged { classes, hints: self.hints.of_classes(classes), stem };
        }
        slot
    }
}

#[inline]
fn shortened(value: &str) -> &str {
    let is_long = value.len() > LONGEST_VALUE;
    if is_long { &value[..value.floor_char_boundary(LONGEST_VALUE)] } else { value }
        .trim_ascii_start()
}

/// Whether it is the root element, or follows the head as a body does.
fn is_frame(node: Node<'_>) -> bool {
    let is_head =
        |node: Node<'_>| node.row().is_some_and(|row| row.kind() == Kind::Metadata && !row.htext());
    node.document().root_element() == Some(node)
        || node.previous_siblings().find(|node| node.is_element()).is_some_and(is_head)
}

fn hides(style: &str) -> bool {
    memchr::memchr_iter(b':', style.as_bytes()).any(|colon| {
        let value = style.as_bytes()[colon + 1..].trim_ascii_start().first_chunk::<4>();
        let property = || style[..colon].rsplit(';').next().unwrap_or_default().trim();
        value.is_some_and(|value| value.eq_ignore_ascii_case(b"none"))
            && property().eq_ignore_ascii_case("display")
    })
}
