//! How any state passes over a template's code. Inside it nothing is markup, and nothing is decoded
//! but line ends.

use std::ops::Range;

use super::Html;
use super::decode::Decoding;
use crate::base::diagnostic::html as codes;
use crate::scanner::Scanner;
use crate::store::reading::code::{Found, Piece, Site};
use crate::store::token::{Extent, Slice};

impl Scanner<Html> {
    pub(super) fn has_code(&self) -> bool {
        !self.store.names().table().code.is_empty()
    }

    pub(super) fn code_at(&mut self, input: &str, at: usize, site: Site) -> Found {
        self.states.code.find(self.store.names().table(), input, at, site, self.store.is_last())
    }

    /// Goes past a piece that starts at `at`, which [`Self::decode_around_code`] will keep whole.
    pub(super) fn pass_code(&mut self, at: usize, piece: Piece) -> usize {
        self.states.code.raw_block = piece.then;
        self.states.pieces.push(at..piece.end);
        piece.end
    }

    /// Goes past an opener that is never closed, and so is text.
    pub(super) fn pass_unclosed(&mut self, at: usize, end: usize) -> usize {
        self.store.report(codes::UNCLOSED_CODE, Extent::new(at, end));
        end
    }

    /// The first place outside code that `stops` picks, or the end of the document. `None` if a
    /// stream's window ends first.
    pub(super) fn find_outside_code(
        &mut self,
        input: &str,
        mut at: usize,
        site: Site,
        mut stops: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        while at < input.len() {
            at = match self.code_at(input, at, site) {
                Found::Nothing if stops(at) => return Some(at),
                Found::Nothing => at + 1,
                Found::Code(piece) => self.pass_code(at, piece),
                Found::Unclosed(end) => self.pass_unclosed(at, end),
                Found::Cut => return None,
            };
        }
        self.store.is_last().then_some(at)
    }

    /// As [`Self::decode`], for text with the pieces of code that have just been passed.
    pub(super) fn decode_around_code(
        &mut self,
        input: &str,
        range: Range<usize>,
        decoding: Decoding,
    ) -> Slice {
        let pieces = std::mem::take(&mut self.states.pieces);
        if pieces.is_empty() {
            return self.decode(input, range, decoding);
        }
        let (mut text, mut marks, mut at) = (String::new(), Vec::new(), range.start);
        let mut written = Vec::new();
        let mut add = |part: Range<usize>, decoding| {
            let (start, part) = (text.len(), self.decode(input, part, decoding));
            text.push_str(self.store.text(part));
            start..text.len()
        };
        for piece in pieces {
            let piece = piece.start.min(range.end)..piece.end.min(range.end);
            // The source is marked too, so that its code can be listed in the order of writing.
            written.push(piece.clone());
            add(std::mem::replace(&mut at, piece.end)..piece.start, decoding);
            marks.push(add(piece, Decoding::Raw));
        }
        add(at..range.end, decoding);
        let is_verbatim = text == input[range.clone()];
        let whole =
            if is_verbatim { Slice::new(range.start, range.end) } else { self.store.write(&text) };
        marks.into_iter().for_each(|piece| self.store.mark_code(whole, piece));
        written.into_iter().for_each(|piece| self.store.mark_code(Slice::EMPTY, piece));
        whole
    }
}
