//! Opens files as people have them: compressed or not, and in whichever syntax their name or their
//! start shows. The command reads every file in this way.
//!
//! ```
//! use pleach::files::{Choice, FileType};
//!
//! let feed = b"<?xml version='1.0'?><rss><link>/?tea&milk</link></rss>";
//! let choice = Choice::new(None, feed);
//! assert_eq!(choice.file_type(), FileType::Xml);
//! assert_eq!(choice.parser().parse_bytes(feed)?.root().text(), "/?tea&milk");
//! # Ok::<(), pleach::Error>(())
//! ```

mod catalog;
mod choice;
mod content;
mod file_type;
#[cfg(feature = "warc")]
pub mod warc;

pub use self::choice::Choice;
pub use self::file_type::FileType;
#[cfg(feature = "compression")]
pub use crate::input::compression::Decompressed;
