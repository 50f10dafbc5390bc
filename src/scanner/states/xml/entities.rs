//! General entities: the stack of those that are open, and what a reference may open.

use std::ops::Range;
use std::sync::Arc;

use super::Xml;
use super::tag::StateOpen;
use super::text::StateMixedText;
use crate::error::{Error, ErrorKind, Result};
use crate::scanner::token::{Extent, RawToken};
use crate::scanner::{Scanner, State, Step};

#[derive(Default)]
pub(crate) struct Entities {
    pub is_standalone: bool,
    open: Vec<Frame>,
    /// How many have been opened.
    count: u64,
    /// Tells the innermost open entity from every other, and from each other use of itself.
    pub serial: u64,
    spent: u64,
}

/// An entity that is being read.
struct Frame {
    name: Arc<str>,
    text: Arc<String>,
    at: usize,
    serial: u64,
    origin: Origin,
}

/// Where an entity's text counts as written.
#[derive(Clone, Copy)]
enum Origin {
    /// In a file of its own, from this address on.
    External(u32),
    /// At the reference, as internal text has no place of its own.
    Internal(Extent),
}

impl Entities {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Forgets what a token cost that will be scanned again.
    pub(super) fn refund_to(&mut self, spent: u64) {
        self.spent = spent;
    }

    /// A CR in an internal entity came from a character reference, and stays.
    pub(super) fn has_raw_line_ends(&self) -> bool {
        self.open.last().is_none_or(|frame| matches!(frame.origin, Origin::External(_)))
    }

    pub(super) fn is_at_markup(&self) -> bool {
        self.open.last().is_some_and(|frame| frame.text.as_bytes().get(frame.at) == Some(&b'<'))
    }

    /// Where some of the text in hand counts as written.
    fn extent(&self, range: Range<usize>) -> Extent {
        match self.open.last().map_or(Origin::External(0), |frame| frame.origin) {
            Origin::Internal(reference) => reference,
            Origin::External(address) => {
                Extent::new(address as usize + range.start, address as usize + range.end)
            }
        }
    }
}

/// `content`, in an entity's text.
pub(super) struct StateEntity;

impl State<Xml> for StateEntity {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let entities = &scanner.states.entities;
        let Some(frame) = entities.open.last().filter(|_| entities.is_at_markup()) else {
            return StateMixedText.handle(scanner, input);
        };
        let (text, place, in_document) =
            (Arc::clone(&frame.text), entities.depth() - 1, scanner.at);
        (scanner.start, scanner.at) = (frame.at, frame.at);
        let step = StateOpen.handle(scanner, &text);
        let range = scanner.start..scanner.at;
        (scanner.start, scanner.at) = (in_document, in_document);
        let Step::Emit(token) = step else { return step };
        let entities = &mut scanner.states.entities;
        entities.open[place].at = range.end;
        Step::Emit(RawToken { extent: entities.extent(range), ..token })
    }
}

impl Scanner<Xml> {
    /// Where the scanner stands, in whichever text is in hand.
    pub(super) fn place(&self) -> Extent {
        let at = self.states.entities.open.last().map_or(self.at, |frame| frame.at);
        self.states.entities.extent(at..at)
    }

    /// Gives an error the place of `at` in the text in hand.
    pub(super) fn locate(&self, mut error: Error, at: usize) -> Error {
        let entities = &self.states.entities;
        if let Some(Frame { name, origin: Origin::Internal(_), .. }) = entities.open.last() {
            error = Error::new(error.kind(), format!("in `&{name};`: {}", error.message()));
        }
        self.store.locate(error, entities.extent(at..at))
    }

    /// Has `read` go on in the innermost entity, or closes that if it has been read.
    pub(super) fn continue_entity(
        &mut self,
        read: impl FnOnce(&mut Self, &str, usize) -> Result<usize>,
    ) -> Result<()> {
        let entities = &mut self.states.entities;
        if entities.open.pop_if(|frame| frame.at == frame.text.len()).is_some() {
            entities.serial = entities.open.last().map_or(0, |frame| frame.serial);
        } else if let Some(frame) = entities.open.last() {
            let (text, at, place) = (Arc::clone(&frame.text), frame.at, entities.depth() - 1);
            self.states.entities.open[place].at = read(self, &text, at)?;
        }
        Ok(())
    }

    /// Opens the entity that the reference at `range` names.
    pub(super) fn open_entity(&mut self, name: &str, range: Range<usize>, _: bool) -> Result<()> {
        let Some(entity) = self.store.names.table().entities.get(name) else {
            return Err(self.error(range.start, format!("the entity `{name}` is not declared")));
        };
        self.store.decoded.push_str(&entity.text);
        Ok(())
    }
}
