//! What holds whatever the policy, from `dtd/policies/baseline.toml`.

use std::sync::LazyLock;

use crate::base::error::Result;
use crate::dtd::file::value::{self, Entry};
use crate::dtd::{List, Str};

pub(super) const TEXT: &str = include_str!("../../../dtd/policies/baseline.toml");

pub(super) static BASELINE: LazyLock<Baseline> =
    LazyLock::new(|| Baseline::read().expect("every test of the sanitizer loads the baseline"));

/// What an attribute's value is. The file explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Text,
    Link,
    Source,
    LinkOrSource,
    SourceSet,
    Declarations,
    CssValue,
    Name,
    References,
    Words,
    Permissions,
    Relations,
}

const MEANINGS: &[(&str, Meaning)] = &[
    ("link", Meaning::Link),
    ("source", Meaning::Source),
    ("link-or-source", Meaning::LinkOrSource),
    ("source-set", Meaning::SourceSet),
    ("declarations", Meaning::Declarations),
    ("css-value", Meaning::CssValue),
    ("name", Meaning::Name),
    ("references", Meaning::References),
    ("words", Meaning::Words),
    ("permissions", Meaning::Permissions),
    ("relations", Meaning::Relations),
];

/// Its fields are the keys of the file.
#[derive(Default)]
pub(super) struct Baseline {
    pub unsafe_elements: List<Str>,
    pub handler_prefix: Str,
    pub unsafe_attributes: List<Str>,
    pub script_schemes: List<Str>,
    pub local_schemes: List<Str>,
    pub page_schemes: List<Str>,
    pub image_types: List<Str>,
    pub css_functions: List<Str>,
    pub meanings: Vec<(Str, Meaning)>,
}

impl Baseline {
    fn read() -> Result<Baseline> {
        let document = value::parse(TEXT)?;
        let root = Entry::root(TEXT, &document);
        let field = |key| root.field(key).ok_or_else(|| root.error(format!("no `{key}`")));
        let mut meanings = Vec::new();
        for &(key, meaning) in MEANINGS {
            let names = field("meaning")?.field(key).map(Entry::texts).transpose()?;
            meanings
                .extend(names.iter().flat_map(|all| all.iter()).map(|it| (it.clone(), meaning)));
        }
        Ok(Baseline {
            unsafe_elements: field("unsafe_elements")?.texts()?,
            handler_prefix: field("handler_prefix")?.owned()?,
            unsafe_attributes: field("unsafe_attributes")?.texts()?,
            script_schemes: field("script_schemes")?.texts()?,
            local_schemes: field("local_schemes")?.texts()?,
            page_schemes: field("page_schemes")?.texts()?,
            image_types: field("image_types")?.texts()?,
            css_functions: field("css_functions")?.texts()?,
            meanings,
        })
    }

    pub fn meaning_of(&self, attribute: &str) -> Option<Meaning> {
        self.meanings.iter().find(|(name, _)| name == attribute).map(|&(_, meaning)| meaning)
    }

    /// The first attribute that has this meaning.
    pub fn attribute_for(&self, meaning: Meaning) -> &str {
        self.meanings.iter().find(|&&(_, own)| own == meaning).map_or("", |(name, _)| name)
    }
}

/// Whether the list has the word, in any letter case.
#[inline]
pub(super) fn lists(list: &[Str], word: &str) -> bool {
    list.iter().any(|each| is_same_word(each, word))
}

/// Whether two words differ only in letter case. They are short, so this is quicker than a call.
#[inline(always)]
pub(super) fn is_same_word(one: &str, other: &str) -> bool {
    let is_same = |(one, other): (u8, u8)| one == other || one.eq_ignore_ascii_case(&other);
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(is_same)
}

/// Whether every parser reads this as one name of an element or an attribute.
pub(super) fn is_plain_name(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte);
    name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.bytes().all(is_plain)
}
