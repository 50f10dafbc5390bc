//! What the parser needs from a table at once, worked out when it is first used.

use std::collections::HashMap;

use super::element::RowId;
use super::patterns::PatternIndex;
use super::rule::{Bound, Facts, Rule};

/// What the parser asks about an element on every tag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    /// The name that the element counts as: its own, unless it is `like` another.
    pub identity: u32,
    pub facts: Facts,
    pub rule: Rule,
    /// A bit for each [`Bound`] that it is.
    pub bounds: u8,
}

impl Traits {
    pub fn new(identity: u32, rule: Rule, facts: Facts, is_foreign: bool) -> Traits {
        Traits { identity, facts, rule, bounds: Bound::bits_of(rule, facts, is_foreign) }
    }

    #[inline]
    pub fn is_foreign(self) -> bool {
        self.bounds & Bound::Html.bit() == 0
    }
}

const WORD_SLOTS: usize = 1024;

/// A quick way to look up names of up to eight bytes, as words. A name that finds no slot is left
/// out and is looked up the long way, so collisions cannot be made to cost more than that.
pub(super) struct Words<T>(Box<[(u64, T); WORD_SLOTS]>);

impl<T: Copy + Default> Words<T> {
    pub fn new() -> Words<T> {
        Words(Box::new([(0, T::default()); WORD_SLOTS]))
    }

    #[inline]
    fn slots_of(word: u64) -> [usize; 2] {
        let slot = (word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize;
        [slot, slot ^ 1]
    }

    pub fn offer(&mut self, name: &str, value: T) {
        let Some(word) = word_of(name.as_bytes()) else { return };
        if let Some(slot) = Self::slots_of(word).into_iter().find(|&slot| self.0[slot].0 == 0) {
            self.0[slot] = (word, value);
        }
    }

    #[inline]
    fn get(&self, word: u64) -> Option<T> {
        let entries = Self::slots_of(word).into_iter().map(|slot| self.0[slot]);
        entries.into_iter().find(|&(key, _)| key == word).map(|(_, value)| value)
    }
}

pub(crate) struct Index {
    /// By row.
    pub traits: Vec<Traits>,
    /// By row: 0, or one more than its namespace's place in the table.
    pub namespaces: Vec<u32>,
    /// By row: whether its model has only elements.
    pub holds_no_text: Vec<bool>,
    /// By rule: its rows that count as themselves, the supplied one first.
    pub(super) members: Vec<Vec<RowId>>,
    pub(super) short_names: Words<RowId>,
    /// The entities that are old enough to need no `;`, which are also the common ones.
    pub(super) common_entities: Words<char>,
    /// For each namespace, by an attribute's name in lower case: its spelling and its namespace.
    pub(super) foreign_attributes: Vec<HashMap<String, (String, u32)>>,
    pub(super) patterns: PatternIndex,
    pub longest_legacy_entity: usize,
    /// By byte: whether an opener of code starts with it.
    pub(super) opens_code: [bool; 256],
    /// The length of the longest opener or closer of code.
    pub longest_mark: usize,
}

impl Index {
    #[inline]
    pub fn may_open_code(&self, byte: u8) -> bool {
        self.opens_code[usize::from(byte)]
    }

    #[inline]
    pub fn members(&self, rule: Rule) -> &[RowId] {
        &self.members[rule as usize]
    }

    /// The spelling and the namespace that an attribute has on an element of `namespace`, if they
    /// are not the plain ones.
    pub fn foreign_attribute(&self, namespace: u32, name: &str) -> Option<(&str, u32)> {
        let known = self.foreign_attributes.get(namespace.checked_sub(1)? as usize)?;
        let has_capital = name.bytes().any(|byte| byte.is_ascii_uppercase());
        let found =
            if has_capital { known.get(&name.to_ascii_lowercase()) } else { known.get(name) };
        found.map(|(spelling, namespace)| (&**spelling, *namespace))
    }

    /// `word` is a name's bytes in little-endian order, padded with zeros. It is not zero.
    #[inline]
    pub fn short_name(&self, word: u64) -> Option<RowId> {
        self.short_names.get(word)
    }

    #[inline]
    pub fn common_entity(&self, name: &[u8]) -> Option<char> {
        self.common_entities.get(word_of(name)?)
    }
}

/// A name of one to eight bytes as one word.
pub(crate) fn word_of(name: &[u8]) -> Option<u64> {
    let is_short = (1..=8).contains(&name.len()) && name.last() != Some(&0);
    is_short.then(|| name.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
}
