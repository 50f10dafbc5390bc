//! From offsets in UTF-8 to offsets in UTF-16, in which JavaScript and most editors count.

/// How many bytes lie between two counts, so that no offset is counted from the text's start.
const BLOCK: usize = 128;

/// How many units come before each block of a text.
pub struct Utf16Offsets(Vec<usize>);

impl Utf16Offsets {
    /// `before` is the number of units that stood before the text, as a byte order mark does.
    pub fn new(text: &str, before: usize) -> Utf16Offsets {
        let ends = text.as_bytes().chunks(BLOCK).scan(before, |sum, block| {
            *sum += units(block);
            Some(*sum)
        });
        Utf16Offsets(std::iter::once(before).chain(ends).collect())
    }

    /// `text` is the one that it was made from.
    pub fn at(&self, text: &str, offset: usize) -> usize {
        let offset = text.len().min(offset);
        self.0[offset / BLOCK] + units(&text.as_bytes()[offset - offset % BLOCK..offset])
    }
}

/// Each character counts at its first byte, and one of four bytes counts twice.
fn units(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}
