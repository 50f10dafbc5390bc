//! A suggestion, with what its selectors really give.

use super::columns::{Located, Sample};
use super::lists::spread;
use super::outline::{DOCUMENT, Page};
use super::path::Path;
use crate::base::error::Result;
use crate::jobs::records::{Cleaned, Fields, Record};
use crate::query::css::Selector;

/// How many records a guess shows, and on how many the selectors of its fields are tried.
const SHOWN: usize = 3;
const TRIED: usize = 24;

/// A selector for records, with their fields.
#[derive(Clone, Debug)]
pub struct Guess {
    selector: String,
    count: usize,
    fields: Vec<(String, String)>,
    samples: Vec<Record>,
}

impl Guess {
    /// Runs the selectors as `select` would, so that the count and the samples are what it gives.
    pub(super) fn new(
        pages: &[Page<'_>],
        path: &Path<'_>,
        fields: Vec<(String, String)>,
    ) -> Result<Guess> {
        let mut guess = Guess { selector: path.to_string(), count: 0, fields, samples: Vec::new() };
        let (selector, fields) = (Selector::new(&guess.selector)?, guess.compile()?);
        for page in pages {
            let document = Cleaned::from(page.document);
            let mut extractor = fields.extractor(&document);
            for record in selector.select(page.document.root()) {
                guess.count += 1;
                if guess.samples.len() < SHOWN {
                    guess.samples.push(extractor.record(record)?);
                }
            }
        }
        Ok(guess)
    }

    /// The CSS selector that finds the records.
    pub fn selector(&self) -> &str {
        &self.selector
    }

    /// How many records it finds, on all the pages together.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Each field's name and selector, as [`Fields::css`] takes them.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, selector)| (name.as_str(), selector.as_str()))
    }

    /// The first three records.
    pub fn samples(&self) -> &[Record] {
        &self.samples
    }

    fn compile(&self) -> Result<Fields> {
        self.fields().try_fold(Fields::new(), |all, (name, selector)| all.css(name, selector))
    }
}

/// All that `path` finds on the pages.
pub(super) fn records(pages: &[Page<'_>], path: &Path<'_>) -> Vec<Located> {
    let on = |(number, &page)| path.find(page, DOCUMENT).into_iter().map(move |it| (number, it));
    pages.iter().enumerate().flat_map(on).collect()
}

pub(super) fn sample<'a, 'p>(pages: &'p [Page<'a>], records: &[Located]) -> Sample<'a, 'p> {
    Sample { pages, records: spread(records, TRIED).copied().collect() }
}
