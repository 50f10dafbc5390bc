//! Turns the matches of a selector into records, from a tree or from a stream of any size.
//!
//! ```
//! use pleach::records::{Fields, Query};
//!
//! let fields = Fields::new().css("name", "h2")?.css("url", "a@href")?.css("tags[]", ".tag")?;
//! let doc = pleach::parse("<div class=tea><h2>Assam</h2><a href=/assam>More</a></div>")?;
//! let records = fields.records(&Query::css(".tea")?, &doc)?;
//! assert_eq!(records[0].get("url").unwrap().as_str(), Some("/assam"));
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Say what to find, in CSS or XPath | [`Query`] |
//! | Say what to read from each match | [`Fields`] |
//! | Leave out elements, or make URLs absolute | [`Cleanup`] |
//! | Get each match of a stream as a document | [`Documents`] |
//! | Do the same faster, with each tree only lent | [`Trees`] |

// Each part imports only from those above it.
mod fault;

mod value;

mod spelling;

pub(crate) mod cut;

mod query;

mod cleanup;

mod source;

mod locale;

mod number;

#[cfg(feature = "url")]
mod target;

mod finish;

mod fields;

mod extractor;

mod shortfall;

mod hints;

mod table;

mod form;

mod finder;

mod stream;

#[cfg(feature = "xpath")]
#[doc(hidden)]
pub mod parsel;

pub use self::cleanup::{Cleaned, Cleanup};
pub use self::extractor::Extractor;
pub use self::fault::{FieldDoubt, InField, Unfinished};
pub use self::fields::Fields;
pub use self::finder::Notice;
pub use self::query::{Match, Query};
pub use self::shortfall::Shortfall;
pub use self::stream::{Documents, Tree, Trees};
pub use self::table::TableRows;
pub use self::value::{Record, Value};
