//! Why a selector is refused.

use crate::base::error::{Cause, ErrorKind};

#[derive(Debug, thiserror::Error)]
pub(super) enum CssFault {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("the selector is incomplete")]
    Incomplete,
    #[error("this has no place in a selector")]
    Misplaced,
    #[error("a value that is not a plain word needs quotes")]
    UnquotedValue,
    #[error("text with a quotation mark in it needs quotes")]
    UnquotedText,
    #[error(
        "no namespace is declared: write `p\\:name` for a name with a prefix, or `name` for one in \
         any namespace"
    )]
    Namespace,
    #[error("`:has` and pseudo-elements cannot be nested here")]
    Nested,
    #[error("`:{0}` is not CSS; `:checked` finds a chosen option")]
    Selected(String),
    #[error("`:{0}` is not a supported pseudo-class; a colon in a name is written `\\:`")]
    PseudoClass(String),
    #[error("`:{0}()` is not a supported pseudo-class")]
    PseudoFunction(String),
    #[error("`::{0}` is a pseudo-element, and only elements can be selected")]
    PseudoElement(String),
    #[error("`{0}` is not supported")]
    Unsupported(String),
    #[error("the selector has more than {0} nested brackets")]
    TooDeep(u8),
    #[error("the selector has more than {0} steps")]
    TooLong(usize),
    #[error(
        "selector `{selector}`: a stream must decide at the start tag, and `{piece}` depends on \
         what comes after it"
    )]
    LooksAhead { selector: String, piece: String },
}

impl Cause for CssFault {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Selector
    }
}
