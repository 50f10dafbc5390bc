//! Tags' names, remembered as they were written, which spares each use the folding of its case.

use std::ops::Range;

use crate::scanner::names::{NameId, Names};

const SLOTS: usize = 512;

/// A name of up to 16 bytes is its own key. One that loses its slot is looked up the long way.
pub(super) struct RecentNames(Box<[(u128, NameId); SLOTS]>);

impl RecentNames {
    pub fn new() -> RecentNames {
        RecentNames(Box::new([(0, 0); SLOTS]))
    }

    /// The name at `range` is not empty, and holds no NUL.
    #[inline(always)]
    pub fn intern(&mut self, names: &mut Names, input: &str, range: Range<usize>) -> NameId {
        let chunk = input.as_bytes()[range.start..].first_chunk();
        let Some(&chunk) = chunk.filter(|_| (1..=16).contains(&range.len())) else {
            return names.intern(&input[range]);
        };
        let key = u128::from_le_bytes(chunk) & (u128::MAX >> (128 - 8 * range.len()));
        let hash = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &mut self.0[(hash >> 55) as usize];
        if slot.0 != key {
            *slot = (key, names.intern(&input[range]));
        }
        slot.1
    }
}
