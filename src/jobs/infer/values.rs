//! What an attribute's values show.

use std::cmp::Reverse;

use super::draft::{Guess, guess};
use super::tally::{Absorb, ByName, Sightings, evidence, share, update};
use crate::dtd::{Dtd, Kind};
use crate::input::characters::continues_name;
use crate::output::flow::conventions::{IMAGE_ENDINGS, PAGE_ENDINGS};

/// With more distinct values than this, or a longer one, an attribute is no enumeration.
const MOST_KEYWORDS: usize = 8;
const LONGEST_KEYWORD: usize = 32;

evidence! {
    Values {
        seen: Sightings,
        /// How many values say nothing about URLs either way, being empty or only a fragment.
        neutral: u64,
        urls: u64,
        images: u64,
        keywords: Keywords,
    }
}

/// The distinct values, for as long as they could be an enumeration.
#[derive(Clone, Debug)]
pub(super) struct Keywords(Option<ByName<Sightings>>);

impl Default for Keywords {
    fn default() -> Keywords {
        Keywords(Some(ByName::new()))
    }
}

impl Keywords {
    fn add(&mut self, value: &str) {
        let Some(all) = &mut self.0 else { return };
        let is_keyword = value.len() <= LONGEST_KEYWORD
            && value.starts_with(char::is_alphabetic)
            && value.chars().all(continues_name);
        if is_keyword {
            update(all, value, Sightings::add);
        }
        self.0.take_if(|all| !is_keyword || all.len() > MOST_KEYWORDS);
    }
}

impl Absorb for Keywords {
    fn absorb(&mut self, other: Keywords) {
        self.0 = self.0.take().zip(other.0).and_then(|(mut all, other)| {
            all.absorb(other);
            (all.len() <= MOST_KEYWORDS).then_some(all)
        });
    }
}

impl Values {
    pub fn add(&mut self, value: &str) {
        self.seen.add();
        self.keywords.add(value);
        let value = value.trim_ascii();
        let path = value.split(['?', '#']).next().unwrap_or_default();
        if value.is_empty() || value.starts_with('#') {
            self.neutral += 1;
        } else if !path.contains(' ') {
            let ending = path.rsplit_once('.').unwrap_or_default().1;
            let is_url = ["/", "./", "../", "mailto:"].iter().any(|start| path.starts_with(start))
                || path.contains("://")
                || PAGE_ENDINGS.has(ending);
            let is_image = IMAGE_ENDINGS.has(ending);
            self.images += u64::from(is_image);
            self.urls += u64::from(is_url || is_image);
        }
    }

    fn look_like_urls(&self) -> bool {
        self.urls * 2 > self.seen.times - self.neutral
    }

    /// The attribute's values, if they are few, and each has recurred often enough to expect no
    /// other. A value that only one file of many has is likely to be that file's own.
    pub fn enumeration(&self) -> Option<Vec<String>> {
        let all = self.keywords.0.as_ref()?;
        let is_established =
            |each: &Sightings| each.times >= 3 && each.files >= self.seen.files.min(2);
        (all.len() >= 2
            && self.seen.times >= 10 * all.len() as u64
            && all.values().all(is_established))
        .then(|| all.keys().cloned().collect())
    }
}

/// An element's attributes that hold URLs, the main one first.
pub(super) struct Urls<'a>(Vec<(&'a str, &'a Values)>);

impl<'a> Urls<'a> {
    /// Picks the attributes whose values mostly look like URLs, or that have HTML's name for one.
    pub fn among(attributes: impl Iterator<Item = (&'a str, &'a Values)>) -> Urls<'a> {
        let is_named = |name| is_named_as(Kind::Link, name) || is_named_as(Kind::Image, name);
        let holds_urls = |&(name, values): &(&'a str, &Values)| {
            !is_declaration(name) && (values.look_like_urls() || is_named(name))
        };
        let mut urls: Vec<_> = attributes.filter(holds_urls).collect();
        urls.sort_by_key(|&(name, values)| (!is_named(name), Reverse(values.seen.times)));
        Urls(urls)
    }

    pub fn main(&self) -> Option<(&'a str, &'a Values)> {
        self.0.first().copied()
    }

    pub fn to_guess(&self) -> Option<Guess<Vec<String>>> {
        let reasons = self.0.iter().map(|(name, values)| match values.look_like_urls() {
            true => {
                format!("`{name}` looks like a URL in {}", share(values.urls, values.seen.times))
            }
            false => format!("`{name}` holds a URL in HTML"),
        });
        let names = self.0.iter().map(|&(name, _)| name.to_owned()).collect();
        self.main().and(guess(names, reasons.collect::<Vec<_>>().join("; ")))
    }
}

/// Whether an attribute of this name declares a namespace.
pub(super) fn is_declaration(name: &str) -> bool {
    name.split(':').next() == Some("xmlns")
}

/// Whether HTML's elements of this kind keep their main URL under this name, whatever its prefix.
pub(super) fn is_named_as(kind: Kind<'_>, name: &str) -> bool {
    let (html, local) = (Dtd::html(), name.rsplit(':').next().unwrap_or(name));
    let row = html.table().rows.iter().find(|row| row.kind() == kind);
    row.and_then(|row| row.urls.first()).is_some_and(|main| main.eq_ignore_ascii_case(local))
}
