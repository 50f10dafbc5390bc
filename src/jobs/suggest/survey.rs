//! Ranks the lists of some pages, when there is no example.

use rustc_hash::FxHashSet;

use super::columns::Located;
use super::guess::{Guess, records, sample};
use super::lists::{lists, selector};
use super::outline::{DOCUMENT, Page};
use crate::base::error::Result;

/// How many guesses there are at most, and on how many pages lists are sought.
const MOST_GUESSES: usize = 5;
const SEARCHED_PAGES: usize = 4;

pub(super) fn guesses(pages: &[Page<'_>]) -> Result<Vec<Guess>> {
    let mut rated = Vec::new();
    for &page in pages.iter().take(SEARCHED_PAGES) {
        let mut taken = Taken::new(&[page]);
        let lists = lists(page);
        // What is far worse than the best list would only be noise.
        let least = lists.first().map_or(0.0, |it| it.score / 50.0);
        let lists = lists.into_iter().take_while(|it| it.score >= least);
        let new = lists.filter(|it| taken.take(&[page], it.members.iter().map(|&it| (0, it))));
        for list in new.take(MOST_GUESSES) {
            let Some(path) = selector(page, &list.members, pages) else { continue };
            let records = records(pages, &path);
            // A selector that finds much more than the list gives the user something else.
            let found = path.find(page, DOCUMENT).len().max(list.members.len());
            let precision = list.members.len() as f32 / found as f32;
            if precision >= 0.25 {
                rated.push((list.score * precision * support(pages, &records), path, records));
            }
        }
    }
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut guesses, mut taken) = (Vec::new(), Taken::new(pages));
    for (_, path, records) in rated {
        if guesses.len() < MOST_GUESSES && taken.take(pages, records.iter().copied()) {
            let fields = sample(pages, &records).fields();
            if !fields.is_empty() {
                guesses.push(Guess::new(pages, &path, fields)?);
            }
        }
    }
    Ok(guesses)
}

/// A site's real list is on each page, and says something else on each. A menu says the same.
fn support(pages: &[Page<'_>], records: &[Located]) -> f32 {
    let on: FxHashSet<_> = records.iter().map(|it| it.0).collect();
    let texts: FxHashSet<_> = records.iter().map(|it| pages[it.0].at(it.1).content.text).collect();
    (on.len() * texts.len()) as f32 / (pages.len() * records.len().max(1)) as f32
}

/// The records of the better lists, by which a list is known for a part or a wrapper of one.
struct Taken {
    /// For each page, a running count of the elements that lie in such a record.
    before: Vec<Vec<usize>>,
}

impl Taken {
    fn new(pages: &[Page<'_>]) -> Taken {
        Taken { before: pages.iter().map(|page| vec![0; page.elements.len() + 1]).collect() }
    }

    /// Takes the records, unless half of them overlap those that are taken.
    fn take(&mut self, pages: &[Page<'_>], records: impl Iterator<Item = Located> + Clone) -> bool {
        let overlaps =
            |&(on, it): &Located| self.before[on][pages[on].at(it).end] > self.before[on][it];
        if records.clone().filter(overlaps).count() * 2 >= records.clone().count() {
            return false;
        }
        for (number, before) in self.before.iter_mut().enumerate() {
            let mut starts = records.clone().filter(|it| it.0 == number).map(|it| it.1).peekable();
            let (mut reach, mut added) = (0, 0);
            for (place, count) in before.iter_mut().enumerate() {
                *count += added;
                if starts.next_if_eq(&place).is_some() {
                    reach = reach.max(pages[number].at(place).end);
                }
                added += usize::from(place < reach);
            }
        }
        true
    }
}
