//! The element names met so far, each of which is checked once and then recognised by its bytes.

use crate::input::characters::leading_name;
use crate::scanner::names::{NameId, Names};
use crate::scanner::search::{at_most, equal, find};

/// A longer name is checked and looked up each time.
const KEY_LENGTH: usize = 32;
const SLOT_BITS: u32 = 10;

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
    length: usize,
}

impl Known {
    /// No text matches it, as its key has bits that its length masks out.
    const NOTHING: Known = Known { key: [u64::MAX; KEY_LENGTH / 8], length: 0 };
}

pub(super) struct KnownNames {
    by_id: Vec<Known>,
    /// A guess for each hash of a key. A wrong one costs only the ordinary look-up.
    guesses: Box<[NameId; 1 << SLOT_BITS]>,
}

impl Default for KnownNames {
    fn default() -> KnownNames {
        KnownNames { by_id: Vec::new(), guesses: Box::new([0; 1 << SLOT_BITS]) }
    }
}

impl KnownNames {
    /// The `Name` at `start`: its id and its end. `None` if there is none, or if the input ends in it.
    #[inline(always)]
    pub fn read(
        &mut self,
        names: &mut Names,
        input: &str,
        start: usize,
    ) -> Option<(NameId, usize)> {
        let bytes = input.as_bytes();
        let end = find(bytes, start, |lanes| {
            at_most(lanes, b' ') | equal(lanes, b'/') | equal(lanes, b'>')
        });
        if end - start < KEY_LENGTH
            && let Some(chunk) = chunk_at(bytes, start)
        {
            let key = key_of(chunk, end - start);
            let id = self.guesses[slot_of(key)];
            if self.by_id.get(id as usize).is_some_and(|known| is_same(known.key, key)) {
                return Some((id, end));
            }
        }
        self.learn(names, input, start)
    }

    #[inline(never)]
    fn learn(&mut self, names: &mut Names, input: &str, start: usize) -> Option<(NameId, usize)> {
        let name = leading_name(&input[start..]);
        let end = start + name.len();
        if name.is_empty() || end == input.len() {
            return None;
        }
        let id = names.intern(name);
        if name.len() < KEY_LENGTH {
            let mut chunk = [0; KEY_LENGTH];
            chunk[..name.len()].copy_from_slice(name.as_bytes());
            let key = key_of(&chunk, name.len());
            self.by_id.resize(names.len(), Known::NOTHING);
            self.by_id[id as usize] = Known { key, length: name.len() };
            self.guesses[slot_of(key)] = id;
        }
        Some((id, end))
    }

    /// The place after the `>`, if this very name and a `>` stand at `start`. It may miss them.
    #[inline(always)]
    pub fn closes(&self, id: NameId, bytes: &[u8], start: usize) -> Option<usize> {
        let (known, chunk) = (self.by_id.get(id as usize)?, chunk_at(bytes, start)?);
        let length = known.length % KEY_LENGTH;
        (chunk[length] == b'>' && is_same(key_of(chunk, length), known.key))
            .then_some(start + length + 1)
    }
}

#[inline(always)]
fn chunk_at(bytes: &[u8], start: usize) -> Option<&[u8; KEY_LENGTH]> {
    bytes.get(start..)?.first_chunk()
}

#[inline(always)]
fn key_of(chunk: &[u8; KEY_LENGTH], length: usize) -> Key {
    let (words, masks) = (chunk.as_chunks().0, &MASKS[length]);
    std::array::from_fn(|place| u64::from_le_bytes(words[place]) & masks[place])
}

#[inline(always)]
fn is_same(a: Key, b: Key) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
}

#[inline(always)]
fn slot_of(key: Key) -> usize {
    let mixed = (key[0] ^ key[2]).wrapping_add((key[1] ^ key[3]).rotate_left(5));
    (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}
