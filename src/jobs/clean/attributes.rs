//! Cleans the attributes of one start tag.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use super::allowed::{Allowed, Permit};
use super::baseline::{BASELINE, Meaning};
use super::css;
use super::element::Element;
use super::removal::Removed;
use super::spelling::push_attribute;
use super::urls::{Purpose, Urls};
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::store::reading::integration::ENCODING;

/// What is left of a tag's attributes. One serves for all tags, so that its memory is used again.
#[derive(Default)]
pub(super) struct CleanTag {
    /// Each attribute as it is written, with a space before it.
    pub text: String,
    /// The attribute by which an annotation says what it holds.
    pub encoding: Option<String>,
    /// The place in the input's tag of each attribute that lost something.
    pub losses: Vec<(usize, Removed)>,
    /// The names that are written. They are noted only where something asks for them.
    names: HashSet<String>,
    relations: Option<String>,
    leads_away: bool,
}

pub(super) struct AttributeCleaner<'a> {
    pub urls: Urls<'a>,
    pub html: &'a Table,
    /// Whether the standard's parser read the input, so that names are spelled right and are unique.
    pub is_standard: bool,
}

impl AttributeCleaner<'_> {
    /// Fills `tag`, and says whether it has every attribute that its row requires.
    #[inline(always)]
    pub fn clean<'v>(
        &self,
        (element, allowed): (&Element, &Allowed),
        attributes: impl Iterator<Item = (&'v str, &'v str)>,
        tag: &mut CleanTag,
    ) -> bool {
        tag.text.clear();
        tag.losses.clear();
        (tag.encoding, tag.relations, tag.leads_away) = (None, None, false);
        let notes_names = allowed.has_demands || !self.is_standard;
        if notes_names {
            tag.names = HashSet::new();
        }
        for (place, (name, value)) in attributes.enumerate() {
            let loss = match allowed.permit(name, self.html) {
                Some(permit) if permit.is_fixed() => {
                    let fixed = permit
                        .declared
                        .default
                        .as_deref()
                        .and_then(|it| self.value(element, permit, it));
                    fixed.is_none_or(|(fixed, _)| fixed != value).then_some(Removed::Attribute)
                }
                Some(permit) if notes_names => self.add_once(element, permit, name, value, tag),
                Some(permit) => self.add(element, permit, name, value, tag),
                None => Some(Removed::Attribute),
            };
            if let Some(loss) = loss {
                tag.losses.push((place, loss));
            }
        }
        if allowed.has_demands {
            for (permit, default) in allowed.defaults() {
                self.add_once(element, permit, &permit.name, default, tag);
            }
        }
        if tag.leads_away || tag.relations.is_some() {
            self.add_relations(tag);
        }
        !allowed.has_demands || allowed.required().all(|permit| tag.names.contains(&*permit.name))
    }

    /// As `add`, for a name that may be in any letter case, or be there already.
    fn add_once(
        &self,
        element: &Element,
        permit: &Permit,
        name: &str,
        value: &str,
        tag: &mut CleanTag,
    ) -> Option<Removed> {
        let name = name.to_ascii_lowercase();
        if tag.names.contains(&name) {
            return Some(Removed::Attribute);
        }
        let foreign = self.html.index().foreign_attribute(element.namespace, &name);
        let loss = self.add(element, permit, foreign.map_or(&name, |(own, _)| own), value, tag);
        if loss != Some(Removed::Attribute) {
            tag.names.insert(name);
        }
        loss
    }

    /// Writes what may stay of an attribute, and says what was lost.
    #[inline]
    fn add(
        &self,
        element: &Element,
        permit: &Permit,
        name: &str,
        value: &str,
        tag: &mut CleanTag,
    ) -> Option<Removed> {
        let Some((value, is_whole)) = self.value(element, permit, value) else {
            return Some(Removed::Attribute);
        };
        match permit.meaning {
            Meaning::Relations => tag.relations = Some(value.to_string()),
            _ => push_attribute(&mut tag.text, name, &value),
        }
        if element.is_link && permit.meaning == Meaning::LinkOrSource {
            tag.leads_away |= !self.urls.settings.link_rel.is_empty() && !value.starts_with('#');
        } else if element.traits.facts.has(Facts::ANNOTATION) && name == ENCODING {
            tag.encoding = Some(value.into_owned());
        }
        (!is_whole).then_some(Removed::Value)
    }

    /// The value to write, and whether nothing was taken out of it.
    #[inline]
    fn value<'v>(
        &self,
        element: &Element,
        permit: &Permit,
        value: &'v str,
    ) -> Option<(Cow<'v, str>, bool)> {
        let (urls, settings) = (&self.urls, self.urls.settings);
        let filled =
            |(text, is_whole): (String, bool)| (!text.is_empty()).then(|| (text.into(), is_whole));
        let has_prefix = !settings.id_prefix.is_empty();
        let (value, is_whole) = match permit.meaning {
            Meaning::Link => (urls.clean(value, Purpose::Link)?, true),
            Meaning::LinkOrSource if element.is_link => (urls.clean(value, Purpose::Link)?, true),
            Meaning::Source if element.traits.rule == Rule::InlineFrame => {
                (urls.clean(value, Purpose::Frame)?, true)
            }
            Meaning::Source | Meaning::LinkOrSource => (urls.clean(value, Purpose::Source)?, true),
            Meaning::SourceSet => filled(urls.clean_set(value))?,
            Meaning::Declarations => filled(css::clean_declarations(value, urls))?,
            Meaning::CssValue => (css::clean_value(value, urls)?, true),
            Meaning::Name if has_prefix => {
                let is_accepted = permit.accepts(settings.unprefixed(value));
                return is_accepted.then(|| (settings.prefixed(value).into(), true));
            }
            Meaning::References if has_prefix => {
                let accepts = |name: &str| permit.accepts(settings.unprefixed(name));
                return filled(words(value, |it| {
                    accepts(it).then(|| settings.prefixed(it).into())
                }));
            }
            Meaning::Words | Meaning::Relations | Meaning::Permissions if permit.has_test() => {
                let (kept, is_whole) =
                    words(value, |word| permit.accepts(word).then(|| word.into()));
                let stays = !kept.is_empty() || permit.meaning == Meaning::Permissions;
                return stays.then(|| (kept.into(), is_whole));
            }
            _ => (value.into(), true),
        };
        permit.accepts(&value).then_some((value, is_whole))
    }

    /// Writes `rel` last: the tag's own words, and then those that the policy gives each link.
    fn add_relations(&self, tag: &mut CleanTag) {
        static NAME: LazyLock<&str> = LazyLock::new(|| BASELINE.attribute_for(Meaning::Relations));
        let given = &self.urls.settings.link_rel;
        let Some(mut all) = tag.relations.take() else {
            return push_attribute(&mut tag.text, &NAME, given);
        };
        if tag.leads_away {
            let is_new = |word: &str| !given.split(' ').any(|each| each.eq_ignore_ascii_case(word));
            (all, _) = words(&all, |word| is_new(word).then(|| word.into()));
            all.extend([if all.is_empty() { "" } else { " " }, given]);
        }
        push_attribute(&mut tag.text, &NAME, &all);
    }
}

/// What `keep` makes of each word, joined by spaces, and whether it kept them all.
fn words<'v>(value: &'v str, keep: impl Fn(&'v str) -> Option<Cow<'v, str>>) -> (String, bool) {
    let (mut kept, mut is_whole) = (String::new(), true);
    for word in value.split_ascii_whitespace() {
        match keep(word) {
            Some(word) => kept.extend([if kept.is_empty() { "" } else { " " }, &word]),
            None => is_whole = false,
        }
    }
    (kept, is_whole)
}
