//! The words that hint at a page's parts, as `dtd/article/hints.toml` and a user's files list them.

mod fingerprint;
mod keys;

mod classes;
mod phrases;

mod file;

use rustc_hash::FxHashMap;

use self::classes::Classes;
pub use self::fingerprint::Fingerprint;
use self::fingerprint::Sieve;
pub use self::keys::{Field, Genre, Hint, HintSet, Phrase, PhraseSet, by_key};
use self::phrases::Phrases;
pub use self::phrases::{is_ideograph, lower_case};

#[derive(Clone, Debug, Default)]
pub struct Hints {
    classes: Classes,
    names: Sieve<HintSet>,
    /// The hints that some word or name has.
    known: HintSet,
    /// In lower case and sorted, for each [`Phrase`].
    lists: [Vec<String>; Phrase::KEYS.len()],
    phrases: Phrases,
    meta_names: [Vec<String>; Field::KEYS.len()],
    url_words: FxHashMap<Fingerprint, Genre>,
}

/// Looking hints up.
impl Hints {
    #[inline]
    pub fn of_name(&self, name: Fingerprint) -> HintSet {
        self.names.get(name).copied().unwrap_or_default()
    }

    /// The hints in the value of an attribute such as `class`.
    pub fn of_classes(&self, classes: &str) -> HintSet {
        self.classes.of(classes)
    }

    /// Whether there is any word under `always`, which may stand on any element.
    pub fn gives_orders_to_keep(&self) -> bool {
        self.known.has(Hint::Always)
    }

    pub fn phrases(&self, phrase: Phrase) -> &[String] {
        &self.lists[phrase as usize]
    }

    /// What follows the longest such phrase at the start of a text.
    pub fn after_phrase<'t>(&self, phrase: Phrase, text: &'t str) -> Option<&'t str> {
        self.phrases.after(phrase, text)
    }

    /// The phrases that a text starts with. Chinese, Japanese and Korean also put them last.
    pub fn of_text(&self, text: &str) -> PhraseSet {
        self.phrases.of(text)
    }

    /// Whether some word of a text starts with a [`Phrase::Notice`].
    pub fn has_notice(&self, text: &str) -> bool {
        self.phrases.has_notice(text)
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
