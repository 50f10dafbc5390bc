//! Finds the selectors for the records of a page.
//!
//! ```
//! let page = pleach::parse(
//!     "<div class=tea><h2>Assam</h2><b class=price>€4</b></div>
//!      <div class=tea><h2>Sencha</h2><b class=price>€6</b></div>",
//! )?;
//! let guesses = pleach::suggest::lists([&page])?;
//! assert_eq!((guesses[0].selector(), guesses[0].count()), (".tea", 2));
//!
//! let guesses = pleach::suggest::by_example([&page], [("cost", "4")])?;
//! assert_eq!(guesses[0].fields().collect::<Vec<_>>(), [("cost", ".price::number")]);
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! [`Node::selector`](crate::Node::selector) gives a selector for one element.

// Each part imports only from those above it.
mod words;

mod content;
mod pieces;

mod marks;

mod outline;

mod path;

mod routes;

mod lists;
mod naming;
mod node;
mod sightings;

mod columns;
mod listing;

mod guess;

mod examples;
mod survey;

pub use self::examples::Miss;
pub use self::guess::Guess;
use self::outline::Page;
use crate::base::error::Error;
use crate::tree::Document;

/// The repeated records of some pages of one site, the likeliest first. There are at most five
/// guesses, and none if nothing repeats.
///
/// # Errors
///
/// As [`Extractor::record`](crate::records::Extractor::record), when the samples are read.
pub fn lists<'a>(pages: impl IntoIterator<Item = &'a Document>) -> Result<Vec<Guess>, Error> {
    survey::guesses(&pages.into_iter().map(Page::of).collect::<Vec<_>>())
}

/// The records and fields that give the examples, the likeliest first. Each example is a field's
/// name and its value, and all are of one record on one of the pages.
///
/// # Errors
///
/// A [`Miss`], or [`ErrorKind::Usage`](crate::ErrorKind::Usage) if a name is empty or is given
/// twice.
pub fn by_example<'a, 'e>(
    pages: impl IntoIterator<Item = &'a Document>,
    examples: impl IntoIterator<Item = (&'e str, &'e str)>,
) -> Result<Vec<Guess>, Error> {
    let pages: Vec<_> = pages.into_iter().map(Page::of).collect();
    let examples: Vec<_> = examples.into_iter().map(|(name, value)| (name, value.trim())).collect();
    examples::guesses(&pages, &examples)
}
