//! The word lists of `dtd/suggest/words.toml`, and what they say of a class or an ID.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::base::error::Result;
use crate::dtd::file::value::{self, Entry};

/// What the words of an element's names say of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Signs {
    flags: u8,
    /// The place of a field's name in [`Words::fields`].
    field: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Sign {
    Aside,
    Secondary,
    Main,
    Headline,
    Caption,
    Record,
    Passing,
    Generated,
}

impl Signs {
    pub fn has(self, sign: Sign) -> bool {
        self.flags & (1 << sign as u8) != 0
    }

    pub fn and(self, other: Signs) -> Signs {
        let field = self.field.into_iter().chain(other.field).min();
        Signs { flags: self.flags | other.flags, field }
    }

    /// The name that they give to a field.
    pub fn field(self) -> Option<&'static str> {
        self.field.map(|place| WORDS.fields[place].as_str())
    }
}

#[derive(Default)]
pub(super) struct Words {
    signs: FxHashMap<String, Signs>,
    fields: Vec<String>,
    pub vocabulary_attributes: Vec<String>,
    pub naming_attributes: Vec<String>,
    pub hiding_attributes: Vec<String>,
    pub currencies: Vec<String>,
}

pub(super) static WORDS: LazyLock<Words> = LazyLock::new(|| {
    Words::read(include_str!("../../../dtd/suggest/words.toml")).expect("the built-in words load")
});

impl Words {
    fn read(text: &str) -> Result<Words> {
        let (mut words, file) = (Words::default(), value::parse(text)?);
        for entry in Entry::root(text, &file).entries()? {
            let flag = |sign: Sign| Signs { flags: 1 << sign as u8, field: None };
            match entry.key {
                "aside" => words.add(entry, flag(Sign::Aside))?,
                "secondary" => words.add(entry, flag(Sign::Secondary))?,
                "main" => words.add(entry, flag(Sign::Main))?,
                "headline" => words.add(entry, flag(Sign::Headline))?,
                "caption" => words.add(entry, flag(Sign::Caption))?,
                "record" => words.add(entry, flag(Sign::Record))?,
                "passing" => words.add(entry, flag(Sign::Passing))?,
                "generated" => words.add(entry, flag(Sign::Generated))?,
                "vocabulary_attributes" => words.vocabulary_attributes = list(entry)?,
                "naming_attributes" => words.naming_attributes = list(entry)?,
                "hiding_attributes" => words.hiding_attributes = list(entry)?,
                "currencies" => words.currencies = list(entry)?,
                "fields" => {
                    for field in entry.entries()? {
                        words.add(field, Signs { flags: 0, field: Some(words.fields.len()) })?;
                        words.fields.push(field.key.to_owned());
                    }
                }
                _ => return Err(entry.error("unknown key")),
            }
        }
        Ok(words)
    }

    fn add(&mut self, entry: Entry<'_>, signs: Signs) -> Result<()> {
        for word in list(entry)? {
            let known = self.signs.entry(word).or_default();
            *known = known.and(signs);
        }
        Ok(())
    }

    pub fn of_word(&self, word: &str) -> Signs {
        self.signs.get(word).copied().unwrap_or_default()
    }

    pub fn of_name(&self, name: &str) -> Signs {
        words_of(name).iter().fold(Signs::default(), |all, word| all.and(self.of_word(word)))
    }
}

fn list(entry: Entry<'_>) -> Result<Vec<String>> {
    entry.items()?.map(|item| item.text().map(str::to_owned)).collect()
}

/// The words of `productCard__title` or `Unit price`, in lower case.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len());
    let mut follows_lower = false;
    for character in name.chars() {
        if follows_lower && character.is_uppercase() {
            spaced.push(' ');
        }
        follows_lower = character.is_lowercase();
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether a program made up this part of a name, as it does a hash or a serial number.
fn is_made_up(part: &str) -> bool {
    let count = |test: fn(&u8) -> bool| part.bytes().filter(test).count();
    let (digits, capitals) = (count(u8::is_ascii_digit), count(u8::is_ascii_uppercase));
    let has_vowel = part.bytes().any(|byte| !byte.is_ascii() || b"aeiouyAEIOUY".contains(&byte));
    let ends_in_capital = part.len() < 8 && part.ends_with(|it: char| it.is_ascii_uppercase());
    let is_jumbled = capitals < part.len()
        && (capitals > 1 && capitals * 3 >= part.len() || capitals == 1 && ends_in_capital);
    digits > 2 || (part.len() > 4 && (digits > 0 || !has_vowel || is_jumbled))
}

pub(super) fn is_generated(name: &str) -> bool {
    let first = name.split_once('-').map_or("", |(first, _)| first);
    WORDS.of_word(first).has(Sign::Generated)
        || name.split(['-', '_']).any(is_made_up)
        || before_module_hash(name).is_some()
}

/// CSS modules end a name with two underscores and five characters of a hash.
fn before_module_hash(name: &str) -> Option<&str> {
    let (stem, hash) = name.split_at_checked(name.len().checked_sub(5)?)?;
    let is_hash = hash.bytes().skip(1).any(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
    (stem.ends_with("__") && is_hash).then_some(stem)
}

/// The start of a generated name that a person chose, such as `Card_title__` of `Card_title__x7Kq2`.
pub(super) fn stem(name: &str) -> Option<&str> {
    let stem = before_module_hash(name).or_else(|| {
        let parts = name.split_inclusive(['-', '_']);
        let chosen = parts.take_while(|part| !is_made_up(part.trim_end_matches(['-', '_'])));
        Some(&name[..chosen.map(str::len).sum()])
    })?;
    (stem.len() > 4 && stem.len() < name.len() && !is_generated(stem)).then_some(stem)
}
