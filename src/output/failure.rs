//! Why a tree cannot be written.

use crate::base::error::{Cause, ErrorKind};
use crate::base::limits::Limit;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unwritable {
    #[cfg(feature = "csv")]
    #[error("CSV needs a table, and the document has none")]
    NoTable,
    #[cfg(feature = "csv")]
    #[error("CSV needs a table, and `{0}` has none")]
    NoTableIn(String),
    #[error("past the limit of {0} bytes that are repeated for cells that span")]
    Repeats(u64),
    #[error("only Markdown and text can be cut into chunks")]
    ChunkFormat,
    #[error("a chunk must have room for a character")]
    EmptyChunks,
    #[error("in XML, two attributes of `{element}` would be named `{name}`")]
    SameName { element: String, name: String },
}

impl Cause for Unwritable {
    fn kind(&self) -> ErrorKind {
        match self {
            Unwritable::Repeats(_) => ErrorKind::Limit(Limit::Expansion),
            Unwritable::ChunkFormat | Unwritable::EmptyChunks => ErrorKind::Usage,
            _ => ErrorKind::Output,
        }
    }
}
