//! Hashes of words, and a map by them in which most words are not found.

use rustc_hash::FxHashMap;

/// An odd number whose multiples have well mixed high bits.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
const SIEVE_BITS: u32 = 13;

/// A hash of some letters, in which their case does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    #[inline]
    pub fn of(text: impl AsRef<[u8]>) -> Fingerprint {
        text.as_ref().iter().copied().fold(Fingerprint::default(), Fingerprint::then)
    }

    #[inline]
    pub fn then(self, byte: u8) -> Fingerprint {
        Fingerprint(self.0.wrapping_add(u64::from(byte | 0x20)).wrapping_mul(SPREAD))
    }

    /// A hash of both, in this order.
    #[inline]
    pub fn with(self, next: Fingerprint) -> Fingerprint {
        Fingerprint((self.0.rotate_left(23) ^ next.0).wrapping_mul(SPREAD))
    }

    /// A hash of one number, such as a character or up to eight bytes.
    #[inline]
    pub fn of_number(number: impl Into<u64>) -> Fingerprint {
        Fingerprint(number.into().wrapping_mul(SPREAD))
    }
}

/// The fingerprint of a word, in a form that can be put after another without reading the word again.
#[derive(Clone, Copy)]
pub struct Suffix {
    pub own: Fingerprint,
    /// What its letters multiply the fingerprint before them by.
    factor: u64,
}

impl Suffix {
    pub const EMPTY: Suffix = Suffix { own: Fingerprint(0), factor: 1 };

    #[inline]
    pub fn then(self, byte: u8) -> Suffix {
        Suffix { own: self.own.then(byte), factor: self.factor.wrapping_mul(SPREAD) }
    }

    #[inline]
    pub fn after(self, start: Fingerprint) -> Fingerprint {
        Fingerprint(start.0.wrapping_mul(self.factor).wrapping_add(self.own.0))
    }
}

/// A map that rules out most absent keys with one load.
#[derive(Clone, Debug)]
pub struct Sieve<T> {
    may_have: Box<[bool; 1 << SIEVE_BITS]>,
    values: FxHashMap<Fingerprint, T>,
}

impl<T: Default> Sieve<T> {
    #[inline]
    pub fn get(&self, key: Fingerprint) -> Option<&T> {
        if self.may_have[place(key)] { self.values.get(&key) } else { None }
    }

    pub fn entry(&mut self, key: Fingerprint) -> &mut T {
        self.may_have[place(key)] = true;
        self.values.entry(key).or_default()
    }
}

impl<T> Default for Sieve<T> {
    fn default() -> Sieve<T> {
        Sieve { may_have: Box::new([false; 1 << SIEVE_BITS]), values: FxHashMap::default() }
    }
}

#[inline]
fn place(key: Fingerprint) -> usize {
    (key.0 >> (u64::BITS - SIEVE_BITS)) as usize
}
