//! Searches in bytes.

use wide::u8x16;

/// The position of the first of `needles` in `from..to`, or else `to`.
#[inline(always)]
pub fn find_any<const N: usize>(text: &[u8], from: usize, to: usize, needles: [u8; N]) -> usize {
    let mut at = from;
    while at < to {
        // Reading past `to` spares short ranges, which are most, a loop over single bytes.
        let Some(chunk) = text[at..].first_chunk() else {
            return at + count_while(&text[at..to], |byte| !needles.contains(&byte));
        };
        let chunk = u8x16::from_array(*chunk);
        let mut hits = u8x16::splat(0);
        for needle in needles {
            hits |= chunk.simd_eq(u8x16::splat(needle));
        }
        match hits.to_bitmask() {
            0 => at += 16,
            mask => return to.min(at + mask.trailing_zeros() as usize),
        }
    }
    to
}

/// How many bytes at the start of `text` pass `test`.
#[inline]
pub fn count_while(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| test(byte)).count()
}

/// How many bytes at the end of `text` pass `test`.
#[inline]
pub fn count_back_while(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().rev().take_while(|&&byte| test(byte)).count()
}

/// How often `byte` repeats at the start of `text`.
#[inline]
pub fn run_of(text: &[u8], byte: u8) -> usize {
    count_while(text, |other| other == byte)
}

/// White space within a line.
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

pub fn starts_with_in_any_case(text: &[u8], prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}
