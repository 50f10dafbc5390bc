//! The ways in which sound tokens can make a document that is not well formed.

use crate::base::error::{Cause, ErrorKind};
use crate::input::characters::XML_NAMESPACE;

/// A breach of XML's rules of structure, or of Namespaces in XML.
#[derive(Debug, thiserror::Error)]
pub(crate) enum IllFormed {
    #[error("the document has a second DOCTYPE")]
    SecondDoctype,
    #[error("the DOCTYPE stands after the root element")]
    LateDoctype,
    #[error("the DOCTYPE is left out: {0}")]
    FaultyDoctype(crate::base::error::Error),
    #[error("the document has no root element")]
    NoRoot,
    #[error("`<{0}>` is a second root element")]
    SecondRoot(String),
    #[error("`</{0}>` has no start tag")]
    NoStartTag(String),
    #[error("`<{0}>` and `</{0}>` stand in different entities")]
    TagsAcrossEntities(String),
    #[error("`</{name}>` does not close {open}")]
    WrongEndTag { name: String, open: String },
    #[error("the input ends inside {0}")]
    Unclosed(String),
    #[error("with namespaces, the target `{0}` cannot hold `:`")]
    ColonInTarget(String),
    #[error("with namespaces, `{0}` is no name: a name has one `:` at most, between two others")]
    QualifiedName(String),
    #[error("an element cannot have the prefix `xmlns`")]
    XmlnsElement,
    #[error("no `xmlns:{0}` declares the prefix `{0}`")]
    UndeclaredPrefix(String),
    #[error("the prefix `xml` stands only for {XML_NAMESPACE}")]
    XmlRebound,
    #[error("the prefix `xmlns` cannot be declared")]
    XmlnsDeclared,
    #[error("the namespace {0} is reserved")]
    ReservedNamespace(String),
    #[error("the prefix `{0}` cannot stand for no namespace")]
    EmptyNamespace(String),
    #[error("the attribute `{0}` is repeated, under another prefix")]
    RepeatedAttribute(String),
}

impl Cause for IllFormed {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Syntax
    }
}
