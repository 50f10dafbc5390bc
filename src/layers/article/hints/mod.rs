//! The words that hint at a page's parts, as `dtd/article/hints.toml` and a user's files list them.

mod file;

use std::ops::BitOrAssign;

use rustc_hash::FxHashMap;

macro_rules! keys {
    ($(#[$doc:meta])* $name:ident: $($variant:ident $key:literal)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            pub const KEYS: &[(&str, $name)] = &[$(($key, $name::$variant)),*];
        }
    };
}

keys! {
    /// What an element's markup says that it is.
    Hint: Always "always" Never "never" Spoken "spoken" Main "main" Article "article"
    Description "description" Navigation "navigation" Contents "contents"
    Header "header" Footer "footer" Aside "aside" Related "related" Comments "comments"
    Reviews "reviews" Sharing "sharing" Promotion "promotion" Dialog "dialog" Controls "controls"
    About "about" Caption "caption" Carousel "carousel" Notes "notes" Hidden "hidden"
    Fallback "fallback" Title "title" Author "author" Date "date" Modified "modified"
    Ignored "ignored" Media "media" Formula "formula" Consent "consent"
}

keys! {
    /// What some words of text say.
    Phrase: Chrome "chrome" Notes "notes" Notice "notice" By "by" Credit "credit" Published "published"
    Modified "modified" January "january" February "february"
    March "march" April "april" May "may" June "june" July "july" August "august"
    September "september" October "october" November "november" December "december"
}

keys! {
    /// What a `meta` element declares.
    Field: Title "title" Author "author" Date "date" Modified "modified" Language "language"
    Canonical "canonical" Description "description" Site "site" Image "image" Type "type"
}

keys! {
    /// What sort of page it is. Of two claims, the earlier here counts.
    Genre: Thread "thread" Article "article" Product "product"
}

impl Phrase {
    pub fn months() -> impl Iterator<Item = Phrase> {
        Phrase::KEYS[Phrase::January as usize..].iter().map(|&(_, month)| month)
    }
}

/// A set of [`Hint`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HintSet(u32);

impl HintSet {
    pub const fn of(hints: &[Hint]) -> HintSet {
        match hints {
            [] => HintSet(0),
            [first, rest @ ..] => HintSet(1 << *first as u32 | HintSet::of(rest).0),
        }
    }

    pub fn has(self, hint: Hint) -> bool {
        self.0 & 1 << hint as u32 != 0
    }

    pub const fn with(self, other: HintSet) -> HintSet {
        HintSet(self.0 | other.0)
    }

    pub fn without(self, other: HintSet) -> HintSet {
        HintSet(self.0 & !other.0)
    }

    pub fn meets(self, other: HintSet) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOrAssign for HintSet {
    fn bitor_assign(&mut self, other: HintSet) {
        self.0 |= other.0;
    }
}

/// A hash of some letters, in which their case does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: impl AsRef<[u8]>) -> Fingerprint {
        text.as_ref().iter().copied().fold(Fingerprint::default(), Fingerprint::then)
    }

    #[inline]
    pub fn then(self, byte: u8) -> Fingerprint {
        self.with(Fingerprint(u64::from(byte | 0x20)))
    }

    #[inline]
    pub fn with(self, next: Fingerprint) -> Fingerprint {
        Fingerprint((self.0.rotate_left(7) ^ next.0).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Hints {
    words: FxHashMap<Fingerprint, HintSet>,
    names: FxHashMap<Fingerprint, HintSet>,
    /// In lower case and sorted, for each [`Phrase`].
    phrases: [Vec<String>; Phrase::KEYS.len()],
    /// A bit for the first bytes of each [`Phrase::Notice`], by which most words are passed over.
    notice_starts: Vec<bool>,
    meta_names: [Vec<String>; Field::KEYS.len()],
    url_words: FxHashMap<Fingerprint, Genre>,
}

/// Looking hints up.
impl Hints {
    pub fn of_name(&self, name: Fingerprint) -> HintSet {
        self.names.get(&name).copied().unwrap_or_default()
    }

    /// The hints in the value of an attribute such as `class`.
    pub fn of_classes(&self, classes: &str) -> HintSet {
        let mut found = HintSet::default();
        classes.split_ascii_whitespace().for_each(|class| found |= self.of_class(class.as_bytes()));
        found
    }

    /// Tries each word of a class, each pair of neighbouring words, and the whole.
    fn of_class(&self, class: &[u8]) -> HintSet {
        let look_up = |word| self.words.get(&word).copied().unwrap_or_default();
        let (mut found, mut previous, mut at) = (HintSet::default(), None, 0);
        let mut whole = Fingerprint::default();
        while let Some(&first) = class.get(at) {
            at += 1;
            // As in `md:hidden` and `top-[--header]`, which are styles.
            if matches!(first, b':' | b'[') {
                return HintSet::default();
            } else if !is_letter(first) {
                continue;
            }
            let (start, mut word) = (at - 1, Fingerprint::default().then(first));
            let mut pair = previous.unwrap_or(word).then(first);
            whole = whole.then(first);
            while let Some(&byte) = class.get(at).filter(|&&byte| is_letter(byte))
                && !(byte.is_ascii_uppercase() && class[at - 1].is_ascii_lowercase())
            {
                [word, pair, whole] = [word, pair, whole].map(|so_far| so_far.then(byte));
                at += 1;
            }
            let own = look_up(word);
            found |=
                if own == HintSet::default() { self.of_compound(&class[start..at]) } else { own };
            if previous.replace(word).is_some() {
                found |= look_up(pair);
            } else if found.has(Hint::Ignored) {
                return HintSet::default();
            }
        }
        found |= look_up(whole);
        found
    }

    /// The hints at either end of a long word, such as `photocaption`. Those that are orders need a whole word.
    fn of_compound(&self, word: &[u8]) -> HintSet {
        const ORDERS: HintSet =
            HintSet::of(&[Hint::Always, Hint::Never, Hint::Spoken, Hint::Ignored]);
        let mut found = HintSet::default();
        for length in 5..word.len().saturating_sub(2).min(9) {
            for end in [&word[..length], &word[word.len() - length..]] {
                found |= self.words.get(&Fingerprint::of(end)).copied().unwrap_or_default();
            }
        }
        found.without(ORDERS)
    }

    pub fn phrases(&self, phrase: Phrase) -> &[String] {
        &self.phrases[phrase as usize]
    }

    /// What follows the longest such phrase at the start of a text.
    pub fn after_phrase<'t>(&self, phrase: Phrase, text: &'t str) -> Option<&'t str> {
        let (phrases, first) = (self.phrases(phrase), lower_case(text.chars().next()?));
        let from = phrases.partition_point(|phrase| phrase.chars().next() < Some(first));
        let alike = phrases[from..].iter().take_while(|phrase| phrase.starts_with(first));
        alike.filter_map(|phrase| strip_phrase(text, phrase)).last()
    }

    /// Whether a text starts with such a phrase. Chinese, Japanese and Korean also put it last.
    pub fn has_phrase(&self, phrase: Phrase, text: &str) -> bool {
        let is_last = || self.phrases(phrase).iter().any(|phrase| text.ends_with(phrase));
        self.after_phrase(phrase, text).is_some() || (text.ends_with(is_ideograph) && is_last())
    }

    /// Whether some word of a text starts with a [`Phrase::Notice`].
    pub fn has_notice(&self, text: &str) -> bool {
        let (bytes, phrases) = (text.as_bytes(), self.phrases(Phrase::Notice));
        let may_start = |&at: &usize| {
            (bytes[at] >= 0xE0 || at == 0 || !is_letter(bytes[at - 1]))
                && self.notice_starts.get(start_key(&bytes[at..])) == Some(&true)
        };
        (0..bytes.len()).filter(may_start).any(|at| {
            let is_here = |phrase: &String| {
                let word = bytes.get(at..at + phrase.len());
                word.is_some_and(|word| word.eq_ignore_ascii_case(phrase.as_bytes()))
            };
            phrases.iter().any(is_here)
        })
    }

    /// From 1 to 12, for a month's name or its first three letters or more.
    pub fn month(&self, word: &str) -> Option<u32> {
        let word: String = word.chars().map(lower_case).collect();
        let is_named = |month| self.phrases(month).iter().any(|name| name.starts_with(&word));
        let (_, number) = Phrase::months().zip(1..).find(|&(month, _)| is_named(month))?;
        (word.chars().count() > 2).then_some(number)
    }

    /// What the labels of a URL's host and the steps of its path say that the page is.
    pub fn of_url(&self, url: &str) -> Option<Genre> {
        let words = url.split(['?', '#']).next()?.split(['/', '.']);
        words.filter_map(|word| self.url_words.get(&Fingerprint::of(word)).copied()).min()
    }

    pub fn meta_names(&self, field: Field) -> &[String] {
        &self.meta_names[field as usize]
    }
}

pub fn by_key<T: Copy>(keys: &[(&str, T)], key: &str) -> Option<T> {
    keys.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
}

/// How many values [`start_key`] has.
const START_KEYS: usize = 1 << 13;

/// A hash of the first letter of a word beyond ASCII, or else of its first three.
#[inline]
fn start_key(word: &[u8]) -> usize {
    let length = if matches!(word, [0xC0..0xE0, ..]) { 2 } else { 3 };
    (Fingerprint::of(&word[..length.min(word.len())]).0 >> 51) as usize
}

#[inline]
fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// Whether it is Chinese, Japanese or Korean.
pub fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3000}'..='\u{D7FF}')
}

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
