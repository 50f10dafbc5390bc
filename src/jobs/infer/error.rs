//! Why no table could be inferred.

use crate::base::error::{Cause, ErrorKind};
use crate::dtd::Syntax;

#[derive(Debug, thiserror::Error)]
pub(super) enum Unfit {
    #[error(
        "this is {}, and the samples before it are {}",
        .added.name().to_uppercase(),
        .earlier.name().to_uppercase()
    )]
    MixedSyntaxes { earlier: Syntax, added: Syntax },
    #[error("declarations are only for XML and SGML, and these samples are HTML")]
    DeclarationsForHtml,
    #[error("there is no usable document with a tag in it, so no table can be inferred")]
    NoTags,
    #[error("the start tag of <{0}> is left out, and a table is inferred only from written tags")]
    OmittedStartTag(String),
    #[error("the end tag of <{0}> is left out, and a table is inferred only from written tags")]
    OmittedEndTag(String),
}

impl Cause for Unfit {
    fn kind(&self) -> ErrorKind {
        match self {
            Unfit::MixedSyntaxes { .. } | Unfit::DeclarationsForHtml => ErrorKind::Usage,
            Unfit::NoTags | Unfit::OmittedStartTag(_) | Unfit::OmittedEndTag(_) => ErrorKind::Data,
        }
    }
}
