//! Why declarations, or the files that hold them, could not be read.

use std::io;

use crate::base::error::{Cause, Error, ErrorKind};
use crate::dtd::Syntax;

/// A declaration, reference or catalog breaks its grammar.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Malformed {
    #[error("expected {0} before the entity ends")]
    EntityEnds(String),
    #[error("expected {0} before the input ends")]
    InputEnds(String),
    #[error("expected {expected}, not `{found:.40}`")]
    Unexpected { expected: String, found: String },
    #[error("{construct} lacks its closing `{mark}`")]
    Unclosed { construct: &'static str, mark: &'static str },
    #[error("a quoted text lacks its closing quote")]
    UnclosedLiteral,
    #[error("{}", crate::input::characters::forbidden(*.0))]
    ForbiddenCharacter(char),
    #[error("{0}")]
    TextDeclaration(String),
    #[error("an XML or text declaration can only stand at the very start")]
    LateTextDeclaration,
    #[error("`--` ends a comment, so `>` must follow it")]
    HyphensInComment,
    #[error("with namespaces, the name `{0}` cannot hold a colon")]
    ColonInName(String),
    #[error("a public identifier cannot hold {0:?}")]
    PublicIdCharacter(char),
    #[error("one group mixes its connectors: add parentheses")]
    MixedConnectors,
    #[error("in XML, a model with text has the form `(#PCDATA | a | b)*`")]
    MixedContent,
    #[error("a parameter entity cannot have a notation")]
    ParameterWithNotation,
    #[error("`]]>` closes a section that its entity did not open")]
    SectionAcrossEntities,
    #[error("a conditional section cannot stand in the internal subset")]
    SectionInInternalSubset,
    #[error("in the internal subset, a parameter entity cannot be used inside a declaration")]
    ReferenceInInternalSubset,

    /// Holds the reference without its `;`, as do the next two.
    #[error("`{0};` refers to itself")]
    RecursiveEntity(String),
    #[error("the entity `{0};` is not declared")]
    UndeclaredEntity(String),
    #[error("`{0:.40}` lacks its `;`")]
    UnclosedReference(String),
    #[error("this `&` starts no reference: write `&amp;`")]
    BareAmpersand,
    #[error("`&#{0:.40};` is no character that may be used")]
    CharacterNumber(String),
    #[error("`&#{0:.40};` names no character")]
    FunctionName(String),
    #[error("an attribute cannot refer to `&{0};`, which is not internal text")]
    EntityInAttribute(String),
    #[error("an attribute's value cannot hold `<`: write `&lt;`")]
    LessThanInAttribute,

    #[error("expected `<!SGML`")]
    NoSgmlDeclaration,
    #[error("the SGML declaration lacks its `SYNTAX` or its `FEATURES`")]
    PartialSgmlDeclaration,
    #[error("expected two numbers in the SGML declaration's DESCSET")]
    CharacterRange,
    #[error("the last `{0}` is unfinished")]
    UnfinishedCatalogEntry(String),
    #[error("a `{0}` is never closed")]
    UnclosedWord(&'static str),
}

impl Cause for Malformed {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Syntax
    }
}

/// The input may be sound, but needs something that this crate does not implement.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Unsupported {
    #[error("SGML's {0} feature is not supported")]
    Feature(&'static str),
    #[error("this is markup, not a catalog of `PUBLIC \"id\" \"file\"` entries")]
    MarkupAsCatalog,
    #[error("not supported: this SGML declaration describes XML, so read the document as XML")]
    DeclarationOfXml,
    #[error("not supported: this SGML declaration renames keywords")]
    RenamedKeywords,
    #[error("not supported: this SGML declaration changes the delimiter {0:.40}")]
    ChangedDelimiter(String),
    #[error("not supported: this SGML declaration makes a delimiter part of names")]
    DelimiterInNames,
    #[error("not supported: this SGML declaration renumbers more than {0} ranges")]
    TooManyRanges(usize),
    #[error("not supported: this SGML declaration names more than {0} functions")]
    TooManyFunctions(usize),
    #[error("not supported: this SGML declaration has so many or such long short references")]
    TooManyShortReferences,
}

impl Cause for Unsupported {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Unsupported
    }
}

/// A DTD or an SGML declaration that the user named cannot serve as a table.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("a DTD is read by the rules of XML or SGML, not those of HTML")]
    DtdForHtml,
    #[error("an SGML declaration is of no use to {}", .0.name())]
    DeclarationFor(Syntax),
    #[error("the DTD declares no element")]
    NoElement,
    /// Holds the message of the problem by which some declarations were lost.
    #[error("{0}")]
    Incomplete(String),
}

impl Cause for Unusable {
    fn kind(&self) -> ErrorKind {
        match self {
            Unusable::DtdForHtml | Unusable::DeclarationFor(_) => ErrorKind::Usage,
            Unusable::NoElement | Unusable::Incomplete(_) => ErrorKind::Table,
        }
    }
}

/// Why no file was read for an identifier.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Unresolved {
    #[error("the parser has no resolver")]
    NoResolver,
    #[error("`{0}` is a URL, which is never fetched")]
    Url(String),
    #[error("`{0}` is in no allowed directory")]
    NotAllowed(String),
    #[error("`{0}` does not exist")]
    Missing(String),
    #[error("no catalog lists `{0}`")]
    NotListed(String),
}

impl Cause for Unresolved {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Io(match self {
            Unresolved::Missing(_) => io::ErrorKind::NotFound,
            _ => io::ErrorKind::PermissionDenied,
        })
    }
}

/// An external entity that the parse goes on without. Its message becomes a diagnostic's.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Unread {
    #[error("the DTD of `{0}` was not read: {1}")]
    Dtd(String, Error),
    #[error("the entity `%{0};` was not read: {1}")]
    Parameter(String, Error),
    #[error("the entity `&{0};` was not read: {1}")]
    General(String, Error),
}
