//! Why an expression is refused, or cannot be evaluated.

use super::value::Type;
use crate::base::error::{Cause, ErrorKind};

/// The typed cause of an XPath error. The fronts add their own advice to some.
#[doc(hidden)]
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum XPathFault {
    #[error("expected {wanted}, but found `{found}`")]
    Unexpected { wanted: String, found: String },
    #[error("expected {wanted}, but the expression ends")]
    Incomplete { wanted: String },
    #[error("no `{0}` closes this string")]
    UnclosedString(char),
    #[error("the expression has more than {0} nested brackets")]
    TooDeep(usize),
    #[error("`{0}` is not an axis")]
    UnknownAxis(String),
    #[error("`{0}()` cannot be a step of a path")]
    CallAsStep(String),
    #[error("`{0}()` is not a function of XPath 1.0")]
    UnknownFunction(String),
    #[error("`{name}()` takes {wanted}, not {given}")]
    Arity { name: String, wanted: String, given: usize },
    #[error("{user} needs nodes, and this is {found}")]
    NeedsNodes { user: String, found: Type },
    #[error("`has-class()` needs strings, and this is {0}")]
    ClassIsNoString(Type),
    #[error("the prefix `{0}` has no namespace")]
    UnboundPrefix(String),
    #[error("the prefix `{0}` has no namespace: the document's root does not declare it")]
    UndeclaredPrefix(String),
    #[error("{0:?} is not one of the flags g, i, m, s and x")]
    PatternFlag(char),
    #[error("the regular expression is wrong: {0}")]
    Pattern(String),
    #[error("`${0}` has no value")]
    UnsetVariable(String),
    #[error("nodes are needed here, and `${name}` is {found}")]
    VariableIsNoNodes { name: String, found: Type },
    #[error("the expression gives {0}, not nodes")]
    GivesNoNodes(Type),
    #[error("a node of another document was given to an XPath evaluator")]
    OtherDocument,
    #[error("the evaluation was interrupted")]
    Interrupted,
}

impl Cause for XPathFault {
    fn kind(&self) -> ErrorKind {
        match self {
            XPathFault::OtherDocument => ErrorKind::Usage,
            XPathFault::Interrupted => ErrorKind::Io(std::io::ErrorKind::Interrupted),
            _ => ErrorKind::Selector,
        }
    }
}
