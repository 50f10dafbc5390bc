//! Counts that can be added up over documents, and put in words.

use std::collections::BTreeMap;
use std::fmt;

/// Evidence to which more of its sort can be added, in any order.
pub(super) trait Absorb {
    fn absorb(&mut self, other: Self);
}

impl Absorb for u64 {
    fn absorb(&mut self, other: u64) {
        *self += other;
    }
}

impl<K: Ord, V: Absorb + Default> Absorb for BTreeMap<K, V> {
    fn absorb(&mut self, other: Self) {
        other.into_iter().for_each(|(key, value)| self.entry(key).or_default().absorb(value));
    }
}

/// Declares a struct of evidence, which absorbs another field by field.
macro_rules! evidence {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub(in crate::jobs::infer) struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $crate::jobs::infer::tally::Absorb for $name {
            fn absorb(&mut self, other: $name) {
                $($crate::jobs::infer::tally::Absorb::absorb(&mut self.$field, other.$field);)*
            }
        }
    };
}
pub(super) use evidence;

evidence! {
    /// How often something was seen.
    Sightings {
        times: u64,
        files: u64,
    }
}

impl Sightings {
    /// Counts one more sighting. It is for one document's evidence, so `files` becomes 1.
    pub fn add(&mut self) {
        (self.times, self.files) = (self.times + 1, 1);
    }

    /// Puts the counts in words, as in "212 start tags in 31 files".
    pub fn in_words(&self, noun: &str) -> String {
        format!("{} in {}", count(self.times, noun), count(self.files, "file"))
    }
}

pub(super) type ByName<T> = BTreeMap<String, T>;

/// Changes the entry for `name`, and copies the name only if the entry is new.
pub(super) fn update<T: Default>(all: &mut ByName<T>, name: &str, change: impl FnOnce(&mut T)) {
    match all.get_mut(name) {
        Some(known) => change(known),
        None => change(all.entry(name.to_owned()).or_default()),
    }
}

/// The name with the highest count. A tie goes to the earlier in the alphabet.
pub(super) fn commonest(counts: &ByName<u64>) -> Option<&str> {
    counts.iter().rev().max_by_key(|&(_, count)| count).map(|(name, _)| &**name)
}

pub(super) fn count(number: u64, noun: impl fmt::Display) -> String {
    match number {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}

/// Puts a share in words, as in "3 of 5" or "all 5".
pub(super) fn share(part: u64, whole: u64) -> String {
    if part == whole && whole > 1 { format!("all {whole}") } else { format!("{part} of {whole}") }
}
