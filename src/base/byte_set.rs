//! Finds the next byte that a writer must take care of.

use super::search::{Lanes, at_most, equal};

/// How many runs of neighbouring bytes a set may have. Each costs a comparison of vectors.
const MOST_RUNS: usize = 16;

/// A set of bytes, each of which can start a character. It is meant to be a constant, so that a
/// search is compiled to just the comparisons that its bytes need.
pub(crate) struct ByteSet {
    members: [bool; 256],
    /// The first and the last byte of each run of members.
    runs: [(u8, u8); MOST_RUNS],
    run_count: usize,
}

impl ByteSet {
    pub const fn of(members: &[u8]) -> ByteSet {
        ByteSet::new([false; 256]).with(members, true)
    }

    /// Adds the bytes below a space.
    pub const fn and_ascii_controls(mut self) -> ByteSet {
        let mut byte = 0;
        while byte < 0x20 {
            self.members[byte] = true;
            byte += 1;
        }
        ByteSet::new(self.members)
    }

    /// Adds the bytes that start any control character, or one that reorders or breaks a line.
    pub const fn and_controls(self) -> ByteSet {
        self.and_ascii_controls().with(b"\x7F\xC2\xE2", true)
    }

    /// All the bytes that it lacks. That set is only for [`ByteSet::find`].
    pub const fn others(mut self) -> ByteSet {
        let mut byte = 0;
        while byte < self.members.len() {
            self.members[byte] = !self.members[byte];
            byte += 1;
        }
        ByteSet::new(self.members)
    }

    pub const fn without(self, bytes: &[u8]) -> ByteSet {
        self.with(bytes, false)
    }

    const fn with(mut self, bytes: &[u8], is_member: bool) -> ByteSet {
        let mut place = 0;
        while place < bytes.len() {
            self.members[bytes[place] as usize] = is_member;
            place += 1;
        }
        ByteSet::new(self.members)
    }

    const fn new(members: [bool; 256]) -> ByteSet {
        let (mut runs, mut run_count, mut byte) = ([(0, 0); MOST_RUNS], 0, 0);
        while byte < members.len() {
            if members[byte] {
                if byte == 0 || !members[byte - 1] {
                    runs[run_count].0 = byte as u8;
                    run_count += 1;
                }
                runs[run_count - 1].1 = byte as u8;
            }
            byte += 1;
        }
        ByteSet { members, runs, run_count }
    }

    /// The place of the first member in the text.
    #[inline(always)]
    pub fn find(&self, text: &str) -> Option<usize> {
        let bytes = text.as_bytes();
        // Two loads that overlap cover a short text, whose loop would end at an unforeseen place.
        if let Some(&last) = bytes.last_chunk::<16>() {
            let mut chunks = bytes[..bytes.len() - 1].as_chunks().0.iter().enumerate();
            let found = chunks.find_map(|(number, &chunk)| Some(16 * number + self.first(chunk)?));
            found.or_else(|| Some(bytes.len() - 16 + self.first(last)?))
        } else if let Some((&start, &end)) = bytes.first_chunk().zip(bytes.last_chunk()) {
            let [start, end] = [start, end].map(|half| u128::from(u64::from_le_bytes(half)));
            let lane = self.first((start | end << 64).to_le_bytes())?;
            Some(if lane < 8 { lane } else { bytes.len() + lane - 16 })
        } else {
            bytes.iter().position(|&byte| self.members[usize::from(byte)])
        }
    }

    #[inline(always)]
    fn first(&self, chunk: [u8; 16]) -> Option<usize> {
        let (lanes, mut found) = (Lanes::from_array(chunk), Lanes::ZERO);
        for &(first, last) in &self.runs[..self.run_count] {
            found |= match last - first {
                0 => equal(lanes, first),
                width => at_most(lanes - Lanes::splat(first), width),
            };
        }
        Some(found.to_bitmask())
            .filter(|&mask| mask != 0)
            .map(|mask| mask.trailing_zeros() as usize)
    }

    /// Cuts the text at its first member: what is before it, its character, and what is after that.
    #[inline(always)]
    pub fn split<'t>(&self, text: &'t str) -> Option<(&'t str, char, &'t str)> {
        let (before, rest) = text.split_at(self.find(text)?);
        let mut rest = rest.chars();
        Some((before, rest.next()?, rest.as_str()))
    }
}

/// The text without the blanks at its start, of which a page's indentation makes long runs.
#[inline]
pub(crate) fn without_indent(text: &str) -> &str {
    const NO_BLANK: ByteSet = ByteSet::of(b" \t\n\x0C\r").others();
    NO_BLANK.find(text).map_or("", |at| &text[at..])
}
