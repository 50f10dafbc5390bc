//! What a template shows in prose, as a table's `[wiki_template]` section gives it.
//!
//! An entry is a list of forms, of which the first that fits is taken. A form is text with
//! `{slots}`, and fits if the call has a parameter for each.

use super::tags;
use crate::Dtd;

/// No template has a longer name, and a longer text is not worth copying to look it up.
const LONGEST_NAME: usize = 255;

/// A user's table, or else the built-in one.
#[derive(Clone, Debug, Default)]
pub struct Templates(pub Option<Dtd>);

impl Templates {
    /// The forms of the template with this name, or else those of its family, as in `lang-*`.
    pub fn forms<'a>(&'a self, name: &str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let table =
            self.0.as_ref().or_else(|| tags::table()).filter(|_| name.len() <= LONGEST_NAME)?;
        let family = || table.wiki_template(&format!("{}-*", name.split_once('-')?.0));
        table.wiki_template(name).or_else(family)
    }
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
