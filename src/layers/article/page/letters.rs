//! What a text's characters tell, in any script.

use super::super::lanes::{self, Lanes, equal, within};

/// A Chinese, Japanese or Korean character says about as much as this many Latin letters.
const IDEOGRAPH: u8 = 3;

/// The characters of a text but for blanks, in Latin letters' worth.
pub fn length(text: &str) -> f32 {
    let worth = |lanes| {
        let starts = within(lanes, b'!', 0x7F) | within(lanes, 0xC0, 0xFF);
        // In UTF-8 these bytes start U+3000 to U+DFFF.
        let ideographs = within(lanes, 0xE3, 0xED);
        (starts & Lanes::splat(1)).max(ideographs & Lanes::splat(IDEOGRAPH))
    };
    lanes::sum(text, worth) as f32
}

/// How many of the digits from 0 to 9 a text has.
pub fn digits(text: &str) -> usize {
    lanes::sum(text, |lanes| within(lanes, b'0', b'9') & Lanes::splat(1))
}

/// Whether a text ends as a sentence does.
pub fn is_sentence(text: &str) -> bool {
    if text.as_bytes().last().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let is_closer =
        |last| matches!(last, '"' | '\'' | '”' | '“' | '’' | '»' | '«' | ')' | '）' | '」' | '』');
    let is_stop = |last| {
        matches!(last, '.' | '!' | '?' | '。' | '！' | '？' | '．' | '।' | '؟' | '۔' | '։' | '።')
    };
    let text = text.trim_end_matches(is_closer);
    text.ends_with(is_stop) && !text.ends_with("...")
}

/// Whether a text ends as a teaser does.
pub fn is_cut_short(text: &str) -> bool {
    match text.chars().next_back() {
        Some('…' | '»' | '→' | '>') => true,
        Some('.') => text.ends_with("..."),
        Some(']') => text.ends_with("...]") || text.ends_with("…]"),
        _ => false,
    }
}

/// Whether a text ends as one does that leads into a list or an example.
pub fn is_lead_in(text: &str) -> bool {
    text.ends_with([':', '：'])
}

pub fn has_price(text: &str) -> bool {
    let may_be_sign = |lanes| {
        (equal(lanes, b'$') | equal(lanes, 0xC2) | equal(lanes, 0xE2) | equal(lanes, 0xEF))
            .to_bitmask()
    };
    let rest = &text[lanes::find(text, may_be_sign)..];
    rest.contains(|character| matches!(character, '$' | '£' | '¥' | '￥' | '\u{20A0}'..='\u{20BF}'))
}
