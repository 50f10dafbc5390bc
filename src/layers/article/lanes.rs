//! Looks at sixteen bytes of a text at a time.

pub use wide::u8x16 as Lanes;

pub const WIDTH: usize = 16;

/// Calls `look` with the place and the bytes of each vector, until it gives something. The last one
/// is filled up with a byte that starts no character.
#[inline(always)]
pub fn find_map<T>(text: &str, mut look: impl FnMut(usize, Lanes) -> Option<T>) -> Option<T> {
    let (whole, rest) = text.as_bytes().as_chunks::<WIDTH>();
    for (index, &bytes) in whole.iter().enumerate() {
        if let found @ Some(_) = look(index * WIDTH, Lanes::from_array(bytes)) {
            return found;
        }
    }
    let mut last = [0x80; WIDTH];
    last[..rest.len()].copy_from_slice(rest);
    look(text.len() - rest.len(), Lanes::from_array(last))
}

/// The first place whose bit `picks` sets, or the end of the text.
#[inline(always)]
pub fn find(text: &str, mut picks: impl FnMut(Lanes) -> u32) -> usize {
    let found = find_map(text, |start, lanes| {
        let picked = picks(lanes);
        (picked != 0).then(|| start + picked.trailing_zeros() as usize)
    });
    found.map_or(text.len(), |place| place.min(text.len()))
}

/// The sum of what `worth` gives for each byte.
#[inline(always)]
pub fn sum(text: &str, worth: impl Fn(Lanes) -> Lanes) -> usize {
    let mut sum = 0;
    find_map(text, |_, lanes| {
        sum += worth(lanes).to_array().into_iter().map(u32::from).sum::<u32>() as usize;
        None::<()>
    });
    sum
}

/// The lanes that hold `byte`.
#[inline]
pub fn equal(lanes: Lanes, byte: u8) -> Lanes {
    lanes.simd_eq(Lanes::splat(byte))
}

/// The lanes that hold a byte from `least` to `most`.
#[inline]
pub fn within(lanes: Lanes, least: u8, most: u8) -> Lanes {
    let above = lanes - Lanes::splat(least);
    above.min(Lanes::splat(most - least)).simd_eq(above)
}
