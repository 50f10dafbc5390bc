//! A method for each sort of event.

use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::Error;
use crate::store::view::{Doctype, Instruction, Tag, Text};
use crate::tree::Document;

/// What a [`Handler`] wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// The next event.
    Continue,
    /// No more events for now.
    Stop,
    /// From [`Handler::start`]: the events as usual and, after this element's end, the element as
    /// a document, in [`Handler::element`]. From any other method, as `Continue`.
    Take,
}

/// Gets the events of [`Reader::drive`](super::Reader::drive). Every method has a default.
///
/// `E` is the error that the handler may stop with. A layer is a handler that holds another, and
/// calls it with what it has understood.
///
/// ```
/// use pleach::stream::{Flow, Handler};
/// use pleach::{Dtd, Error, Parser, Tag};
///
/// struct FirstLink(Option<String>);
///
/// impl Handler for FirstLink {
///     fn start(&mut self, tag: Tag<'_>) -> Result<Flow, Error> {
///         self.0 = tag.attribute("href").map(String::from);
///         Ok(if self.0.is_some() { Flow::Stop } else { Flow::Continue })
///     }
/// }
///
/// let mut first = FirstLink(None);
/// let page = "<p><a href=/tea>Tea</a> or <a href=/cake>cake</a>";
/// Parser::new(&Dtd::html()).stream(page.as_bytes())?.drive(&mut first)?;
/// assert_eq!(first.0.as_deref(), Some("/tea"));
/// # Ok::<(), Error>(())
/// ```
#[allow(unused_variables, reason = "the defaults' arguments are named for the documentation")]
pub trait Handler<E = Error> {
    /// An element starts.
    fn start(&mut self, tag: Tag<'_>) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// The innermost open element ends.
    fn end(&mut self, tag: Tag<'_>) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// A whole run of text.
    fn text(&mut self, text: Text<'_>) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// A CDATA section. By default it goes to [`Handler::text`].
    fn cdata(&mut self, text: Text<'_>) -> Result<Flow, E> {
        self.text(text)
    }

    /// A comment.
    fn comment(&mut self, text: Text<'_>) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// A template's code, with its delimiters.
    fn code(&mut self, text: Text<'_>) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// `<!DOCTYPE ...>`
    fn directive(&mut self, doctype: Doctype<'_>) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// A processing instruction.
    fn instruction(&mut self, instruction: Instruction<'_>) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// A repair or a fault, with the line and column at which it starts.
    fn diagnostic(&mut self, diagnostic: &Diagnostic, at: Option<Position>) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// An element for which [`Handler::start`] gave [`Flow::Take`], just after its end.
    fn element(&mut self, element: Document) -> Result<Flow, E> {
        Ok(Flow::Continue)
    }

    /// The document has ended.
    fn end_of_input(&mut self) -> Result<(), E> {
        Ok(())
    }
}
