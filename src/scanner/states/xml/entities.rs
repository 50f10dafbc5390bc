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
    /// The offset of the content, which is past the text declaration if there is one.
    pub start: usize,
    /// The store's address of the first byte, if the entity is external.
    pub address: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Entities {
    open: Vec<Frame>,
    /// Every entity referred to so far, with whether it is now open.
    known: Vec<(Replacement, bool)>,
    /// How many entities have been opened so far, which gives each its serial number.
    count: u64,
    /// The innermost open entity's serial number, unique to that reference. The document's is 0.
    pub serial: u64,
}

/// An entity that is being read.
struct Frame {
    /// The entity's index in [`Entities::known`].
    entity: usize,
    at: usize,
    serial: u64,
    origin: Origin,
}

/// Where spans and diagnostics place an entity's text.
#[derive(Clone, Copy)]
enum Origin {
    /// The text is an external file, whose addresses in the store start here.
    External(u32),
    /// The text is internal and has no position of its own, so all of it lies at the reference.
    Internal(Extent),
}

/// Where a run of text starts, and in which file.
pub(super) struct RunStart {
    address: u32,
    /// The innermost external entity's stack index and serial number, and the address of its end.
    file: Option<(usize, u64, u32)>,
}

impl Entities {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Remembers an entity, and returns the index to pass to [`Entities::open`].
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

    /// Opens an entity for the reference at `range` of the current text.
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

    /// Sets the read offset of the entity at `depth`, which may no longer be the innermost.
    pub(super) fn move_on(&mut self, depth: usize, at: usize) {
        self.open[depth - 1].at = at;
    }

    /// Whether line ends need normalising. An internal entity's CR came from `&#13;`, and stays.
    pub(super) fn has_raw_line_ends(&self) -> bool {
        self.open.last().is_none_or(|frame| matches!(frame.origin, Origin::External(_)))
    }

    pub(super) fn is_at_markup(&self) -> bool {
        self.in_hand().is_some_and(|(text, at)| text.as_bytes().get(at) == Some(&b'<'))
    }

    /// The extent of a range of the current text, for spans and diagnostics.
    pub(super) fn extent(&self, range: Range<usize>) -> Extent {
        match self.open.last().map_or(Origin::External(0), |frame| frame.origin) {
            Origin::Internal(reference) => reference,
            Origin::External(address) => {
                Extent::new(address as usize + range.start, address as usize + range.end)
            }
        }
    }

    /// Notes where a run of text starts. `in_document` is the read offset in the document itself.
    #[inline]
    pub(super) fn start_run(&self, in_document: usize) -> RunStart {
        let at = self.open.last().map_or(in_document, |frame| frame.at);
        let file = self.open.iter().enumerate().rev().find_map(|(place, frame)| {
            let Replacement { text, address, .. } = self.get(frame.entity);
            Some((place, frame.serial, (*address)? + text.len() as u32))
        });
        RunStart { address: self.extent(at..at).start, file }
    }

    /// The extent of a run of text, cut off at the end of the file that it starts in.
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
    /// Gives an error the position of `at` in the current text, and names an internal entity.
    pub(super) fn locate(&self, mut error: Error, at: usize) -> Error {
        let entities = &self.states.entities;
        if let Some(&Frame { entity, origin: Origin::Internal(_), .. }) = entities.open.last() {
            let name = &entities.get(entity).name;
            error = Error::new(error.kind(), format!("in `&{name};`: {}", error.message()));
        }
        self.store.locate(error, entities.extent(at..at))
    }

    /// Calls `read` on the rest of the innermost entity, or closes the entity if nothing is left.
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
