//! Finds the record and the fields that give some example values.

use super::columns::{Located, Sample};
use super::guess::{Guess, records, sample};
use super::listing::Listing;
use super::lists::{List, lists, selector};
use super::outline::{DOCUMENT, Page};
use super::path::Path;
use super::sightings::{Sighting, gives, sightings};
use crate::base::error::{Cause, ErrorKind, Result};
use crate::jobs::records::Fields;

/// How many ways of placing the examples are followed up, and how many lists for each.
const MOST_PLACINGS: usize = 4;
const MOST_LISTS: usize = 4;

/// Why examples lead to no guess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// The example with this name has a blank value.
    #[error("the example `{0}` has no value")]
    Blank(String),
    /// No page has the value of the example with this name.
    #[error("no page has the value of the example `{0}`; a script may add it later, in a browser")]
    Absent(String),
    /// Each value is on some page, but no page has them all.
    #[error("no one page has the values of all the examples, which must be of one record")]
    Scattered,
}

impl Cause for Miss {
    fn kind(&self) -> ErrorKind {
        match self {
            Miss::Blank(_) => ErrorKind::Usage,
            Miss::Absent(_) | Miss::Scattered => ErrorKind::Data,
        }
    }
}

/// A sighting for each example, with the nearest element that holds them all.
struct Placing<'s> {
    chosen: Vec<&'s Sighting>,
    holder: usize,
    doubt: f32,
}

struct Search<'a, 'p> {
    pages: &'p [Page<'a>],
    /// The number of the page that has the examples.
    home: usize,
    examples: &'p [(&'p str, &'p str)],
}

pub(super) fn guesses(pages: &[Page<'_>], examples: &[(&str, &str)]) -> Result<Vec<Guess>> {
    drop(examples.iter().try_fold(Fields::new(), |all, (name, _)| all.css(name, ""))?);
    if let Some((name, _)) = examples.iter().find(|it| it.1.is_empty()) {
        return Err(Miss::Blank((*name).to_owned()).into());
    }
    let mut is_seen = vec![false; examples.len()];
    let mut best = Vec::<Found<'_>>::new();
    for (home, &page) in pages.iter().enumerate() {
        let seen: Vec<_> = examples.iter().map(|(_, value)| sightings(page, value)).collect();
        is_seen.iter_mut().zip(&seen).for_each(|(is_seen, it)| *is_seen |= !it.is_empty());
        let (search, lists) = (Search { pages, home, examples }, lists(page));
        for placing in placings(page, &seen).iter().take(MOST_PLACINGS) {
            let listed = search.as_list(placing, &lists);
            let is_listed = listed.as_ref().is_some_and(|(_, is_likely)| *is_likely);
            let alone = if is_listed { None } else { search.as_page(placing) };
            for found in alone.into_iter().chain(listed.map(|(found, _)| found)) {
                match best.iter_mut().find(|it| it.path.to_string() == found.path.to_string()) {
                    Some(same) if same.has_position && !found.has_position => *same = found,
                    Some(_) => {}
                    None => best.push(found),
                }
            }
        }
        if !best.is_empty() {
            return best.into_iter().map(|it| Guess::new(pages, &it.path, it.fields)).collect();
        }
    }
    match is_seen.iter().position(|is_seen| !is_seen) {
        Some(place) => Err(Miss::Absent(examples[place].0.to_owned()).into()),
        None if pages.len() > 1 => Err(Miss::Scattered.into()),
        None => Ok(Vec::new()),
    }
}

/// For each sighting of the rarest value, the nearest sightings of the others. The best come first.
fn placings<'s>(page: Page<'_>, seen: &'s [Vec<Sighting>]) -> Vec<Placing<'s>> {
    let holder = |a: usize, b: usize| {
        page.upwards(a).find(|&it| page.extent(it).contains(&b)).unwrap_or(DOCUMENT)
    };
    let breadth = |holder: usize| (page.extent(holder).len() as f32).ln();
    let anchors = seen.iter().min_by_key(|it| it.len()).into_iter().flatten();
    let placings = anchors.filter_map(|anchor| {
        let doubt = |it: &Sighting| it.doubt + breadth(holder(anchor.place, it.place));
        let nearest = |all: &'s Vec<Sighting>| match all.iter().any(|it| std::ptr::eq(it, anchor)) {
            true => Some(anchor),
            false => all.iter().min_by(|a, b| doubt(a).total_cmp(&doubt(b))),
        };
        let chosen = seen.iter().map(nearest).collect::<Option<Vec<_>>>()?;
        let holder = chosen.iter().fold(anchor.place, |all, it| holder(all, it.place));
        let doubt = chosen.iter().map(|it| it.doubt).sum::<f32>() + breadth(holder) / 4.0;
        Some(Placing { chosen, holder, doubt })
    });
    let mut placings: Vec<_> = placings.collect();
    placings.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
    placings
}

/// A record's selector, with its fields.
struct Found<'a> {
    path: Path<'a>,
    fields: Vec<(String, String)>,
    /// Whether a field is found by counting elements, which another page is likely to break.
    has_position: bool,
}

impl<'a> Search<'a, '_> {
    /// Takes the examples for one record of a list, if most of its records have their like. It also
    /// says whether that is likelier than that they are facts about the page.
    fn as_list(&self, placing: &Placing<'_>, lists: &[List]) -> Option<(Found<'a>, bool)> {
        let page = self.pages[self.home];
        let places: Vec<_> = placing.chosen.iter().map(|it| it.place).collect();
        let around = lists.iter().filter_map(|list| {
            let record = list.member_around(page, placing.holder)?;
            Some(Listing { page, list, record, places: &places })
        });
        around.filter(Listing::repeats).take(MOST_LISTS).find_map(|listing| {
            let path = selector(page, &listing.list.members, self.pages)?;
            let records = records(self.pages, &path);
            records.binary_search(&(self.home, listing.record)).ok()?;
            let found = self.found(path, placing, &sample(self.pages, &records), listing.record)?;
            let is_likely = match self.examples {
                [(_, only)] => listing.outweighs_page(only, lists),
                _ => true,
            };
            Some((found, is_likely))
        })
    }

    /// Takes the page for one record, whose element is the root.
    fn as_page(&self, placing: &Placing<'_>) -> Option<Found<'a>> {
        let page = self.pages[self.home];
        let root = page.children(DOCUMENT).find(|&it| page.extent(it).contains(&placing.holder))?;
        let path = Path::to(page.mark(page.at(root).name));
        let records: Vec<Located> = records(self.pages, &path);
        self.found(path, placing, &sample(self.pages, &records), root)
    }

    fn found(
        &self,
        path: Path<'a>,
        placing: &Placing<'_>,
        sample: &Sample<'a, '_>,
        record: usize,
    ) -> Option<Found<'a>> {
        let mut has_position = false;
        let node = self.pages[self.home].node(record);
        let fields = self.examples.iter().zip(&placing.chosen).map(|(&(name, value), seen)| {
            let field = |path: &Path<'_>| format!("{path}{}", seen.ending);
            let accepts = |path: &Path<'_>| gives(node, &field(path), value);
            let path = sample.path_to((self.home, record), seen.place, accepts)?;
            has_position |= path.has_position();
            Some((name.to_owned(), field(&path)))
        });
        Some(Found { path, fields: fields.collect::<Option<_>>()?, has_position })
    }
}
