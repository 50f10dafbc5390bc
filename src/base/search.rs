//! Searches of short runs, which are over before `memchr` or a hash table would have begun.

use std::hash::Hash;

pub(crate) use wide::u8x16 as Lanes;

const WIDTH: usize = 16;

/// The lanes that hold `byte`.
#[inline]
pub(crate) fn equal(lanes: Lanes, byte: u8) -> Lanes {
    lanes.simd_eq(Lanes::splat(byte))
}

/// The lanes that hold `byte` or less.
#[inline]
pub(crate) fn at_most(lanes: Lanes, byte: u8) -> Lanes {
    lanes.min(Lanes::splat(byte)).simd_eq(lanes)
}

/// `N` bytes from `at` on, if there are so many.
#[inline]
pub(crate) fn peek<const N: usize>(bytes: &[u8], at: usize) -> Option<&[u8; N]> {
    // Every place in a text fits in 32 bits. Saying so leaves one comparison of the usual two.
    let at = at as u32 as usize;
    bytes.get(at..at + N)?.first_chunk()
}

#[inline]
fn lanes_at(bytes: &[u8], at: usize) -> Option<Lanes> {
    peek::<WIDTH>(bytes, at).map(|&chunk| Lanes::from_array(chunk))
}

/// The first of a vector's lanes that `stops` picks, or else its width.
#[inline(always)]
pub(crate) fn first_lane(bytes: [u8; WIDTH], stops: impl Fn(Lanes) -> Lanes) -> usize {
    (stops(Lanes::from_array(bytes)).to_bitmask() as u16).trailing_zeros() as usize
}

/// The first place from `at` on whose lane `stops` picks, or the end of `bytes`.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], mut at: usize, stops: impl Fn(Lanes) -> Lanes) -> usize {
    while let Some(lanes) = lanes_at(bytes, at) {
        let found = stops(lanes).to_bitmask();
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += WIDTH;
    }
    let found = stops(padded_tail(bytes, at)).to_bitmask();
    bytes.len().min(at + found.trailing_zeros() as usize)
}

/// As [`find`], for runs that often pass one vector. Each turn of the loop may be a mispredicted
/// branch, which costs more than a second vector does.
#[inline(always)]
pub(crate) fn find_far(bytes: &[u8], mut at: usize, stops: impl Fn(Lanes) -> Lanes) -> usize {
    while let Some(chunk) = peek::<{ 2 * WIDTH }>(bytes, at) {
        let halves = chunk.as_chunks().0.iter().map(|&half| stops(Lanes::from_array(half)));
        let found = halves.rev().fold(0, |found, half| found << WIDTH | half.to_bitmask());
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += 2 * WIDTH;
    }
    find(bytes, at, stops)
}

/// As [`find`], but it gives `end` at the latest. It may look at the bytes just past that.
#[inline(always)]
pub(crate) fn find_before(
    bytes: &[u8],
    mut at: usize,
    end: usize,
    stops: impl Fn(Lanes) -> Lanes,
) -> usize {
    while at < end {
        let found = match lanes_at(bytes, at) {
            Some(lanes) => stops(lanes).to_bitmask(),
            None => stops(padded_tail(bytes, at)).to_bitmask(),
        };
        if found != 0 {
            return end.min(at + found.trailing_zeros() as usize);
        }
        at += WIDTH;
    }
    end
}

#[cold]
#[inline(never)]
fn padded_tail(bytes: &[u8], at: usize) -> Lanes {
    let tail = bytes.get(at..).unwrap_or_default();
    let mut chunk = [0; WIDTH];
    chunk[..tail.len()].copy_from_slice(tail);
    Lanes::from_array(chunk)
}

/// The first place from `at` on that `skips` does not pick, or the end of `bytes`.
#[inline(always)]
pub(crate) fn skip(bytes: &[u8], mut at: usize, skips: impl Fn(u8) -> bool) -> usize {
    while bytes.get(at).is_some_and(|&byte| skips(byte)) {
        at += 1;
    }
    at
}

/// The first place from `at` on that holds no space, tab, form feed or line end.
#[inline]
pub(crate) fn skip_blanks(bytes: &[u8], at: usize) -> usize {
    skip(bytes, at, |byte| byte.is_ascii_whitespace())
}

/// Whether a tag's name ends at this byte (HTML §13.2.5.8).
#[inline]
pub(crate) fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/' || byte == b'>'
}

/// The first `<` from `at` on that this ASCII letter follows, in either case.
pub(crate) fn find_tag(bytes: &[u8], mut at: usize, letter: u8) -> Option<usize> {
    const CASE: u8 = b'a' ^ b'A';
    while let Some(window) = peek::<{ 4 * WIDTH + 1 }>(bytes, at) {
        let pairs = window.as_chunks().0.iter().zip(window[1..].as_chunks().0);
        let found = pairs.fold(Lanes::ZERO, |found, (&firsts, &seconds)| {
            let seconds = Lanes::from_array(seconds) | Lanes::splat(CASE);
            found | equal(Lanes::from_array(firsts), b'<') & equal(seconds, letter | CASE)
        });
        if found.any() {
            break;
        }
        at += 4 * WIDTH;
    }
    let is_start = |pair: &[u8]| pair[0] == b'<' && pair[1] | CASE == letter | CASE;
    Some(at + bytes.get(at..)?.windows(2).position(is_start)?)
}

/// Whether `word` stands at `at`, in any letter case.
#[inline]
pub(crate) fn has_word(bytes: &[u8], at: usize, word: &[u8]) -> bool {
    bytes.get(at..at + word.len()).is_some_and(|found| found.eq_ignore_ascii_case(word))
}

/// The first item whose key an earlier one has too.
pub(crate) fn first_repeat<'a, T, K: Hash + Eq>(
    items: &'a [T],
    key: impl Fn(&'a T) -> K,
) -> Option<&'a T> {
    // Up to this many, comparing each pair is quicker than hashing.
    const FEW: usize = 16;
    if items.len() > FEW {
        let mut seen = std::collections::HashSet::with_capacity(items.len());
        return items.iter().find(|item| !seen.insert(key(item)));
    }
    items.iter().enumerate().find_map(|(place, item)| {
        let own = key(item);
        items[..place].iter().any(|earlier| key(earlier) == own).then_some(item)
    })
}
