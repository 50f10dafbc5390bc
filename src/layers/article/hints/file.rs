//! Reads a file of hints.

use toml::de::{DeTable, DeValue};

use super::{Field, Fingerprint, Genre, Hint, HintSet, Hints, Phrase, Phrases, by_key, lower_case};
use crate::__private::Cause;
use crate::{Error, ErrorKind};

#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("the file is not in UTF-8: save it as that")]
    Encoding,
    #[error("line {0}: {1}")]
    OnLine(usize, Box<Mistake>),
    #[error("{0}")]
    Toml(String),
    #[error("expected [markup], [text], [meta] or [url]")]
    Section,
    #[error("expected a list of words in quotes")]
    List,
    #[error("unknown key `{key}`; the keys here are {}", known.join(", "))]
    Key { key: String, known: Vec<&'static str> },
    #[error("`{0}` can never match: give one class or a part of one, and not an ignored one")]
    Word(String),
}

impl Cause for Mistake {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Table
    }
}

impl Hints {
    pub fn extend(&mut self, file: &[u8]) -> Result<(), Error> {
        let (file, _, false) = encoding_rs::UTF_8.decode(file) else {
            return Err(Mistake::Encoding.into());
        };
        let at = |offset: usize, mistake: Mistake| {
            let line = file.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
            Mistake::OnLine(line, Box::new(mistake))
        };
        let sections = DeTable::parse(&file).map_err(|error| {
            at(error.span().unwrap_or_default().start, Mistake::Toml(error.message().to_owned()))
        })?;
        for (section, lists) in sections.get_ref() {
            let (DeValue::Table(lists), "markup" | "text" | "meta" | "url") =
                (lists.get_ref(), section.get_ref().as_ref())
            else {
                return Err(at(section.span().start, Mistake::Section).into());
            };
            for (key, list) in lists {
                let words = strings(list.get_ref()).ok_or(Mistake::List);
                words
                    .and_then(|words| self.add(section.get_ref(), key.get_ref(), &words))
                    .map_err(|mistake| at(key.span().start, mistake))?;
            }
        }
        self.phrases = Phrases::new(&self.lists);
        Ok(())
    }

    fn add(&mut self, section: &str, key: &str, words: &[&str]) -> Result<(), Mistake> {
        let lowered = words.iter().map(|word| word.chars().map(lower_case).collect());
        match section {
            "markup" => {
                let hint = HintSet::of(&[known(Hint::KEYS, key)?]);
                words.iter().try_for_each(|word| self.add_word(word, hint))?;
            }
            "text" => {
                let phrases = &mut self.lists[known(Phrase::KEYS, key)? as usize];
                phrases.extend(lowered);
                phrases.sort_unstable();
            }
            "url" => {
                let genre = known(Genre::KEYS, key)?;
                self.url_words.extend(words.iter().map(|word| (Fingerprint::of(word), genre)));
            }
            _ => _ = self.meta_names[known(Field::KEYS, key)? as usize].splice(..0, lowered),
        }
        Ok(())
    }

    fn add_word(&mut self, word: &str, hint: HintSet) -> Result<(), Mistake> {
        self.known |= hint;
        if let Some(name) = word.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
            *self.names.entry(Fingerprint::of(name)) |= hint;
            return Ok(());
        }
        self.classes.add(word, hint);
        if self.of_classes(word).meets(hint) || hint.has(Hint::Ignored) {
            return Ok(());
        }
        Err(Mistake::Word(word.to_owned()))
    }
}

fn strings<'v>(list: &'v DeValue<'_>) -> Option<Vec<&'v str>> {
    let items = list.as_array()?.iter();
    items
        .map(|item| item.get_ref().as_str().map(str::trim).filter(|word| !word.is_empty()))
        .collect()
}

fn known<T: Copy>(keys: &[(&'static str, T)], key: &str) -> Result<T, Mistake> {
    by_key(keys, key).ok_or_else(|| Mistake::Key {
        key: key.to_owned(),
        known: keys.iter().map(|&(known, _)| known).collect(),
    })
}
