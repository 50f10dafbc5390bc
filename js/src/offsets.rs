//! From offsets in UTF-8 to offsets in UTF-16, which is what a JavaScript string is made of.

const BLOCK: usize = 128;

/// How many units come before each block of a text.
pub struct Offsets(Vec<u32>);

impl Offsets {
    /// `before` is the number of units that stood before the text, as a byte order mark does.
    pub fn new(text: &str, before: u32) -> Offsets {
        let ends = text.as_bytes().chunks(BLOCK).scan(before, |sum, block| {
            *sum += units(block);
            Some(*sum)
        });
        Offsets(std::iter::once(before).chain(ends).collect())
    }

    /// `text` is the one that it was made from.
    pub fn at(&self, text: &str, offset: u64) -> u32 {
        let offset = text.len().min(offset as usize);
        self.0[offset / BLOCK] + units(&text.as_bytes()[offset - offset % BLOCK..offset])
    }
}

/// Each character counts at its first byte, and one of four bytes counts twice.
fn units(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}
