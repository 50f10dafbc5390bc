//! Why an edited document cannot be written as its source.

use crate::base::error::{Cause, ErrorKind};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the source was not kept: parse with `Parser::keep_source`")]
    NotKept,
    #[error("the document is not as this input was parsed")]
    OtherInput,
}

impl Cause for Fault {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Usage
    }
}
