//! The keys of a file of hints, and sets of them.

use std::ops::BitOrAssign;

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

/// A set of [`Phrase`]s.
#[derive(Clone, Copy, Default)]
pub struct PhraseSet(u32);

impl PhraseSet {
    pub fn has(self, phrase: Phrase) -> bool {
        self.0 & 1 << phrase as u32 != 0
    }

    pub fn insert(&mut self, phrase: Phrase) {
        self.0 |= 1 << phrase as u32;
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

pub fn by_key<T: Copy>(keys: &[(&str, T)], key: &str) -> Option<T> {
    keys.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
}
