//! Pulls events: reads a window, parses a batch of it, and hands the batch out.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::balance::Balancer;
use super::event::{Event, missing_text};
use super::prefixes::Prefixes;
use super::queue::{self, Queued};
use super::recording::Recording;
use super::replay::Replay;
use crate::base::diagnostic::Position;
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::dtd::Dtd;
use crate::input::{Decoder, Encoding};
use crate::parser::Parser;
use crate::store::Store;
use crate::store::sink::{Progress, Rules};
use crate::store::token::Extent;
use crate::store::view::Tag;
use crate::tree::prefixes::Declaration;

/// More than a scanner needs to see past a token's end.
const LOOKAHEAD: usize = 1024;

impl Parser {
    /// Reads a document of any size as events. The reader needs no buffer around it.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse_bytes`]. The first 64 KB are read at once, to settle the encoding.
    pub fn stream<R: Read>(&self, reader: R) -> Result<Reader<R>, Error> {
        Ok(Reader {
            decoder: Decoder::new(reader, self.dtd.table(), self.decoding()?)?,
            rules: self.rules(self.store(String::new()), Balancer::new())?,
            progress: Ok(Progress::Starved),
            batch: Vec::new(),
            delivered: 0,
            taking: Taking::default(),
            text: String::new(),
            most_token: self.limits.get(Limit::Token),
            scripting: self.scripting,
            has_namespaces: self.namespaces,
        })
    }
}

/// A document that is being read as events. [`Parser::stream`] makes one.
///
/// ```
/// use pleach::stream::Event;
/// use pleach::{Dtd, Parser};
///
/// let feed = "<teas><tea id='1'><name>Assam</name></tea><tea id='2'/></teas>";
/// let mut reader = Parser::new(&Dtd::xml()).stream(feed.as_bytes())?;
/// let mut names = Vec::new();
/// loop {
///     match reader.next_event()? {
///         Event::Start(tag) if tag.name() == "tea" => {
///             names.push(reader.take_element()?.root().text().to_string());
///         }
///         Event::EndOfInput => break,
///         _ => {}
///     }
/// }
/// assert_eq!(names, ["Assam", ""]);
/// # Ok::<(), pleach::Error>(())
/// ```
pub struct Reader<R> {
    decoder: Decoder<R>,
    pub(super) rules: Box<dyn Rules<Balancer>>,
    /// Why the parser stopped after this batch.
    progress: Result<Progress>,
    pub(super) batch: Vec<Queued>,
    pub(super) delivered: usize,
    pub(super) taking: Taking,
    /// What [`Reader::read_text`] gave last.
    text: String,
    most_token: u64,
    pub(super) scripting: bool,
    pub(super) has_namespaces: bool,
}

/// The declarations that stand above an element, if there are any.
pub(super) type Outer = Option<Arc<[Declaration]>>;

/// All that a reader keeps in order to take elements.
#[derive(Default)]
pub(super) struct Taking {
    pub recording: Recording,
    pub prefixes: Prefixes,
    /// One entry for each element that is being taken.
    pub outer: Vec<Outer>,
    pub replay: Replay,
}

impl<R: Read> Reader<R> {
    /// The next event.
    ///
    /// # Errors
    ///
    /// If reading fails, at a [`Limit`], or where XML is not well formed. All that came before
    /// the fault is delivered first. Asking again gives the same error.
    #[inline]
    pub fn next_event(&mut self) -> Result<Event<'_>, Error> {
        self.advance()?;
        Ok(self.batch[self.delivered - 1].event(self.rules.parts().0))
    }

    /// Whether the last event was XML text that was written with a character reference.
    #[cfg(feature = "infer")]
    pub(crate) fn was_written_with_reference(&self) -> bool {
        match self.batch[..self.delivered].last() {
            Some(Queued::Token(token)) => {
                token.oddity == crate::store::token::Oddity::HoldsReference
            }
            Some(Queued::Owned(owned)) => owned.holds_reference,
            _ => false,
        }
    }

    /// Whether the last event was an end that the parser supplied because the input was cut short.
    #[cfg(feature = "select")]
    pub(crate) fn has_reached_cut(&self) -> bool {
        let is_end = |event: &&Queued| matches!(event.event(self.rules.parts().0), Event::End(_));
        matches!(self.progress, Ok(Progress::Done))
            && self.rules.open_at_end().checked_sub(1).is_some_and(|outer| {
                self.batch[self.delivered..].iter().filter(is_end).nth(outer).is_none()
            })
    }

    /// Moves on by one event.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Result<()> {
        while self.delivered == self.batch.len() {
            self.next_batch()?;
        }
        self.delivered += 1;
        if self.taking.recording.is_on() { self.record() } else { Ok(()) }
    }

    #[inline(never)]
    fn record(&mut self) -> Result<()> {
        self.taking.recording.add(self.rules.parts().0, &self.batch[self.delivered - 1])
    }

    /// Reads on to the next start tag, or gives `None` at the next end or the end of the input.
    /// Text, comments and diagnostics are passed over. Each child must be read to its end before
    /// the next is asked for.
    ///
    /// ```
    /// # use pleach::{Dtd, Parser};
    /// let tea = "<tea><notes><p>Malty</p></notes> <name>Assam</name></tea>";
    /// let mut reader = Parser::new(&Dtd::xml()).stream(tea.as_bytes())?;
    /// reader.next_child()?;
    /// while let Some(tag) = reader.next_child()? {
    ///     match tag.name() {
    ///         "name" => assert_eq!(reader.read_text()?, "Assam"),
    ///         _ => reader.skip()?,
    ///     }
    /// }
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Reader::next_event`].
    pub fn next_child(&mut self) -> Result<Option<Tag<'_>>, Error> {
        while !matches!(self.next_event()?, Event::Start(_) | Event::End(_) | Event::EndOfInput) {}
        Ok(last_start(&self.batch[..self.delivered], self.rules.parts().0))
    }

    /// Reads to the end of the innermost open element, and gives all the text on the way.
    ///
    /// # Errors
    ///
    /// As [`Reader::next_event`]. The text is held to [`Limit::Token`], and is an error of the kind
    /// [`ErrorKind::Data`](crate::ErrorKind::Data) if an entity that was not read is missing from it.
    pub fn read_text(&mut self) -> Result<&str, Error> {
        let (mut all, most) = (std::mem::take(&mut self.text), self.most_token);
        all.clear();
        let syntax = self.dtd().syntax();
        self.read_to_end(|event| match event {
            Event::Text(text) | Event::Cdata(text) => {
                all.push_str(text.as_str());
                if all.len() as u64 > most { Err(Error::limit(Limit::Token, most)) } else { Ok(()) }
            }
            Event::Diagnostic(fault, at) => missing_text(fault, at, syntax).map_or(Ok(()), Err),
            _ => Ok(()),
        })?;
        self.text = all;
        Ok(&self.text)
    }

    /// Reads to the end of the innermost open element.
    ///
    /// # Errors
    ///
    /// As [`Reader::next_event`].
    pub fn skip(&mut self) -> Result<(), Error> {
        self.read_to_end(|_| Ok(()))
    }

    /// The line and column of the last event, if it was written. After [`Reader::read_text`] that
    /// is the end tag, which places an error in the text.
    pub fn position(&self) -> Option<Position> {
        let store = self.rules.parts().0;
        store.position(self.batch[..self.delivered].last()?.event(store).span()?)
    }

    fn read_to_end(&mut self, mut on_content: impl FnMut(Event<'_>) -> Result<()>) -> Result<()> {
        let mut depth = 0_usize;
        loop {
            match self.next_event()? {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth > 0 => depth -= 1,
                Event::End(_) | Event::EndOfInput => return Ok(()),
                event => on_content(event)?,
            }
        }
    }

    /// The encoding that the bytes are read in.
    pub fn encoding(&self) -> Encoding {
        self.decoder.encoding
    }

    /// The table, with what the document's own DTD has declared so far.
    pub fn dtd(&self) -> &Dtd {
        self.rules.parts().0.names().dtd()
    }

    #[inline(never)]
    fn next_batch(&mut self) -> Result<()> {
        let progress = self.progress.clone()?;
        self.taking.prefixes.finish_batch(self.rules.parts().0, &self.batch);
        queue::clear(&mut self.batch);
        self.delivered = 0;
        if progress == Progress::Done {
            self.batch.push(Queued::EndOfInput);
            return Ok(());
        }
        self.progress = self.parse_on(progress);
        let is_last = !matches!(self.progress, Ok(Progress::Starved | Progress::Paused));
        let (store, balancer) = self.rules.parts_mut();
        if is_last {
            balancer.finish(store);
        }
        balancer.queue.hand_over(store, &mut self.batch, is_last);
        self.refuse_long_tokens();
        Ok(())
    }

    fn parse_on(&mut self, progress: Progress) -> Result<Progress> {
        let store = self.rules.parts_mut().0;
        store.forget_tokens();
        if progress == Progress::Starved {
            self.refill()?;
        }
        let progress = self.rules.advance()?;
        let (store, balancer) = self.rules.parts();
        balancer.check_limits(store)?;
        Ok(progress)
    }

    /// Drops what is parsed, and at least doubles the rest, so that a long token is not scanned
    /// again for every read.
    fn refill(&mut self) -> Result<()> {
        let most = self.most_token;
        // What leaves the window must have its lines counted, which the last can be spared.
        let may_stay = self.rules.parts().0.source().text.len() as u64 <= most;
        let parsed =
            if may_stay && self.decoder.is_spent() { 0 } else { self.rules.release_window() };
        let store = self.rules.parts_mut().0;
        self.taking.recording.keep(store.source(), parsed);
        let window = store.slide(parsed);
        let unfinished = window.len();
        // A token is known to have ended only once the markup after it has begun.
        let Some(room) = (most as usize + LOOKAHEAD).checked_sub(unfinished) else {
            return Err(store.locate(Error::limit(Limit::Token, most), Extent::new(0, 0)));
        };
        let filled = self.decoder.fill(window, unfinished.min(room) + 1);
        let end = window.len();
        store.take_repairs(&mut self.decoder.repairs);
        store.set_last(self.decoder.is_finished());
        filled.map_err(|error| store.locate(error, Extent::new(end, end)))
    }

    /// A token that happened to fit in the window is held to the limit like any other.
    fn refuse_long_tokens(&mut self) {
        let store = self.rules.parts().0;
        let most = self.most_token;
        if store.bytes_seen() > most
            && (store.source().text.len() as u64 > most || self.progress.is_err())
            && let Some(place) = self.batch.iter().position(|event| event.length(store) > most)
        {
            let start = self.batch[place].event(store).span().and_then(|span| store.position(span));
            self.progress =
                Err(start.into_iter().fold(Error::limit(Limit::Token, most), Error::at));
            self.batch.truncate(place);
        }
    }
}

fn last_start<'a>(delivered: &'a [Queued], store: &'a Store) -> Option<Tag<'a>> {
    match delivered.last()?.event(store) {
        Event::Start(tag) => Some(tag),
        _ => None,
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let read = self.rules.parts().0.bytes_read();
        f.debug_struct("Reader").field("bytes_read", &read).finish_non_exhaustive()
    }
}
