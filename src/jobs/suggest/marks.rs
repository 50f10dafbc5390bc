//! The simple selectors that fit an element, each with the risk that another page breaks it.

use super::pieces::Piece;
use super::words::{Sign, Signs, WORDS, is_generated, words_of};
use crate::dtd::Kind;
use crate::tree::Node;

/// The risks are on one scale, and those of a selector's parts add up.
pub(super) mod risk {
    pub const VOCABULARY: f32 = 1.0;
    /// A name with a word for a record or a field.
    pub const TELLING: f32 = 2.0;
    pub const PLAIN: f32 = 3.0;
    /// The name of an element that says nothing of its content.
    pub const VAGUE: f32 = 5.0;
    /// A name for a look or a state.
    pub const PASSING: f32 = 7.0;
    pub const POSITION: f32 = 8.0;
    pub const GENERATED: f32 = 11.0;
}

/// A longer value is data rather than a name.
const LONGEST_NAME: usize = 80;

/// Where a mark comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source<'a> {
    Name(&'a str),
    Class(&'a str),
    Id(&'a str),
    Value(&'a str, &'a str),
    Presence(&'a str),
}

pub(super) fn sources(node: Node<'_>) -> Vec<Source<'_>> {
    let mut sources = Vec::from_iter(node.local_name().map(Source::Name));
    for attribute in node.attributes() {
        let (name, value) = (attribute.name(), attribute.value());
        let mut naming = WORDS.vocabulary_attributes.iter().chain(&WORDS.naming_attributes);
        match name {
            "class" => sources.extend(value.split_ascii_whitespace().map(Source::Class)),
            _ if value.len() > LONGEST_NAME => {}
            "id" if !value.is_empty() => sources.push(Source::Id(value)),
            _ if naming.any(|own| own == name) => sources.push(Source::Value(name, value)),
            _ => {}
        }
        if name.starts_with("data-") && !name.contains(':') {
            sources.push(Source::Presence(name));
        }
    }
    sources
}

impl<'a> Source<'a> {
    pub fn signs(self) -> Signs {
        match self {
            Source::Name(name) if name.contains('-') => WORDS.of_name(name),
            Source::Name(name) => WORDS.of_word(&format!("<{name}>")),
            Source::Class(name) | Source::Id(name) | Source::Value(_, name) => WORDS.of_name(name),
            Source::Presence(_) => Signs::default(),
        }
    }

    /// The attribute that it comes from and its text there, if it is a name that a site chose.
    pub fn as_attribute(self) -> Option<(&'a str, &'a str)> {
        match self {
            Source::Class(name) => Some(("class", name)),
            Source::Id(name) => Some(("id", name)),
            Source::Value(attribute, value) => Some((attribute, value)),
            Source::Name(_) | Source::Presence(_) => None,
        }
    }

    /// The part of it that another page may keep while the rest changes.
    pub fn piece(self) -> Option<Piece<'a>> {
        let (attribute, name) = self.as_attribute()?;
        let is_naming = WORDS.naming_attributes.iter().any(|own| own == attribute);
        Piece::stem_of(attribute, name)
            .or_else(|| Piece::ending_of(attribute, name).filter(|_| is_naming))
    }

    /// Its selector with its risk, and then that of its piece.
    pub fn marks(self, node: Node<'_>) -> Vec<(String, f32)> {
        let whole = match self {
            Source::Name(name) => (identifier(name), risk_of_element(node, self.signs())),
            Source::Class(name) => (format!(".{}", identifier(name)), risk_of(name)),
            Source::Id(name) => (format!("#{}", identifier(name)), risk_of(name) - 0.3),
            Source::Value(attribute, value) => {
                let is_vocabulary = WORDS.vocabulary_attributes.iter().any(|own| own == attribute);
                let risk = if is_vocabulary { risk::VOCABULARY } else { risk_of(value) - 0.1 };
                (format!("[{attribute}={}]", quoted(value)), risk)
            }
            Source::Presence(name) => (format!("[{}]", identifier(name)), risk_of(name) + 2.5),
        };
        let partial = self.piece().map(|Piece { attribute, operator, text }| {
            (format!("[{attribute}{operator}{}]", quoted(text)), risk_of(text) + 1.5)
        });
        std::iter::once(whole).chain(partial).collect()
    }
}

fn risk_of_element(node: Node<'_>, signs: Signs) -> f32 {
    match node.kind() {
        _ if signs.has(Sign::Headline) => risk::TELLING,
        _ if node.row().is_none() || signs.has(Sign::Main) || signs.has(Sign::Record) => {
            risk::PLAIN
        }
        Some(Kind::Composite) if signs.field().is_none() => risk::VAGUE,
        _ => risk::PLAIN + 0.2,
    }
}

fn risk_of(name: &str) -> f32 {
    let (signs, words) = (WORDS.of_name(name), words_of(name));
    // Utility classes have numbers, punctuation or single letters. BEM puts `--` before a variant.
    let is_utility = name.contains(|it: char| !it.is_alphabetic() && !"-_ ".contains(it))
        || name.contains("--")
        || words.iter().all(|word| word.len() < 3);
    let risk = match () {
        () if is_generated(name) => risk::GENERATED,
        () if is_utility || signs.has(Sign::Passing) => risk::PASSING,
        () if signs.has(Sign::Record) || signs.field().is_some() => risk::TELLING,
        () => risk::PLAIN,
    };
    // Of two names that are as good, the shorter is nicer to read.
    risk + name.len() as f32 / 200.0
}

pub(super) fn identifier(name: &str) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = cssparser::serialize_identifier(name, &mut text);
    text
}

/// `value` as a selector takes it: bare if it can be, and otherwise a string.
pub(super) fn quoted(value: &str) -> String {
    if !value.is_empty() && identifier(value) == value {
        return value.to_owned();
    }
    let mut text = String::new();
    let _ = cssparser::serialize_string(value, &mut text);
    text
}
