//! Takes elements out of a stream as documents of their own.

use std::io::Read;

use super::queue::Queued;
use super::reader::{Outer, Reader, Taking};
use super::recording::Take;
use crate::base::error::{Error, ErrorKind, Result};
use crate::store::sink::findings::Findings;
use crate::store::token::TokenKind;
use crate::tree::Document;

/// How many events back an element with no written tag looks for a place in the source.
const MOST_BACK: usize = 16;

/// An element that has been recorded. It can be built until the reader reads on.
pub(crate) struct Taken(Take, Outer);

impl<R: Read> Reader<R> {
    /// Reads to the end of the element whose [`Event::Start`](super::Event::Start) was the last
    /// event, and gives it as a document of its own. Its spans and lines are those of the whole
    /// stream.
    ///
    /// # Errors
    ///
    /// As [`Reader::next_event`], or [`ErrorKind::Usage`] after any other event.
    pub fn take_element(&mut self) -> Result<Document, Error> {
        self.start_taking()?;
        while !self.has_taken() {
            self.advance()?;
        }
        let taken = self.stop_taking();
        self.build_owned(taken)
    }

    /// The next event that is not text, with the mode that the document's start has settled.
    #[cfg(feature = "select")]
    #[inline(always)]
    pub(crate) fn next_markup(&mut self) -> Result<(super::Event<'_>, crate::tree::QuirksMode)> {
        self.advance()?;
        while self.batch[self.delivered - 1].is_text() {
            self.advance()?;
        }
        Ok((self.batch[self.delivered - 1].event(self.rules.parts().0), self.rules.quirks_mode()))
    }

    #[cfg(feature = "select")]
    pub(crate) fn names(&self) -> &crate::store::names::Names {
        self.rules.parts().0.names()
    }

    /// Whether the innermost element being taken has ended.
    #[inline(always)]
    pub(crate) fn has_taken(&self) -> bool {
        self.taking.recording.has_ended()
    }

    pub(crate) fn start_taking(&mut self) -> Result<()> {
        let (store, delivered) = (self.rules.parts().0, &self.batch[..self.delivered]);
        let (tag, before) = match delivered {
            [before @ .., Queued::Token(tag)] if tag.kind == TokenKind::StartTag => (*tag, before),
            _ => {
                let message = "an element can be taken only just after its start";
                return Err(Error::new(ErrorKind::Usage, message));
            }
        };
        let in_window = |event: &Queued| match event {
            Queued::Token(token) if (token.extent.start as usize) < store.source().text.len() => {
                Some(token.extent.start)
            }
            _ => None,
        };
        let place = delivered.iter().rev().take(MOST_BACK).find_map(in_window);
        let taking = &mut self.taking;
        taking.prefixes.catch_up(store, before);
        let (declarations, copied) = taking.prefixes.in_force();
        if copied > 0 {
            taking.replay.repeat(store, copied)?;
        }
        taking.recording.start(store, tag, place.unwrap_or(0))?;
        taking.outer.push(declarations);
        Ok(())
    }

    /// Stops taking the innermost element, whether or not it has ended.
    pub(crate) fn stop_taking(&mut self) -> Taken {
        Taken(self.taking.recording.stop(), self.taking.outer.pop().flatten())
    }

    /// The reader keeps the document, and builds the next one in its memory.
    pub(crate) fn build(&mut self, Taken(take, outer): Taken) -> Result<&Document> {
        let findings = Findings { quirks_mode: self.rules.quirks_mode(), ..Findings::default() };
        let (encoding, Taking { recording, replay, .. }) = (self.encoding(), &mut self.taking);
        let document = replay.build(recording, &take, self.rules.parts().0, findings)?;
        (document.encoding, document.scripting) = (Some(encoding), self.scripting);
        document.has_namespaces = self.has_namespaces;
        document.outer = Some(outer.unwrap_or_default());
        Ok(document)
    }

    pub(crate) fn build_owned(&mut self, taken: Taken) -> Result<Document> {
        self.build(taken)?;
        Ok(self.taking.replay.give().expect("it has just been built"))
    }

    #[cfg(feature = "select")]
    pub(crate) fn take_back(&mut self, document: Document) {
        self.taking.replay.take_back(document);
    }
}
