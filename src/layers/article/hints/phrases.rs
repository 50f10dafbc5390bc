//! Finds the phrases of `[text]` in a line.

use super::super::lanes::{self, Lanes, WIDTH, equal, within};
use super::fingerprint::{Fingerprint, Sieve};
use super::keys::{Phrase, PhraseSet};

/// A phrase is filed under this many of its first characters, and a notice under as many bytes.
const OPENING: usize = 3;

/// Phrases in lower case, filed so that a text is compared with few of them.
#[derive(Clone, Debug, Default)]
pub struct Phrases {
    /// The shorter of two with the same opening comes first.
    by_opening: Sieve<Vec<(Phrase, String)>>,
    /// Those that end in an ideograph.
    by_last: Sieve<Vec<(Phrase, String)>>,
    notices: Sieve<Vec<String>>,
    /// The bytes that all notices in ASCII have, up to [`OPENING`].
    shortest_notice: usize,
}

impl Phrases {
    /// Takes a sorted list for each [`Phrase`].
    pub fn new(lists: &[Vec<String>]) -> Phrases {
        let notices = &lists[Phrase::Notice as usize];
        let plain = notices.iter().filter(|notice| notice.is_ascii());
        let shortest_notice = plain.map(String::len).fold(OPENING, usize::min);
        let mut phrases = Phrases { shortest_notice, ..Phrases::default() };
        for notice in notices {
            phrases.notices.entry(phrases.notice_key(notice.as_bytes())).push(notice.clone());
        }
        let leading = Phrase::KEYS.iter().zip(lists).take(Phrase::January as usize);
        for (&(_, kind), list) in leading.filter(|(key, _)| key.1 != Phrase::Notice) {
            for phrase in list {
                let opening = openings(phrase).last().unwrap_or_default();
                phrases.by_opening.entry(opening).push((kind, phrase.clone()));
                if let Some(last) = last_ideograph(phrase) {
                    phrases.by_last.entry(last).push((kind, phrase.clone()));
                }
            }
        }
        phrases
    }

    /// What follows the longest such phrase at the start of a text.
    pub fn after<'t>(&self, wanted: Phrase, text: &'t str) -> Option<&'t str> {
        let mut rest = None;
        self.each_candidate(text, |kind, phrase| {
            if kind == wanted {
                rest = strip_phrase(text, phrase).or(rest);
            }
        });
        rest
    }

    /// The phrases that a text starts with. Chinese, Japanese and Korean also put them last.
    pub fn of(&self, text: &str) -> PhraseSet {
        let mut found = PhraseSet::default();
        self.each_candidate(text, |kind, phrase| {
            if strip_phrase(text, phrase).is_some() {
                found.insert(kind);
            }
        });
        if let Some(alike) = last_ideograph(text).and_then(|last| self.by_last.get(last)) {
            let at_end = alike.iter().filter(|(_, phrase)| text.ends_with(phrase));
            at_end.for_each(|&(kind, _)| found.insert(kind));
        }
        found
    }

    #[inline]
    fn each_candidate(&self, text: &str, mut visit: impl FnMut(Phrase, &str)) {
        for alike in openings(text).filter_map(|opening| self.by_opening.get(opening)) {
            alike.iter().for_each(|(kind, phrase)| visit(*kind, phrase));
        }
    }

    /// Whether some word of a text starts with a [`Phrase::Notice`].
    pub fn has_notice(&self, text: &str) -> bool {
        let mut follows_letter = 0;
        let found = lanes::find_map(text, |start, lanes| {
            let latin = within(lanes | Lanes::splat(0x20), b'a', b'z');
            let letters = (latin | lanes).to_bitmask();
            let follow_marks = !(letters << 1 | follows_letter | equal(lanes, b' ').to_bitmask());
            // Each character from U+0800 on may start a word.
            let mut starts = follow_marks & 0xFFFF | within(lanes, 0xE0, 0xFF).to_bitmask();
            follows_letter = letters >> (WIDTH - 1);
            while starts != 0 {
                let rest = text.as_bytes().get(start + starts.trailing_zeros() as usize..)?;
                if self
                    .notices
                    .get(self.notice_key(rest))
                    .is_some_and(|it| starts_with_any(rest, it))
                {
                    return Some(());
                }
                starts &= starts - 1;
            }
            None
        });
        found.is_some()
    }

    /// A hash of the first character of a word beyond ASCII, or else of its first few bytes.
    #[inline]
    fn notice_key(&self, word: &[u8]) -> Fingerprint {
        let bytes = word.first_chunk().copied().unwrap_or_else(|| {
            std::array::from_fn(|place| word.get(place).copied().unwrap_or_default())
        });
        let length = if matches!(bytes[0], 0xC0..0xE0) { 2 } else { self.shortest_notice };
        Fingerprint::of_number(
            (u32::from_le_bytes(bytes) | 0x2020_2020) & ((1 << (8 * length)) - 1),
        )
    }
}

#[cold]
fn starts_with_any(text: &[u8], words: &[String]) -> bool {
    let starts_with =
        |word: &[u8]| text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    words.iter().map(String::as_bytes).any(starts_with)
}

/// A hash of a text's first character, one of its first two, and so on.
#[inline]
fn openings(text: &str) -> impl Iterator<Item = Fingerprint> {
    text.chars().take(OPENING).scan(0, |packed: &mut u64, character| {
        *packed = *packed << 21 | u64::from(lower_case(character));
        Some(Fingerprint::of_number(*packed))
    })
}

fn last_ideograph(text: &str) -> Option<Fingerprint> {
    text.chars().next_back().filter(|&last| is_ideograph(last)).map(Fingerprint::of_number)
}

/// Whether it is Chinese, Japanese or Korean.
pub fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3000}'..='\u{D7FF}')
}

#[inline]
pub fn lower_case(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_lowercase();
    }
    character.to_lowercase().next().unwrap_or(character)
}

/// In a script with letter case, a phrase must end where a word does.
fn strip_phrase<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    let mut rest = text.chars();
    let is_prefix = phrase.chars().all(|letter| rest.next().map(lower_case) == Some(letter));
    let is_cut = || {
        let is_upper = text[..text.len() - rest.as_str().len()].ends_with(char::is_uppercase);
        phrase.ends_with(char::is_lowercase)
            && rest
                .as_str()
                .starts_with(|c: char| c.is_lowercase() || (is_upper && c.is_uppercase()))
    };
    (is_prefix && !is_cut()).then_some(rest.as_str())
}
