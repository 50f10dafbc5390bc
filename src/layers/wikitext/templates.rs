//! What a template shows in prose, as a table's `[wiki_template]` section gives it.
//!
//! An entry is a list of forms, of which the first that fits is taken. A form is text with
//! `{slots}`, and fits if the call has a parameter for each.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::tags;
use crate::{Dtd, Error};

/// No template has a longer name, and a longer text is not worth copying to look it up.
const LONGEST_NAME: usize = 255;

/// The forms of each template, by its [`key`].
type Forms = HashMap<String, Vec<String>>;

/// The forms for every wiki, and those for the wikis of each language.
#[derive(Debug, Default)]
struct Section {
    common: Forms,
    by_language: HashMap<String, Forms>,
}

static BUILT_IN: LazyLock<Section> =
    LazyLock::new(|| tags::table().and_then(|table| read(table).ok()).unwrap_or_default());

/// The templates of a user's table, or else those of the built-in one.
#[derive(Clone, Debug, Default)]
pub struct Templates {
    section: Option<Arc<Section>>,
    language: Option<Arc<str>>,
}

impl Templates {
    /// The section cannot be wrong here, because it was verified when its file was loaded.
    pub fn set_table(&mut self, table: &Dtd) {
        let Section { common, mut by_language } = read(table).unwrap_or_default();
        // What a user says of a template comes before what is built in for the language.
        for (language, forms) in &mut by_language {
            let built_in = |name: &String| BUILT_IN.by_language.get(language)?.get(name);
            forms.retain(|name, own| {
                let is_given =
                    common.get(name).is_some_and(|it| BUILT_IN.common.get(name) != Some(it));
                !is_given || built_in(name) != Some(own)
            });
        }
        self.section = Some(Arc::new(Section { common, by_language }));
    }

    /// Only the first part of a code such as `zh-Hant` counts.
    pub fn set_language(&mut self, code: &str) {
        self.language = code.trim().split('-').next().map(|code| code.to_ascii_lowercase().into());
    }

    /// The forms of the template with this name, or else those of its family, as in `lang-*`.
    pub fn forms<'a>(&'a self, name: &str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let section = self.section.as_deref().unwrap_or_else(|| &BUILT_IN);
        let own = self.language.as_deref().and_then(|code| section.by_language.get(code));
        let find =
            |name: &str| own.and_then(|own| own.get(name)).or_else(|| section.common.get(name));
        let name = (name.len() <= LONGEST_NAME).then(|| key(name))?;
        let family = || find(&format!("{}-*", name.split_once('-')?.0));
        Some(find(&name).or_else(family)?.iter().map(String::as_str))
    }
}

/// Refuses a table whose `[wiki_template]` section has a mistake.
pub(crate) fn verify_section(table: &Dtd) -> Result<(), Error> {
    read(table).map(drop)
}

fn read(table: &Dtd) -> Result<Section, Error> {
    let mut all = Section::default();
    table.read_section("wiki_template", |section| {
        for entry in section.entries()? {
            // A table in the section is named for a language.
            let (forms, entries) = match entry.entries() {
                Ok(inner) => {
                    (all.by_language.entry(key(entry.key).into()).or_default(), inner.collect())
                }
                Err(_) => (&mut all.common, vec![entry]),
            };
            for entry in entries {
                let (name, own) = (entry.key, entry.one_or_more()?);
                let is_unclosed =
                    |form: &str| form.split('{').skip(1).any(|slot| !slot.contains('}'));
                if own.iter().any(|form| is_unclosed(form)) {
                    return Err(
                        entry.error(format!("`{name}`: a parameter is written as in `{{1}}`"))
                    );
                }
                forms.insert(
                    key(name).into_owned(),
                    own.iter().map(|form| form.to_string()).collect(),
                );
            }
        }
        Ok(())
    })?;
    Ok(all)
}

/// The spelling under which a template is filed: in lower case, and with a space for `_`.
fn key(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii() && byte != b'_' && !byte.is_ascii_uppercase()) {
        return name.into();
    }
    name.to_lowercase().replace('_', " ").into()
}

/// A part of a form.
pub enum Part<'a> {
    Text(&'a str),
    /// The name or number of a parameter, and what is done with it.
    Slot(&'a str, Use<'a>),
    /// `{*}`: each parameter without a name.
    All,
}

pub enum Use<'a> {
    /// `{1}`
    Show,
    /// `{1#}`: it must be a number.
    ShowNumber,
    /// `{1=a,b}`: it must be one of these words, and is not shown.
    Test(&'a str),
    /// `{1:month}`: the template `month VALUE` stands for it, if there is one.
    LookUp(&'a str),
}

pub fn parts(mut form: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let Some((slot, rest)) = form.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        else {
            let first = form.chars().next()?.len_utf8();
            let text;
            (text, form) =
                form.split_at(form[first..].find('{').map_or(form.len(), |at| first + at));
            return Some(Part::Text(text));
        };
        form = rest;
        let (name, how) = slot.split_at(slot.find(['#', '=', ':']).unwrap_or(slot.len()));
        Some(match how.split_at_checked(1) {
            None if name == "*" => Part::All,
            None => Part::Slot(name, Use::Show),
            Some(("#", _)) => Part::Slot(name, Use::ShowNumber),
            Some(("=", words)) => Part::Slot(name, Use::Test(words)),
            Some((_, family)) => Part::Slot(name, Use::LookUp(family)),
        })
    })
}
