//! A page as its author nested it: an element holds something only if its end tag was written.

use std::collections::HashMap;
use std::iter::successors;

use crate::dtd::element::RowData;
use crate::store::view::Tag;

/// A start tag, or text other than blanks.
pub(super) struct Piece<'t> {
    /// The tag's name, folded as the table folds names. Text has none.
    pub key: Option<String>,
    pub row: Option<&'t RowData>,
    pub ending: Ending,
    /// The index of the first piece after this one and its content.
    pub past: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Missing,
    /// The start tag ends in `/>`.
    Slash,
    EndTag,
}

#[derive(Default)]
pub(super) struct Outline<'t> {
    pub pieces: Vec<Piece<'t>>,
    open: Vec<usize>,
    /// How many pieces of each name are open.
    open_counts: HashMap<String, usize>,
}

impl<'t> Outline<'t> {
    pub fn text(&mut self) {
        let past = self.pieces.len() + 1;
        self.pieces.push(Piece { key: None, row: None, ending: Ending::Missing, past });
    }

    pub fn start(&mut self, tag: Tag<'_>, key: String, row: Option<&'t RowData>) {
        let ending = if tag.is_self_closing() { Ending::Slash } else { Ending::Missing };
        if ending == Ending::Missing {
            self.open.push(self.pieces.len());
            *self.open_counts.entry(key.clone()).or_default() += 1;
        }
        self.pieces.push(Piece { key: Some(key), row, ending, past: self.pieces.len() + 1 });
    }

    /// Handles an end tag, and says whether an element of that name was open.
    pub fn end(&mut self, key: &str) -> bool {
        let (past, is_open) =
            (self.pieces.len(), self.open_counts.get(key).is_some_and(|&n| n > 0));
        while let Some(place) = self.open.pop_if(|_| is_open) {
            let piece = &mut self.pieces[place];
            let own = piece.key.as_deref().unwrap_or_default();
            self.open_counts.get_mut(own).into_iter().for_each(|count| *count -= 1);
            if own == key {
                (piece.ending, piece.past) = (Ending::EndTag, past);
                break;
            }
        }
        is_open
    }

    /// The places of the pieces that stand directly in a piece, or at the top.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        let (first, end) =
            parent.map_or((0, self.pieces.len()), |at| (at + 1, self.pieces[at].past));
        let inside = move |place: usize| (place < end).then_some(place);
        successors(inside(first), move |&place| inside(self.pieces[place].past))
    }
}
