//! A cache of the names that a scanner has met, as they were written. Each is looked up once, and
//! from then on recognised by its bytes.

/// A name of this length or more is looked up each time.
const KEY_LENGTH: usize = 32;
const SLOT_BITS: u32 = 10;

/// A name's bytes, padded with zeros.
type Key = [u64; KEY_LENGTH / 8];

/// For each length of name, the bits of a key that such a name fills.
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

/// An index into [`Spellings::known`]. Once those run out, new names are not cached.
type KnownId = u16;

const NOWHERE: KnownId = KnownId::MAX;

#[derive(Clone, Default)]
pub(super) struct Spellings {
    /// How each name was last spelled.
    known: Vec<Known>,
    /// The index into `known` for each name's id.
    places: Vec<KnownId>,
    /// The likely index for each hash of a key. A wrong guess costs only the ordinary look-up.
    guesses: Option<Box<[KnownId; 1 << SLOT_BITS]>>,
}

impl Spellings {
    /// The id of the `length` bytes at `start`, which must hold no NUL, if they are in the cache.
    #[inline(always)]
    pub fn recall(&self, bytes: &[u8], start: usize, length: usize) -> Option<u32> {
        let key = key_of(chunk_at(bytes, start)?, MASKS.get(length)?);
        let known = self.known.get(usize::from(self.guesses.as_ref()?[slot_of(key)]))?;
        is_same(known.key, key).then_some(known.id)
    }

    /// The offset after `name>`, if that stands at `start`. `None` may be only a cache miss.
    #[inline(always)]
    pub fn closes(&self, id: u32, bytes: &[u8], start: usize) -> Option<usize> {
        let known = self.known.get(usize::from(*self.places.get(id as usize)?))?;
        let (chunk, length) = (chunk_at(bytes, start)?, known.length as usize % KEY_LENGTH);
        (chunk[length] == b'>' && is_same(key_of(chunk, &MASKS[length]), known.key))
            .then_some(start + length + 1)
    }

    pub fn remember(&mut self, name: &str, id: u32) {
        let Some(mask) = MASKS.get(name.len()).filter(|_| !name.is_empty()) else { return };
        let mut chunk = [0; KEY_LENGTH];
        chunk[..name.len()].copy_from_slice(name.as_bytes());
        let known = Known { key: key_of(&chunk, mask), length: name.len() as u32, id };
        self.places.resize(self.places.len().max(id as usize + 1), NOWHERE);
        let (place, next) = (&mut self.places[id as usize], self.known.len());
        match self.known.get_mut(usize::from(*place)) {
            Some(earlier) => *earlier = known,
            None if next == usize::from(NOWHERE) => return,
            None => {
                *place = next as KnownId;
                self.known.push(known);
            }
        }
        let guesses = self.guesses.get_or_insert_with(|| Box::new([NOWHERE; 1 << SLOT_BITS]));
        guesses[slot_of(known.key)] = *place;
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
