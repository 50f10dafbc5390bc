//! Attribute values.

use std::ops::Range;

use super::references::Context;
use super::{START_TAG, TOP_OF_PLANE, Xml, past_return};
use crate::base::error::Result;
use crate::base::search::{Lanes, at_most, equal, find};
use crate::input::characters::Reference;
use crate::scanner::{Scanner, State, Step};
use crate::store::token::{RawAttribute, Slice};

/// What the states inside a tag tell one another.
#[derive(Default)]
pub(super) struct PendingTag {
    /// The name of the attribute whose value comes next.
    pub name: Slice,
    /// A bit for the hash of each name so far. Only a collision prompts the search for duplicates.
    pub names_seen: u64,
    pub may_repeat: bool,
}

/// The lanes whose bytes must be checked or replaced in an attribute's value.
#[inline]
fn specials(lanes: Lanes) -> Lanes {
    equal(lanes, b'<') | equal(lanes, b'&') | at_most(lanes, 0x1F) | equal(lanes, TOP_OF_PLANE)
}

/// `AttValue`, after its opening quote.
pub(super) struct StateValue<const QUOTE: u8>;

impl<const QUOTE: u8> State<Xml> for StateValue<QUOTE> {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let (bytes, start) = (input.as_bytes(), scanner.at);
        let end = find(bytes, start, |lanes| equal(lanes, QUOTE) | specials(lanes));
        if bytes.get(end) != Some(&QUOTE) {
            return scanner.unusual_value(input, QUOTE);
        }
        let value = scanner.slice(input, start..end);
        scanner.push_attribute(value, end + 1)
    }
}

impl Scanner<Xml> {
    #[inline]
    fn push_attribute(&mut self, value: Slice, end: usize) -> Step {
        self.at = end;
        self.store.push_attribute(RawAttribute::new(self.states.tag.name, value));
        Step::Continue
    }

    #[inline(never)]
    fn unusual_value(&mut self, input: &str, quote: u8) -> Step {
        let bytes = input.as_bytes();
        let end = find(bytes, self.at, |lanes| equal(lanes, quote) | equal(lanes, b'<'));
        match bytes.get(end) {
            None => self.cut_short(START_TAG),
            Some(b'<') => self.fail(end, LESS_THAN_IN_VALUE),
            Some(_) => {
                let value = self.normalize(input, self.at..end);
                let step = value.map(|value| self.push_attribute(value, end + 1));
                self.settle(step)
            }
        }
    }

    /// Normalises an attribute's value (XML §3.3.3): expands references, and makes blanks spaces.
    pub(super) fn normalize(&mut self, input: &str, range: Range<usize>) -> Result<Slice> {
        let (mark, floor) = (self.store.decoded_len(), self.states.entities.depth());
        let mut at = range.start;
        while at < range.end {
            at = self.copy_value(&input[..range.end], at)?;
            while self.states.entities.depth() > floor {
                self.continue_entity(|scanner, text, at| scanner.copy_value(text, at))?;
            }
        }
        Ok(self.store.decoded_since(mark))
    }

    /// Copies up to the end of `input`, or through a reference that opens an entity.
    fn copy_value(&mut self, input: &str, mut at: usize) -> Result<usize> {
        let bytes = input.as_bytes();
        loop {
            let stop = find(bytes, at, specials);
            self.store.push_decoded(&input[at..stop]);
            let (character, next) = match bytes.get(stop) {
                None => return Ok(stop),
                Some(b'\r') if self.states.entities.has_raw_line_ends() => {
                    (' ', past_return(bytes, stop))
                }
                Some(b'\t' | b'\n' | b'\r') => (' ', stop + 1),
                Some(b'<') => self.fault(stop, LESS_THAN_IN_VALUE).map(|()| ('<', stop + 1))?,
                Some(b'&') => match self.reference(input, stop)? {
                    (Reference::Character(character), end) => (character, end),
                    (Reference::Entity(name), end) => {
                        self.open_entity(name, stop..end, Context::Value)?;
                        return Ok(end);
                    }
                },
                Some(_) => self.character(input, stop)?,
            };
            self.store.push_decoded_char(character);
            at = next;
        }
    }
}

const LESS_THAN_IN_VALUE: &str =
    "an attribute's value holds `<`: write it as `&lt;`, or add the missing quote";
