//! Opens files as people have them: compressed or not, alone or in a container, and in whichever
//! syntax their name or their start shows. The command and Python read every file in this way.
//!
//! ```
//! # #[cfg(feature = "files")] {
//! use pleach::files::{Opener, Options};
//!
//! let opener = Opener::new(Options::new());
//! for unread in opener.open("fixtures/xml/news.rss")? {
//!     let Some(mut opened) = unread?.read(&opener)? else { continue };
//!     let doc = opened.parse()?;
//!     assert_eq!(doc.root_element().unwrap().name(), Some("rss"));
//!     assert_eq!(opened.setup().doubts(&doc).count(), 0);
//! }
//! # }
//! # Ok::<(), pleach::Error>(())
//! ```

// What a name or a start shows.
mod catalog;
mod choice;
mod content;
mod file_type;

pub use self::choice::Choice;
pub use self::file_type::FileType;
#[cfg(feature = "compression")]
pub use crate::input::compression::Decompressed;

#[cfg(feature = "warc")]
mod media_type;
#[cfg(feature = "warc")]
pub mod warc;

// From options to a parser. It needs only table files.
#[cfg(feature = "toml")]
pub(crate) mod doubt;
#[cfg(feature = "toml")]
mod ending;
#[cfg(feature = "toml")]
pub(crate) mod error;
#[cfg(feature = "toml")]
mod label;
#[cfg(feature = "toml")]
mod opener;
#[cfg(feature = "toml")]
pub(crate) mod options;
#[cfg(feature = "toml")]
mod outside;
#[cfg(feature = "toml")]
mod profile;
#[cfg(feature = "toml")]
mod setup;
#[cfg(feature = "toml")]
mod tables;
#[cfg(feature = "toml")]
pub(crate) mod watch;

#[cfg(feature = "toml")]
pub use self::{doubt::Doubt, opener::Opener, options::Options, setup::Setup, tables::TableSource};

// From folders and files to documents.
#[cfg(feature = "files")]
mod bytes;
#[cfg(feature = "files")]
pub(crate) mod container;
#[cfg(feature = "files")]
mod contents;
#[cfg(feature = "files")]
mod folder;
#[cfg(feature = "files")]
pub(crate) mod origin;
#[cfg(feature = "files")]
mod pattern;
#[cfg(feature = "files")]
mod project;
#[cfg(feature = "files")]
pub(crate) mod unread;

#[cfg(feature = "files")]
pub use self::{
    container::Container,
    contents::Contents,
    folder::{Picked, Picker},
    origin::Origin,
    project::Project,
    unread::{Opened, Unread},
};

// Only the Python package saves documents, and it is built with the command.
#[cfg(feature = "cli")]
pub(crate) mod saved;
