//! The names that a scanner has met, as they were written. Each is looked up once, and from then
//! on recognised by its bytes.

/// A name of this length or more is looked up each time.
const KEY_LENGTH: usize = 32;
const SLOT_BITS: u32 = 10;
/// So many are remembered, which bounds the memory of a stream.
const MOST: usize = 1 << 12;

/// A name's bytes, padded with zeros.
type Key = [u64; KEY_LENGTH / 8];

/// By length: the bits of a key that a name fills.
static MASKS: [Key; KEY_LENGTH] = {
    let mut masks = [[0; KEY_LENGTH / 8]; KEY_LENGTH];
    let mut length = 1;
    while length < KEY_LENGTH {
        masks[length] = masks[length - 1];
        masks[length][(length - 1) / 8] |= 0xFF << ((length - 1) % 8 * 8);
        length += 1;
    }
    masks
};

#[derive(Clone, Copy)]
struct Known {
    key: Key,
    length: u32,
    id: u32,
}

#[derive(Clone, Default)]
pub(super) struct Spellings {
    known: Vec<Known>,
    /// By a hash of the key: a place in `known`. A wrong one costs only the ordinary look-up.
    guesses: Vec<u16>,
    /// By id: a place in `known`.
    places: Vec<u16>,
}

impl Spellings {
    /// The id of the `length` bytes at `start`, which hold no NUL. It may miss them.
    #[inline(always)]
    pub fn recall(&self, bytes: &[u8], start: usize, length: usize) -> Option<u32> {
        let key = key_of(chunk_at(bytes, start)?, MASKS.get(length)?);
        let known = self.known.get(usize::from(*self.guesses.get(slot_of(key))?))?;
        is_same(known.key, key).then_some(known.id)
    }

    /// The byte after the name with this id, with its place, if that name stands at `start`. It
    /// may miss it.
    #[inline(always)]
    pub fn byte_after(&self, id: u32, bytes: &[u8], start: usize) -> Option<(u8, usize)> {
        let known = self.known.get(usize::from(*self.places.get(id as usize)?))?;
        let (chunk, length) = (chunk_at(bytes, start)?, known.length as usize % KEY_LENGTH);
        is_same(key_of(chunk, &MASKS[length]), known.key).then_some((chunk[length], start + length))
    }

    pub fn remember(&mut self, name: &str, id: u32) {
        let Some(mask) = MASKS.get(name.len()).filter(|_| !name.is_empty()) else { return };
        let mut chunk = [0; KEY_LENGTH];
        chunk[..name.len()].copy_from_slice(name.as_bytes());
        let key = key_of(&chunk, mask);
        if self.places.len() <= id as usize {
            self.places.resize(id as usize + 1, u16::MAX);
        }
        let place = &mut self.places[id as usize];
        if !self.known.get(usize::from(*place)).is_some_and(|known| is_same(known.key, key)) {
            if self.known.len() == MOST {
                return;
            }
            *place = self.known.len() as u16;
            self.known.push(Known { key, length: name.len() as u32, id });
        }
        self.guesses.resize(1 << SLOT_BITS, u16::MAX);
        self.guesses[slot_of(key)] = *place;
    }
}

#[inline]
fn chunk_at(bytes: &[u8], start: usize) -> Option<&[u8; KEY_LENGTH]> {
    bytes.get(start..)?.first_chunk()
}

#[inline]
fn key_of(chunk: &[u8; KEY_LENGTH], mask: &Key) -> Key {
    let words = chunk.as_chunks().0;
    std::array::from_fn(|place| u64::from_le_bytes(words[place]) & mask[place])
}

#[inline]
fn is_same(a: Key, b: Key) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
}

#[inline]
fn slot_of(key: Key) -> usize {
    let mixed = (key[0] ^ key[2]).wrapping_add((key[1] ^ key[3]).rotate_left(5));
    (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}
