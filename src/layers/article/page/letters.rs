//! What a text's characters tell, in any script.

/// A Chinese, Japanese or Korean character says about as much as this many Latin letters.
const IDEOGRAPH: u8 = 3;

/// The characters of a text but for blanks, in Latin letters' worth.
pub fn length(text: &str) -> f32 {
    // In UTF-8 these bytes start U+3000 to U+DFFF. Small sums of bytes are done many at a time.
    let worth = |byte: u8| {
        u8::from((byte > b' ') & (byte & 0xC0 != 0x80))
            + u8::from((0xE3..=0xED).contains(&byte)) * (IDEOGRAPH - 1)
    };
    let of_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| worth(byte)).fold(0, u8::wrapping_add);
    text.as_bytes().chunks(64).map(|chunk| f32::from(of_chunk(chunk))).sum()
}

/// Whether a text ends as a sentence does.
pub fn is_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(['"', '\'', '”', '“', '’', '»', '«', ')', '）', '」', '』']);
    text.ends_with(['.', '!', '?', '。', '！', '？', '．', '।', '؟', '۔', '։', '።'])
        && !text.ends_with("...")
}

/// Whether a text ends as a teaser does.
pub fn is_cut_short(text: &str) -> bool {
    ["...", "…", "...]", "…]", "»", "→", ">"].iter().any(|end| text.ends_with(end))
}

/// Whether a text ends as one does that leads into a list or an example.
pub fn is_lead_in(text: &str) -> bool {
    text.ends_with([':', '：'])
}

pub fn has_price(text: &str) -> bool {
    text.contains(|character| matches!(character, '$' | '£' | '¥' | '￥' | '\u{20A0}'..='\u{20BF}'))
}
