//! The one way by which a parser gets at anything outside its document.

use std::fmt;

use crate::base::error::Error;
use crate::dtd::entity::External;

/// Finds external DTDs and entities. A parser without one reads nothing but its document.
///
/// [`FileResolver`](crate::FileResolver) finds them in files. This one has a DTD in memory:
///
/// ```
/// use pleach::{Error, ErrorKind, Request, Resolver, Resource};
///
/// struct Memo;
///
/// impl Resolver for Memo {
///     fn resolve(&self, request: &Request<'_>) -> Result<Resource, Error> {
///         match request.system_id() {
///             Some("memo.dtd") => Ok(Resource::new("memo.dtd", "<!ELEMENT memo (#PCDATA)>")),
///             _ => Err(Error::new(ErrorKind::Unsupported, "only memos are known")),
///         }
///     }
/// }
/// ```
pub trait Resolver: Send + Sync + 'static {
    /// The bytes that a document asks for.
    ///
    /// # Errors
    ///
    /// If the bytes cannot or may not be read. The parser reports the message, and goes on.
    fn resolve(&self, request: &Request<'_>) -> Result<Resource, Error>;

    /// Where a catalog says that something is, without reading it.
    fn locate(&self, request: &Request<'_>) -> Option<String> {
        let _ = request;
        None
    }
}

impl fmt::Debug for dyn Resolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Resolver")
    }
}

/// What a [`Request`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RequestKind {
    /// The external subset that a DOCTYPE names.
    Doctype,
    /// A parameter entity, which is a part of a DTD.
    Parameter,
    /// A general entity, which is a part of a document.
    General,
    /// A notation.
    Notation,
    /// The SGML declaration that goes with the DTD of the request's public identifier.
    Declaration,
}

/// Something outside a document, as the document or its DTD names it.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub(super) kind: RequestKind,
    pub(super) name: &'a str,
    pub(super) external: &'a External,
}

impl<'a> Request<'a> {
    /// What sort of thing is requested.
    pub fn kind(&self) -> RequestKind {
        self.kind
    }

    /// The name of the entity, notation or document type.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The public identifier, with its blanks normalised.
    pub fn public_id(&self) -> Option<&'a str> {
        self.external.public_id.as_deref()
    }

    /// The system identifier: a path or a URL, which may be relative to [`Request::base`].
    pub fn system_id(&self) -> Option<&'a str> {
        self.external.system_id.as_deref()
    }

    /// The location of the file that declares it, if that is known.
    pub fn base(&self) -> Option<&'a str> {
        self.external.base.as_deref()
    }

    /// Whether the system identifier was written in a [trusted](Resource::trusted) resource, with
    /// no part of it from the document.
    pub fn is_trusted(&self) -> bool {
        self.external.is_trusted
    }
}

/// What a [`Resolver`] found.
#[derive(Clone, Debug)]
pub struct Resource {
    pub(crate) location: String,
    pub(super) bytes: Vec<u8>,
    pub(super) is_trusted: bool,
}

impl Resource {
    /// Makes a resource. `location` names it in messages, and is the base of its own requests.
    pub fn new(location: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Resource {
        Resource { location: location.into(), bytes: bytes.into(), is_trusted: false }
    }

    /// Marks the resource as the user's choice, not the document's. Its requests are then trusted.
    #[must_use]
    pub fn trusted(mut self) -> Resource {
        self.is_trusted = true;
        self
    }
}
