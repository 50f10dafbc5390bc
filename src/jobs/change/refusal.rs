//! Why a tree cannot be changed as asked.

use crate::base::diagnostic::Position;
use crate::base::error::{Cause, ErrorKind};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the node belongs to another document")]
    OtherDocument,
    #[error("the node is not an element")]
    NotAnElement,
    #[error("the node has no parent, so nothing can stand beside it")]
    NoParent,
    #[error("the root cannot leave its place")]
    MovesRoot,
    #[error("a node cannot be put inside itself")]
    InsideItself,
    #[error("only an element or the root can hold nodes")]
    NotAHolder,
    #[error("only the root can hold a DOCTYPE")]
    DoctypeInElement,
    #[error("`{0}` is empty, and can hold nothing")]
    HoldsNothing(String),
    #[error("`{0}` can hold only text")]
    HoldsOnlyText(String),
    #[error("{0:?} cannot name an element")]
    ElementName(String),
    #[error("{0:?} cannot name an attribute")]
    AttributeName(String),
    #[error("the raw value cannot be read as the value of one attribute")]
    NotAValue,
    #[error("no `{0}` is in force here")]
    UndeclaredPrefix(String),
    #[error("{syntax} has no way to write U+{character:04X}")]
    Unwritable { syntax: &'static str, character: u32 },
    #[error("the text would end its comment")]
    EndsComment,
    #[error("the text is not one piece of code")]
    NotOnePiece,
    #[error("the text would be read as code, and nothing can be escaped there")]
    BecomesCode,
    #[error("`{0}` has no end, so its text would not either")]
    Endless(String),
    #[error("the text would change where `{0}` ends, and raw text has no escapes")]
    MovesEnd(String),
    #[error("the text would end the `{0}` around it")]
    EndsFallback(String),
    #[error("`{0}` would be read in another namespace at the top")]
    NamespaceAtTop(String),
    #[error("`{element}` would be read in another namespace inside `{parent}`")]
    NamespaceInside { element: String, parent: String },
    #[error("the element's children would be read in another namespace")]
    NamespaceOfChildren,
    #[error("XML cannot be put into HTML")]
    XmlInHtml,
    #[error("in the new markup, at {0}: its start and end tags do not pair up")]
    UnpairedTags(Position),
    #[error("in the new markup, at {at}: {message}")]
    InMarkup { at: Position, kind: ErrorKind, message: String },
}

impl Cause for Refusal {
    fn kind(&self) -> ErrorKind {
        match self {
            Refusal::XmlInHtml => ErrorKind::Usage,
            Refusal::UnpairedTags(_) => ErrorKind::Syntax,
            Refusal::InMarkup { kind, .. } => *kind,
            _ => ErrorKind::Edit,
        }
    }
}
