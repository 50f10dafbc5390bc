//! Why a document could not be opened.

use std::io;

use crate::base::error::{Cause, ErrorKind};
use crate::base::limits::Limit;
use crate::dtd::Syntax;

/// The causes that arise from a user's options, files and folders.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum OpenError {
    #[error("`{0}` is a whole table")]
    TableAsExtension(String),
    #[error("`{0}` is an extension")]
    ExtensionAsTable(String),
    #[error("{table} is a table for {}, but the syntax is {}", own.name(), asked.name())]
    OtherSyntax { table: String, own: Syntax, asked: Syntax },
    #[error("unknown encoding `{0}`")]
    UnknownEncoding(String),
    #[error("the catalogs that were named replace the system's, which have it")]
    OnlyInSystemCatalog,
    #[error("past the limit of {0} bytes")]
    FileTooLarge(u64),
    #[error("there is not enough memory for a file of this size")]
    FileOutgrowsMemory,
    #[error("there is not enough memory for a page of {0} bytes")]
    PageOutgrowsMemory(usize),
    #[error("no file here has the ending of a document")]
    NoDocuments,
    #[error("no file here matches the pattern")]
    NoMatches,
    #[error("`{pattern}` is no pattern: {cause}")]
    BadPattern { pattern: String, cause: String },
    #[error("git ignores every document here")]
    OnlyIgnored,
    #[error("`{0}` leads out of the project, where pleach.toml cannot have anything read")]
    OutsideProject(String),
    #[error("the project has no `{0}`")]
    NotInProject(String),
    #[error("`{0}` is not a folder")]
    NoFolder(String),
    #[error("`{0}` is not a regular file")]
    NoRegularFile(String),
    #[error("`{0}` is larger than {1} bytes")]
    LargeInProject(String, u64),
    #[error("`{0}` belongs under the key `{1}`")]
    UnderOtherKey(String, &'static str),
}

impl Cause for OpenError {
    fn kind(&self) -> ErrorKind {
        use OpenError::*;
        match *self {
            TableAsExtension(_) | ExtensionAsTable(_) | OtherSyntax { .. } => ErrorKind::Table,
            UnknownEncoding(_) => ErrorKind::Encoding,
            OnlyInSystemCatalog => ErrorKind::Unsupported,
            FileTooLarge(_) => ErrorKind::Limit(Limit::Size),
            FileOutgrowsMemory | PageOutgrowsMemory(_) => ErrorKind::Io(io::ErrorKind::OutOfMemory),
            NoDocuments | NoMatches | BadPattern { .. } | OnlyIgnored => ErrorKind::Usage,
            OutsideProject(_) | NotInProject(_) | NoFolder(_) | NoRegularFile(_)
            | LargeInProject(..) | UnderOtherKey(..) => ErrorKind::Table,
        }
    }
}
