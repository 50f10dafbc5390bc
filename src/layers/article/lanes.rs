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
    look(text.len() - rest.len(), Lanes::from_array(padded(rest).to_le_bytes()))
}

/// Fewer bytes than a vector has. Two loads that overlap are quicker than a copy of any length.
#[inline(always)]
fn padded(bytes: &[u8]) -> u128 {
    fn ends<const N: usize>(bytes: &[u8], read: fn([u8; N]) -> u128) -> Option<u128> {
        Some(read(*bytes.first_chunk()?) | read(*bytes.last_chunk()?) << (8 * (bytes.len() - N)))
    }
    let own = ends(bytes, |it| u64::from_le_bytes(it).into())
        .or_else(|| ends(bytes, |it| u32::from_le_bytes(it).into()))
        .or_else(|| ends(bytes, |it| u16::from_le_bytes(it).into()))
        .unwrap_or_else(|| bytes.first().map_or(0, |&byte| byte.into()));
    own | u128::from_le_bytes([0x80; WIDTH]) << (8 * bytes.len())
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

/// The sum of what `worth` gives for each byte, which must be below 16.
#[inline(always)]
pub fn sum(text: &str, worth: impl Fn(Lanes) -> Lanes) -> usize {
    let mut sum = 0;
    find_map(text, |_, lanes| {
        // The product gathers the sum of eight bytes in its highest.
        let all = u128::from_le_bytes(worth(lanes).to_array());
        sum += ((all as u64 + (all >> 64) as u64).wrapping_mul(u64::MAX / 0xFF) >> 56) as usize;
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
