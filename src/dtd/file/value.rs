//! TOML values that know their place, so that each complaint has a line.

use std::borrow::Cow;
use std::cmp::Reverse;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::LineCounter;
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::{List, Str};

/// A key and its value.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub(crate) value: &'a DeValue<'a>,
    /// The name of the row that the entry belongs to, for error messages.
    pub row: Option<&'a str>,
    text: &'a str,
    offset: usize,
}

pub(crate) fn parse(text: &str) -> Result<DeValue<'_>> {
    match DeTable::parse(text) {
        Ok(table) => Ok(DeValue::Table(table.into_inner())),
        Err(error) => {
            let offset = error.span().map_or(0, |span| span.start);
            let in_name = error.message().contains("unquoted key");
            let hint = if in_name { "; put a name such as \"esi:include\" in quotes" } else { "" };
            Err(error_at(text, offset, format!("not valid TOML: {}{hint}", error.message())))
        }
    }
}

fn error_at(text: &str, offset: usize, message: String) -> Error {
    let before = text.as_bytes().get(..offset).unwrap_or_default();
    Error::new(ErrorKind::Table, message).at(LineCounter::default().after(before).position())
}

/// A clause that names the valid word nearest to `word`.
pub(crate) fn suggestion<'a>(word: &str, valid: impl Iterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    // People seldom get the start of a word wrong, so that settles a tie.
    let nearest = valid.min_by_key(|each| {
        let lower = each.to_lowercase();
        let shared = lower.bytes().zip(word.bytes()).take_while(|(a, b)| a == b).count();
        (strsim::osa_distance(&word, &lower), Reverse(shared), *each)
    });
    nearest.map_or_else(String::new, |nearest| format!("; the nearest valid name is `{nearest}`"))
}

impl<'a> Entry<'a> {
    pub(crate) fn root(text: &'a str, value: &'a DeValue<'a>) -> Entry<'a> {
        Entry { key: "", value, row: None, text, offset: 0 }
    }

    pub fn error(self, message: impl AsRef<str>) -> Error {
        let row = self.row.map_or_else(String::new, |row| format!("row `{row}`: "));
        error_at(self.text, self.offset, row + message.as_ref())
    }

    fn expected(self, what: &str) -> Error {
        let (key, found) = (self.key, self.value.type_str());
        self.error(format!("`{key}` takes {what}, but this is a TOML {found}"))
    }

    pub fn entries(self) -> Result<impl Iterator<Item = Entry<'a>>> {
        let table = self.value.as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(table.iter().map(move |(key, value)| Entry {
            key: key.get_ref(),
            value: value.get_ref(),
            offset: key.span().start,
            ..self
        }))
    }

    /// The entries of a TOML table, with keys respelled as in `valid`. Any other key is an error.
    pub fn fields(self, valid: &[&'static str]) -> Result<Vec<Entry<'a>>> {
        let mut fields: Vec<Entry<'a>> = Vec::new();
        for entry in self.entries()? {
            let Some(&key) = valid.iter().find(|key| key.eq_ignore_ascii_case(entry.key)) else {
                let nearest = suggestion(entry.key, valid.iter().copied());
                let is_dotted = self.row == Some(self.key) && entry.value.is_table();
                let hint = if is_dotted { "; a name with `.` goes in quotes" } else { "" };
                return Err(entry.error(format!("unknown key `{}`{nearest}{hint}", entry.key)));
            };
            if fields.iter().any(|earlier| earlier.key == key) {
                return Err(entry.error(format!("`{key}` is given twice")));
            }
            fields.push(Entry { key, ..entry });
        }
        Ok(fields)
    }

    pub fn field(self, key: &str) -> Option<Entry<'a>> {
        self.entries().ok()?.find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    pub fn items(self) -> Result<impl Iterator<Item = Entry<'a>>> {
        let array = self.value.as_array().ok_or_else(|| self.expected("a list in `[ ]`"))?;
        Ok(array.iter().map(move |item: &'a Spanned<DeValue<'a>>| Entry {
            value: item.get_ref(),
            offset: item.span().start,
            ..self
        }))
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn owned(self) -> Result<Str> {
        Ok(Cow::Owned(self.text()?.to_owned()))
    }

    pub fn texts(self) -> Result<List<Str>> {
        self.items()?.map(Entry::owned).collect()
    }

    /// A list of texts, or one text that stands for a list of one.
    pub fn one_or_more(self) -> Result<List<Str>> {
        if self.value.is_array() { self.texts() } else { Ok(vec![self.owned()?].into()) }
    }

    pub fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn number(self) -> Result<u64> {
        let integer = self.value.as_integer().ok_or_else(|| self.expected("a whole number"))?;
        u64::from_str_radix(integer.as_str(), integer.radix())
            .map_err(|_| self.error(format!("`{}` is out of range", self.key)))
    }

    pub fn keyword<T: Copy>(self, keywords: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        let found = keywords.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let nearest = suggestion(text, keywords.iter().map(|(word, _)| *word));
            self.error(format!("unknown value `{text}` in `{}`{nearest}", self.key))
        })
    }
}
