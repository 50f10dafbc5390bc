//! Lets a template's code stay code when the text around it is set anew.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::base::error::Result;
use crate::store::token::Slice;
use crate::tree::Document;

/// Where `new` repeats these pieces of code, in order. No piece is found more often than it is
/// given, so nothing else can become code.
pub(crate) fn repeated<'a>(pieces: impl Iterator<Item = &'a str>, new: &str) -> Vec<Range<usize>> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    pieces.for_each(|piece| *counts.entry(piece).or_default() += 1);
    // One piece may hold the text of a shorter one in a string.
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&(piece, _)| (std::cmp::Reverse(piece.len()), piece));
    let mut found: BTreeMap<usize, usize> = BTreeMap::new();
    for (piece, mut count) in counts {
        for (start, _) in new.match_indices(piece) {
            let end = start + piece.len();
            if found.range(..end).next_back().is_none_or(|(_, &taken)| taken <= start) {
                found.insert(start, end);
                count -= 1;
            }
            if count == 0 {
                break;
            }
        }
    }
    found.into_iter().map(|(start, end)| start..end).collect()
}

impl Document {
    /// Where `new` repeats the code of some of the document's text.
    pub(super) fn code_kept(&self, old: Slice, new: &str) -> Vec<Range<usize>> {
        let text = self.store.text(old);
        repeated(self.store.code_in(old).filter_map(|piece| text.get(piece)), new)
    }

    /// Stores new text, of which these parts are code.
    pub(super) fn write_with_code(&mut self, text: &str, code: &[Range<usize>]) -> Result<Slice> {
        let written = self.write_checked(text)?;
        code.iter().for_each(|piece| self.store.mark_code(written, piece.clone()));
        Ok(written)
    }
}
