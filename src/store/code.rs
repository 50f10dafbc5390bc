//! Which of the store's text is a template's code, and how its attributes were written.
//!
//! Text cannot be searched for code again later: `&lt;%` and an edit's `{{` look like code, and are
//! not. So the scanner marks it, by address.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::Store;
use super::token::Slice;

/// What stands around an attribute's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quotes {
    /// There is no `=`.
    NoValue,
    Unquoted,
    Single,
    Double,
    /// The value stands for the name too, as in `{alt}`.
    Shorthand,
}

impl Quotes {
    pub fn of(mark: char) -> Quotes {
        if mark == '"' { Quotes::Double } else { Quotes::Single }
    }
}

/// How an attribute of a template was written, where a browser would not care but its engine may.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Writing {
    pub follows_blank: bool,
    pub quotes: Quotes,
}

impl Writing {
    const USUAL: Writing = Writing { follows_blank: true, quotes: Quotes::Double };
}

#[derive(Clone, Default)]
pub(super) struct Marks {
    /// Maps the address at which each piece of code starts to that at which it ends.
    pieces: BTreeMap<u32, u32>,
    /// Maps the address of an attribute's name to how it was written, unless that is usual.
    writings: HashMap<u32, Writing>,
}

impl Store {
    /// Says that this part of some text is code.
    pub fn mark_code(&mut self, text: Slice, piece: Range<usize>) {
        let address = |offset: usize| text.start.wrapping_add(offset as u32);
        self.marks.get_or_insert_default().pieces.insert(address(piece.start), address(piece.end));
    }

    /// The parts of a value, a name, a comment or raw text that are code, in order.
    pub fn code_in(&self, text: Slice) -> impl Iterator<Item = Range<usize>> {
        let pieces = self.marks.iter().flat_map(move |all| all.pieces.range(text.start..text.end));
        let offset = move |address: u32| (address.min(text.end) - text.start) as usize;
        pieces.map(move |(&start, &end)| offset(start)..offset(end))
    }

    /// Whether any of its text is code, or any attribute is written in an unusual way.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    #[inline]
    pub fn holds_code(&self, text: Slice) -> bool {
        self.marks.is_some() && self.code_in(text).next().is_some()
    }

    pub fn note_writing(&mut self, name: Slice, writing: Writing) {
        if writing != Writing::USUAL {
            self.marks.get_or_insert_default().writings.insert(name.start, writing);
        }
    }

    /// How the attribute with this name was written.
    pub fn writing_of(&self, name: Slice) -> Writing {
        let noted = self.marks.as_ref().and_then(|all| all.writings.get(&name.start));
        noted.copied().unwrap_or(Writing::USUAL)
    }

    /// Another spelling of an attribute's name, which holds no code.
    pub fn respell(&mut self, name: Slice, spelling: &str) -> Slice {
        let respelled = self.write(spelling);
        self.note_writing(respelled, self.writing_of(name));
        respelled
    }

    /// Gives `copy` the marks that its `original` has in another store.
    pub fn copy_marks(&mut self, copy: Slice, from: &Store, original: Slice) {
        if from.marks.is_some() && !original.is_empty() {
            from.code_in(original).for_each(|piece| self.mark_code(copy, piece));
            self.note_writing(copy, from.writing_of(original));
        }
    }
}
