//! Pushes a reader's events to a handler.

use std::io::Read;

use super::{Event, Flow, Handler, Reader};
use crate::base::error::Error;

impl<R: Read> Reader<R> {
    /// Gives each event to `handler`, until the input ends or the handler says to stop. After a
    /// stop, reading can go on.
    ///
    /// # Errors
    ///
    /// The handler's, or as [`Reader::next_event`].
    pub fn drive<E: From<Error>>(&mut self, handler: &mut impl Handler<E>) -> Result<(), E> {
        loop {
            // An element that was asked for is due, even if the handler stopped at its end.
            let flow = if self.has_taken() {
                let taken = self.stop_taking();
                handler.element(self.build_owned(taken)?)?
            } else {
                match self.give_events(handler)? {
                    Some(flow) => flow,
                    None => return handler.end_of_input(),
                }
            };
            if flow == Flow::Stop {
                return Ok(());
            }
        }
    }

    /// Gives the next event, and as many more of its batch as need nothing done between them.
    /// `None` is the end of the input.
    fn give_events<E: From<Error>>(
        &mut self,
        handler: &mut impl Handler<E>,
    ) -> Result<Option<Flow>, E> {
        self.advance()?;
        let store = self.rules.parts().0;
        let last = if self.taking.recording.is_on() { self.delivered } else { self.batch.len() };
        for (place, queued) in self.batch[..last].iter().enumerate().skip(self.delivered - 1) {
            self.delivered = place + 1;
            let flow = match queued.event(store) {
                Event::Start(tag) => match handler.start(tag)? {
                    Flow::Take => {
                        self.start_taking()?;
                        return Ok(Some(Flow::Take));
                    }
                    flow => flow,
                },
                Event::End(tag) => handler.end(tag)?,
                Event::Text(text) => handler.text(text)?,
                Event::Cdata(text) => handler.cdata(text)?,
                Event::Comment(text) => handler.comment(text)?,
                Event::Code(text) => handler.code(text)?,
                Event::Directive(doctype) => handler.directive(doctype)?,
                Event::Instruction(instruction) => handler.instruction(instruction)?,
                Event::Diagnostic(diagnostic, at) => handler.diagnostic(diagnostic, at)?,
                Event::EndOfInput => return Ok(None),
            };
            if flow != Flow::Continue {
                return Ok(Some(flow));
            }
        }
        Ok(Some(Flow::Continue))
    }
}
