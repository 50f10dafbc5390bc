//! The `[clean]` section of a table file.

use super::baseline::{BASELINE, is_plain_name, lists};
use super::refusal::Refusal;
use crate::base::error::Result;
use crate::dtd::file::value::Entry;
use crate::dtd::{Dtd, List, Str};

pub(super) const SECTION: &str = "clean";
pub(super) const DATA_SCHEME: &str = "data";
/// Stands for every scheme that a policy could allow.
pub(super) const ANY_SCHEME: &str = "*";

const KEYS: &[&str] = &[
    "extends",
    "unwrap",
    "drop",
    "drop_attributes",
    "others",
    "schemes",
    "relative_urls",
    "data_images",
    "remote_images",
    "link_rel",
    "id_prefix",
    "style_properties",
    "linkify",
    "declare_encoding",
];

/// What becomes of an element that the policy does not name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Others {
    /// Its content stays, if that is for a reader.
    #[default]
    Unwrap,
    Drop,
    /// Its tags become text.
    Escape,
}

const OTHERS: &[(&str, Others)] =
    &[("unwrap", Others::Unwrap), ("drop", Others::Drop), ("escape", Others::Escape)];

/// The keys that do not name elements or attributes. `docs/clean.md` explains each.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub others: Others,
    pub schemes: List<Str>,
    pub relative_urls: bool,
    pub data_images: bool,
    pub remote_images: bool,
    pub link_rel: String,
    pub id_prefix: String,
    pub style_properties: List<Str>,
    pub linkify: bool,
    pub declare_encoding: bool,
}

impl Settings {
    /// Takes over the keys that `section` gives, and checks the form of the rest.
    pub fn read(&mut self, section: Entry<'_>) -> Result<()> {
        for field in section.fields(KEYS)? {
            match field.key {
                "others" => self.others = field.keyword(OTHERS)?,
                "schemes" => self.schemes = field.items()?.map(scheme).collect::<Result<_>>()?,
                "relative_urls" => self.relative_urls = field.flag()?,
                "data_images" => self.data_images = field.flag()?,
                "remote_images" => self.remote_images = field.flag()?,
                "link_rel" => {
                    let words = field.one_or_more()?.join(" ");
                    self.link_rel = words.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
                }
                "id_prefix" => self.id_prefix = prefix(field)?,
                "style_properties" => self.style_properties = field.texts()?,
                "linkify" => self.linkify = field.flag()?,
                "declare_encoding" => self.declare_encoding = field.flag()?,
                _ => drop(field.one_or_more()?),
            }
        }
        Ok(())
    }

    /// `name` with the prefix, which it gets only once however often it is cleaned.
    pub fn prefixed(&self, name: &str) -> String {
        match self.unprefixed(name) {
            "" => name.to_owned(),
            own => [&self.id_prefix, own].concat(),
        }
    }

    pub fn unprefixed<'a>(&self, name: &'a str) -> &'a str {
        name.strip_prefix(&self.id_prefix).unwrap_or(name)
    }
}

fn scheme(item: Entry<'_>) -> Result<Str> {
    let name = item.text()?.trim().trim_end_matches([':', '/']).to_ascii_lowercase();
    let refusal = if lists(&BASELINE.script_schemes, &name) {
        Refusal::ScriptScheme(name)
    } else if name == DATA_SCHEME {
        Refusal::DataScheme
    } else if name != ANY_SCHEME && !is_plain_name(&name.replace('+', "")) {
        Refusal::BadScheme(name)
    } else {
        return Ok(name.into());
    };
    Err(refusal.at(item))
}

/// A prefix goes into URLs and CSS too, so it may hold nothing that either would escape.
fn prefix(field: Entry<'_>) -> Result<String> {
    let prefix = field.text()?;
    match prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)) {
        true => Ok(prefix.to_owned()),
        false => Err(Refusal::BadPrefix.at(field)),
    }
}

/// Refuses a mistake in the section. The rows are judged only when the file is loaded as a policy,
/// since a table for parsing has a row for `script` too.
pub(crate) fn verify_section(dtd: &Dtd) -> Result<()> {
    dtd.read_section(SECTION, |section| Settings::default().read(section))
}
