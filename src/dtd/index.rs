//! The look-up tables that the parser derives from a table when it is first used.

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
    /// A bit for each [`Bound`] that the element is.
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

/// A fixed hash table for names of up to eight bytes, each packed in a `u64`. A name that finds no
/// free slot is left to the ordinary look-up, so collisions cannot cost more than that.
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
    /// The traits of each row.
    pub traits: Vec<Traits>,
    /// The namespace of each row: its index in the table plus one, or 0 for none.
    pub namespaces: Vec<u32>,
    /// Whether each row's content model allows only elements.
    pub holds_no_text: Vec<bool>,
    /// For each rule, its rows that are not `like` another, with the supplied row first.
    pub(super) members: Vec<Vec<RowId>>,
    pub(super) short_names: Words<RowId>,
    /// The legacy entities, which need no `;` and are also the commonest.
    pub(super) common_entities: Words<char>,
    /// For each namespace, a map from an attribute's lower-case name to its spelling and namespace.
    pub(super) foreign_attributes: Vec<HashMap<String, (String, u32)>>,
    pub(super) patterns: PatternIndex,
    pub longest_legacy_entity: usize,
    /// Whether each byte can start a delimiter that opens template code.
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

    /// Finds the row of a name packed by [`word_of`]. `word` must not be zero.
    #[inline]
    pub fn short_name(&self, word: u64) -> Option<RowId> {
        self.short_names.get(word)
    }

    #[inline]
    pub fn common_entity(&self, name: &[u8]) -> Option<char> {
        self.common_entities.get(word_of(name)?)
    }
}

/// Packs a name of one to eight bytes in a `u64`, little-endian and padded with zeros.
pub(crate) fn word_of(name: &[u8]) -> Option<u64> {
    let is_short = (1..=8).contains(&name.len()) && name.last() != Some(&0);
    is_short.then(|| name.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
}
