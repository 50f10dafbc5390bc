//! How any state passes over a template's code. Inside it nothing is markup, and nothing is decoded
//! but line ends.

use std::ops::Range;

use super::Html;
use super::decode::Decoding;
use crate::base::diagnostic::html as codes;
use crate::scanner::Scanner;
use crate::store::reading::code_search::{CodeSearch, Piece, Role};
use crate::store::token::{Extent, Slice};

impl Scanner<Html> {
    pub(super) fn has_code(&self) -> bool {
        !self.store.names().table().code.is_empty()
    }

    #[inline(always)]
    pub(super) fn search<'a>(&'a mut self, text: &'a str) -> CodeSearch<'a> {
        let (table, is_last) = (self.store.names().table(), self.store.is_last());
        CodeSearch { finder: &mut self.states.code, table, text, is_last }
    }

    /// As [`Self::decode`], but the pieces that have been passed in this range are kept whole.
    pub(super) fn decode_around_code(
        &mut self,
        input: &str,
        range: Range<usize>,
        decoding: Decoding,
    ) -> Slice {
        let passed = &mut self.states.code.passed;
        let count = passed.partition_point(|piece| piece.range.start < range.end);
        if count == 0 {
            return self.decode(input, range, decoding);
        }
        let pieces: Vec<Piece> = passed.drain(..count).collect();
        let (mut text, mut marks, mut at) = (String::new(), Vec::new(), range.start);
        for Piece { range: piece, role } in pieces {
            let piece = piece.start..piece.end.min(range.end);
            self.append(input, at..piece.start, decoding, &mut text);
            at = piece.end;
            let start = text.len();
            match &role {
                Role::Spelling(meaning) => text.push_str(meaning),
                _ => self.append(input, piece.clone(), Decoding::Raw, &mut text),
            }
            match role {
                Role::Code { .. } => marks.push((start..text.len(), piece)),
                Role::Unclosed => {
                    self.store.report(codes::UNCLOSED_CODE, Extent::new(piece.start, piece.end));
                }
                Role::Escape | Role::Spelling(_) => {}
            }
        }
        self.append(input, at..range.end, decoding, &mut text);
        let is_verbatim = text == input[range.clone()];
        let whole =
            if is_verbatim { Slice::new(range.start, range.end) } else { self.store.write(&text) };
        for (decoded, written) in marks {
            self.store.mark_code(whole, decoded);
            // The source is marked too, so that all its code can be listed in the order of writing.
            self.store.mark_code(Slice::EMPTY, written);
        }
        whole
    }

    fn append(&mut self, input: &str, range: Range<usize>, decoding: Decoding, text: &mut String) {
        let part = self.decode(input, range, decoding);
        text.push_str(self.store.text(part));
    }
}
