//! MediaWiki's XML dumps, such as those of Wikipedia and Wiktionary, as typed pages and revisions.
//!
//! A [`Dump`] reads schemas 0.3 to 0.11, plain or compressed with gzip or bzip2, and holds one
//! revision at a time. [`excerpt`] fetches pages from a multistream dump by its index.
//!
//! ```
//! use pleach::layers::mediawiki::Dump;
//!
//! let mut dump = Dump::new(std::fs::File::open("fixtures/layers/teawiki.xml")?)?;
//! assert_eq!(dump.site().database(), Some("teawiki"));
//!
//! let mut history = Vec::new();
//! while let Some(page) = dump.next_page()? {
//!     while let Some(revision) = dump.next_revision()? {
//!         if page.title() == "Green tea" {
//!             history.push((revision.id(), revision.text().is_some()));
//!         }
//!     }
//! }
//! assert_eq!(history, [(Some(10), false), (Some(11), true)]);
//! # Ok::<(), pleach::Error>(())
//! ```

mod dump;
mod elements;
mod index;
mod page;
mod site;

pub use dump::Dump;
pub use index::excerpt;
pub use page::{Contributor, Page, Revision, Slot};
pub use site::{Namespace, SiteInfo};
