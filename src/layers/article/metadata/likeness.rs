//! How much alike two short texts are.

use super::super::hints::lower_case;

/// The pairs of neighbouring letters in a text, by which texts in any script can be compared.
pub struct Pairs {
    bits: [u64; 32],
    /// How many of those are set.
    count: u32,
    pub bytes: usize,
}

impl Pairs {
    pub fn of(text: &str) -> Pairs {
        let (mut bits, mut count, mut previous) = ([0_u64; 32], 0, 0_u32);
        for letter in letters(text).map(u32::from) {
            let bit = (previous << 11 ^ letter).wrapping_mul(0x9E37_79B1) >> 21;
            let (word, mask) = (&mut bits[bit as usize / 64], 1 << (bit % 64));
            count += u32::from(*word & mask == 0);
            *word |= mask;
            previous = letter;
        }
        Pairs { bits, count, bytes: text.len() }
    }

    /// Dice's coefficient, from 0 to 1.
    pub fn likeness(&self, other: &Pairs) -> f32 {
        let words = self.bits.iter().zip(&other.bits);
        let shared: u32 = words.map(|(own, other)| (own & other).count_ones()).sum();
        2.0 * shared as f32 / (self.count + other.count).max(1) as f32
    }
}

pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| character.is_alphanumeric()).map(lower_case)
}
