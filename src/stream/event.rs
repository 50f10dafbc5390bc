//! What a stream delivers.

use crate::base::diagnostic::declarations::{UNDECLARED_ENTITY, UNREAD_ENTITY};
use crate::base::diagnostic::{Diagnostic, Position, Span};
use crate::base::error::{Error, ErrorKind};
use crate::dtd::Syntax;
use crate::store::view::{Doctype, Instruction, Tag, Text, Token};

/// One step through a document. It borrows from the [`Reader`](super::Reader) until the next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An element starts, by its tag or because the parser supplied it.
    Start(Tag<'a>),
    /// The innermost open element ends. Every start has one, `<br>` and `<a/>` included.
    End(Tag<'a>),
    /// A whole run of text.
    Text(Text<'a>),
    /// A CDATA section.
    Cdata(Text<'a>),
    /// A comment.
    Comment(Text<'a>),
    /// `<!DOCTYPE ...>`. The declarations inside it go into the table.
    Directive(Doctype<'a>),
    /// A processing instruction.
    Instruction(Instruction<'a>),
    /// A repair or a fault, with the line and column at which it starts.
    Diagnostic(&'a Diagnostic, Option<Position>),
    /// The document has ended. Asking again gives this again.
    EndOfInput,
    /// A template's code, with its delimiters.
    Code(Text<'a>),
}

impl<'a> Event<'a> {
    #[inline(always)]
    pub(super) fn of(token: Token<'a>) -> Event<'a> {
        match token {
            Token::Start(tag) => Event::Start(tag),
            Token::End(tag) => Event::End(tag),
            Token::Text(text) => Event::Text(text),
            Token::Cdata(text) => Event::Cdata(text),
            Token::Comment(text) => Event::Comment(text),
            Token::Code(text) => Event::Code(text),
            Token::Doctype(doctype) => Event::Directive(doctype),
            Token::Instruction(instruction) => Event::Instruction(instruction),
        }
    }

    /// Where it was written. What the parser supplied has no span.
    pub fn span(self) -> Option<Span> {
        match self {
            Event::Start(tag) | Event::End(tag) => tag.span(),
            Event::Text(text) | Event::Cdata(text) | Event::Comment(text) | Event::Code(text) => {
                text.span()
            }
            Event::Directive(doctype) => doctype.span(),
            Event::Instruction(instruction) => instruction.span(),
            Event::Diagnostic(diagnostic, _) => Some(diagnostic.span()),
            Event::EndOfInput => None,
        }
    }
}

/// The error for a diagnostic which says that an entity's text is missing.
pub(super) fn missing_text(
    fault: &Diagnostic,
    at: Option<Position>,
    syntax: Syntax,
) -> Option<Error> {
    // SGML keeps an undeclared entity as text.
    let is_missing =
        fault.code() == UNREAD_ENTITY || syntax == Syntax::Xml && fault.code() == UNDECLARED_ENTITY;
    is_missing.then(|| at.into_iter().fold(Error::new(ErrorKind::Data, fault.message()), Error::at))
}
