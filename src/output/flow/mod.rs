//! What a reader sees of a tree. Paragraphs, text, Markdown and CSV all read it from here, so they
//! have the same words.
//!
//! [`Steps`] is the walk. It asks [`Look`] how each element shows, and [`Sight`] whether it does.

mod code;
pub(crate) mod conventions;
pub(super) mod delimited;
pub(crate) mod embedded;
mod formula;
mod grid;
mod gutter;
mod header;
mod joints;
mod line;
mod look;
mod paragraphs;
mod permalink;
mod shadow;
mod sight;
mod steps;
mod style;
mod tex;

pub(super) use self::code::Listing;
pub(crate) use self::grid::{Repeats, grid};
pub(crate) use self::header::{Header, is_in_header_group};
pub(super) use self::line::{Line, printable};
pub(super) use self::look::Look;
pub use self::paragraphs::Paragraph;
#[cfg(feature = "csv")]
pub(super) use self::paragraphs::text_lines;
pub(crate) use self::paragraphs::{Break, Flow, text_line};
pub(crate) use self::permalink::OwnUrl;
pub(super) use self::permalink::leads_to_itself;
pub(crate) use self::sight::Sight;
pub(super) use self::steps::{Step, Steps};
pub(crate) use self::style::declarations;
pub(super) use self::style::{Is, MOST_ATTRIBUTES};
