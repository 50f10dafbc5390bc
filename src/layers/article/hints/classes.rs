//! Finds the words of `[markup]` in a list of classes.

use super::fingerprint::{Fingerprint, Sieve, Suffix};
use super::keys::{Hint, HintSet};

/// The lengths of the words that are also found at either end of a longer one.
const STEMS: std::ops::RangeInclusive<usize> = 5..=8;
/// The longer one has at least this many letters more.
const LEAST_REST: usize = 3;
/// These need a whole word.
const ORDERS: HintSet = HintSet::of(&[Hint::Always, Hint::Never, Hint::Spoken, Hint::Ignored]);
const LOWER_CASE: u64 = u64::from_ne_bytes([0x20; 8]);

#[derive(Clone, Debug, Default)]
pub struct Classes {
    words: Sieve<HintSet>,
    /// The words that have the length of a stem, by their bytes as one number.
    stems: Sieve<HintSet>,
}

impl Classes {
    pub fn add(&mut self, word: &str, hints: HintSet) {
        let letters = Vec::from_iter(word.bytes().filter(|&byte| is_letter(byte)));
        *self.words.entry(Fingerprint::of(&letters)) |= hints;
        if STEMS.contains(&letters.len()) {
            let packed = letters.iter().fold(0, |all, byte| all << 8 | u64::from(byte | 0x20));
            *self.stems.entry(Fingerprint::of_number(packed)) |= hints.without(ORDERS);
        }
    }

    /// The hints in the value of an attribute such as `class`.
    pub fn of(&self, classes: &str) -> HintSet {
        let (mut found, mut rest) = (HintSet::default(), classes.as_bytes());
        while !rest.is_empty() {
            match self.take_class(&mut rest) {
                Some(hints) => found |= hints,
                None => {
                    let end = rest.iter().position(u8::is_ascii_whitespace);
                    rest = &rest[end.unwrap_or(rest.len())..];
                }
            }
        }
        found
    }

    /// Tries each word of the next class, each pair of neighbouring words, and the whole. It stops
    /// with `None` in a class that is to be ignored.
    #[inline]
    fn take_class(&self, rest: &mut &[u8]) -> Option<HintSet> {
        let look_up = |word| self.words.get(word).copied().unwrap_or_default();
        let (mut found, mut count) = (HintSet::default(), 0);
        let (mut previous, mut whole) = (Fingerprint::default(), Fingerprint::default());
        while let Some((&first, after)) = rest.split_first() {
            if !is_letter(first) {
                *rest = after;
                match first {
                    // As in `md:hidden` and `top-[--header]`, which are styles.
                    b':' | b'[' => return None,
                    _ if first.is_ascii_whitespace() => break,
                    _ => continue,
                }
            }
            let (word, letters) = take_word(rest);
            let own = look_up(word.own);
            found |= if own == HintSet::default() { self.of_compound(letters) } else { own };
            if count > 0 {
                found |= look_up(word.after(previous));
            } else if found.has(Hint::Ignored) {
                return None;
            }
            (previous, whole, count) = (word.own, word.after(whole), count + 1);
        }
        Some(if count > 2 { found.with(look_up(whole)) } else { found })
    }

    /// The hints at either end of a long word, such as `photocaption`.
    #[inline]
    fn of_compound(&self, word: &[u8]) -> HintSet {
        let mut found = HintSet::default();
        let (Some(&first), Some(&last)) = (word.first_chunk(), word.last_chunk()) else {
            return found;
        };
        let [first, last] = [first, last].map(|bytes| u64::from_be_bytes(bytes) | LOWER_CASE);
        for length in *STEMS.start()..(word.len() - LEAST_REST).min(*STEMS.end()) + 1 {
            let spare = 64 - 8 * length;
            for stem in [first >> spare, last << spare >> spare] {
                found |= self.stems.get(Fingerprint::of_number(stem)).copied().unwrap_or_default();
            }
        }
        found
    }
}

/// Takes letters up to a mark, or up to a capital after a small letter.
#[inline]
fn take_word<'c>(rest: &mut &'c [u8]) -> (Suffix, &'c [u8]) {
    let (mut word, mut length) = (Suffix::EMPTY, 0);
    while let Some(&byte) = rest.get(length) {
        let follows_small = || length > 0 && rest[length - 1].is_ascii_lowercase();
        let goes_on = byte.is_ascii_lowercase()
            || !byte.is_ascii()
            || (byte.is_ascii_uppercase() && !follows_small());
        if !goes_on {
            break;
        }
        (word, length) = (word.then(byte), length + 1);
    }
    let (letters, after) = rest.split_at(length);
    *rest = after;
    (word, letters)
}

#[inline]
fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}
