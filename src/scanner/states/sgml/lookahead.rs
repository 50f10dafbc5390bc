//! Looks ahead for the end tag of an undeclared element, since no model says where that ends.

use std::collections::HashMap;

use super::Sgml;
use crate::scanner::Scanner;

/// How far past a start tag its end tag is sure to be seen.
const SIGHT: usize = 256 << 10;

/// The result of the last look ahead. Offsets count from the text's start, not a stream window's.
#[derive(Default)]
pub(super) struct EndTags {
    /// The look ahead covers the start tags before this offset.
    known_until: u64,
    /// The offsets of the start tags that have an end tag, in order.
    closed: Vec<u64>,
}

impl Scanner<Sgml> {
    /// Whether the current start tag has an end tag. One look serves the next [`SIGHT`] bytes.
    #[cold]
    pub(super) fn has_end_tag(&mut self, input: &str) -> bool {
        let base = if self.states.frame.is_document() { self.store.source().dropped } else { 0 };
        let own = base + self.start as u64;
        if self.states.frame.end_tags.as_ref().is_none_or(|known| own >= known.known_until) {
            let end = self.start + 2 * SIGHT;
            if end + super::MARGIN > input.len() && !self.is_whole() {
                self.states.reach = end;
                return false;
            }
            let closed = self.closed_tags(&input[..input.floor_char_boundary(end)], base);
            let known = EndTags { known_until: own + SIGHT as u64, closed };
            self.states.frame.end_tags = Some(Box::new(known));
        }
        self.states.frame.end_tags.as_ref().is_some_and(|it| it.closed.binary_search(&own).is_ok())
    }

    /// Pairs each end tag with the last unpaired start tag of its name.
    fn closed_tags(&self, input: &str, base: u64) -> Vec<u64> {
        let concrete = &self.states.concrete;
        let mut unpaired: HashMap<_, Vec<u64>> = HashMap::new();
        let mut closed = Vec::new();
        for at in memchr::memchr_iter(b'<', &input.as_bytes()[self.start..]) {
            let tag = &input[self.start + at + 1..];
            let Some(name) = concrete.name(tag.strip_prefix('/').unwrap_or(tag)) else { continue };
            let starts = unpaired.entry(concrete.fold(name)).or_default();
            if tag.starts_with('/') {
                closed.extend(starts.pop());
            } else {
                starts.push(base + (self.start + at) as u64);
            }
        }
        closed.sort_unstable();
        closed
    }
}
