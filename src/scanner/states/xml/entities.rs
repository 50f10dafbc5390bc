//! The stack of general entities that are being read.

use std::ops::Range;
use std::sync::Arc;

use super::Xml;
use crate::base::error::{Error, Result};
use crate::scanner::Scanner;
use crate::store::token::Extent;

/// An entity's replacement text.
pub(super) struct Replacement {
    pub name: Box<str>,
    pub text: Arc<String>,
    /// Past the text declaration, if there is one.
    pub start: usize,
    /// Of an external entity's first byte.
    pub address: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Entities {
    open: Vec<Frame>,
    /// Those that have been referred to, each with whether it is open.
    known: Vec<(Replacement, bool)>,
    /// How many times one has been opened.
    count: u64,
    /// Tells the innermost open entity from every other, and from each other use of itself.
    pub serial: u64,
}

/// An entity that is being read.
struct Frame {
    /// Its place in [`Entities::known`].
    entity: usize,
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

/// Where a run of text starts, and in which file.
pub(super) struct RunStart {
    address: u32,
    /// The place and the serial of the innermost external entity, and where its text ends.
    file: Option<(usize, u64, u32)>,
}

impl Entities {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Gives the number by which it is opened.
    pub(super) fn learn(&mut self, replacement: Replacement) -> usize {
        self.known.push((replacement, false));
        self.known.len() - 1
    }

    pub(super) fn get(&self, entity: usize) -> &Replacement {
        &self.known[entity].0
    }

    pub(super) fn is_open(&self, entity: usize) -> bool {
        self.known[entity].1
    }

    /// Opens an entity for the reference at `range` of the text in hand.
    pub(super) fn open(&mut self, entity: usize, range: Range<usize>) {
        let Replacement { start, address, .. } = *self.get(entity);
        let origin = address.map_or(Origin::Internal(self.extent(range)), Origin::External);
        self.count += 1;
        (self.serial, self.known[entity].1) = (self.count, true);
        self.open.push(Frame { entity, at: start, serial: self.serial, origin });
    }

    fn close(&mut self) {
        if let Some(frame) = self.open.pop() {
            self.known[frame.entity].1 = false;
        }
        self.serial = self.open.last().map_or(0, |frame| frame.serial);
    }

    /// The innermost entity's text, and how far it has been read.
    pub(super) fn in_hand(&self) -> Option<(&Arc<String>, usize)> {
        self.open.last().map(|frame| (&self.get(frame.entity).text, frame.at))
    }

    /// Says how far the entity has been read that was the innermost when `depth` were open.
    pub(super) fn move_on(&mut self, depth: usize, at: usize) {
        self.open[depth - 1].at = at;
    }

    /// A CR in an internal entity came from a character reference, and stays.
    pub(super) fn has_raw_line_ends(&self) -> bool {
        self.open.last().is_none_or(|frame| matches!(frame.origin, Origin::External(_)))
    }

    pub(super) fn is_at_markup(&self) -> bool {
        self.in_hand().is_some_and(|(text, at)| text.as_bytes().get(at) == Some(&b'<'))
    }

    /// Where some of the text in hand counts as written.
    pub(super) fn extent(&self, range: Range<usize>) -> Extent {
        match self.open.last().map_or(Origin::External(0), |frame| frame.origin) {
            Origin::Internal(reference) => reference,
            Origin::External(address) => {
                Extent::new(address as usize + range.start, address as usize + range.end)
            }
        }
    }

    /// `in_document` is how far the document's own text has been read.
    #[inline]
    pub(super) fn start_run(&self, in_document: usize) -> RunStart {
        let at = self.open.last().map_or(in_document, |frame| frame.at);
        let file = self.open.iter().enumerate().rev().find_map(|(place, frame)| {
            let Replacement { text, address, .. } = self.get(frame.entity);
            Some((place, frame.serial, (*address)? + text.len() as u32))
        });
        RunStart { address: self.extent(at..at).start, file }
    }

    /// As much of a run as stands in the file that it starts in.
    #[inline]
    pub(super) fn end_run(&self, start: RunStart, in_document: usize) -> Extent {
        let end = start.file.map_or(in_document as u32, |(place, serial, end)| {
            let frame = self.open.get(place).filter(|frame| frame.serial == serial);
            end - frame.map_or(0, |frame| self.get(frame.entity).text.len() - frame.at) as u32
        });
        Extent { start: start.address, end }
    }
}

impl Scanner<Xml> {
    /// Gives an error the place of `at` in the text in hand.
    pub(super) fn locate(&self, mut error: Error, at: usize) -> Error {
        let entities = &self.states.entities;
        if let Some(&Frame { entity, origin: Origin::Internal(_), .. }) = entities.open.last() {
            let name = &entities.get(entity).name;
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
        match entities.in_hand().filter(|&(text, at)| at < text.len()) {
            None => entities.close(),
            Some((text, at)) => {
                let (text, depth) = (Arc::clone(text), entities.depth());
                let at = read(self, &text, at)?;
                self.states.entities.move_on(depth, at);
            }
        }
        Ok(())
    }
}
