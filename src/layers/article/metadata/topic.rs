//! How much a text has in common with what the page declares about itself.

use rustc_hash::FxHashSet;

/// In bytes: about a word of English, or two characters of Chinese.
const SHINGLE: u32 = 6;
/// How many bytes of a block's start must be in a declared text.
const OPENING: usize = 32;
const BITS: u32 = 16;

#[derive(Default)]
pub struct Topic {
    /// A bit for each run of `SHINGLE` bytes in the title and the description.
    shingles: Vec<u64>,
    /// The start of each sentence of the declared texts.
    openings: FxHashSet<[u8; OPENING]>,
}

impl Topic {
    pub fn new<'t>(
        summaries: impl Iterator<Item = &'t str>,
        texts: impl Iterator<Item = &'t str>,
    ) -> Topic {
        let mut topic = Topic { shingles: vec![0; (1 << BITS) / 64], ..Topic::default() };
        for bit in summaries.flat_map(|summary| shingles(summary).take(400)) {
            topic.shingles[bit / 64] |= 1 << (bit % 64);
        }
        let sentences = texts.flat_map(|text| {
            text.split(['.', '!', '?', '\n', '>', '。']).map(move |part| (text, part))
        });
        for (text, sentence) in sentences {
            let start = sentence.trim_start().as_ptr().addr() - text.as_ptr().addr();
            topic.openings.extend(text.as_bytes()[start..].first_chunk());
        }
        topic
    }

    /// The share of a text's shingles that the title or the description has too.
    pub fn overlap(&self, text: &str) -> f32 {
        let hits: u64 = shingles(text).map(|bit| self.shingles[bit / 64] >> (bit % 64) & 1).sum();
        hits as f32 / text.len().max(1) as f32
    }

    /// Whether a text starts as a sentence of the description or of the declared body does.
    pub fn quotes(&self, text: &str) -> bool {
        text.as_bytes().first_chunk().is_some_and(|opening| self.openings.contains(opening))
    }
}

fn shingles(text: &str) -> impl Iterator<Item = usize> {
    text.bytes().scan(0_u64, |window, byte| {
        *window = *window << 8 | u64::from(byte | 0x20);
        Some(
            ((*window << (64 - 8 * SHINGLE) >> 16).wrapping_mul(0x9E37_79B9_7F4A_7C15)
                >> (64 - BITS)) as usize,
        )
    })
}
