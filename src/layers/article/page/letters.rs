//! Counts of a text's characters that mean much the same in any script.

/// A Chinese, Japanese or Korean character says about as much as this many Latin letters.
const IDEOGRAPH: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Letters {
    /// Its characters but for blanks, in Latin letters' worth.
    pub length: u32,
    pub digits: u32,
    /// The marks that end a sentence or a clause.
    pub marks: u32,
    /// Currency signs.
    pub prices: u32,
}

impl Letters {
    pub fn of(text: &str) -> Letters {
        let mut letters = Letters::default();
        // Sums of bytes, which the compiler does sixteen at a time.
        for chunk in text.as_bytes().chunks(usize::from(u8::MAX)) {
            let count = |is_wanted: fn(u8) -> bool| {
                u32::from(
                    chunk.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(is_wanted(byte).into())),
                )
            };
            letters.length += count(|byte| (byte > b' ') & (byte & 0xC0 != 0x80));
            letters.digits += count(|byte| byte.is_ascii_digit());
            letters.marks +=
                count(|byte| (byte == b'.') | (byte == b',') | (byte == b'?') | (byte == b'!'));
            letters.prices += count(|byte| byte == b'$');
        }
        if !text.is_ascii() {
            text.chars()
                .filter(|character| !character.is_ascii())
                .for_each(|c| letters.add_other(c));
        }
        letters
    }

    fn add_other(&mut self, character: char) {
        match character {
            '。' | '、' | '，' | '！' | '？' | '．' | '।' | '،' | '؟' | '۔' | '։' | '።' => {
                self.marks += 1
            }
            '£' | '¥' | '￥' | '\u{20A0}'..='\u{20BF}' => self.prices += 1,
            '\u{3040}'..='\u{D7FF}' => self.length = self.length.saturating_add(IDEOGRAPH - 1),
            _ => {}
        }
    }

    pub fn add(&mut self, other: Letters) {
        self.length = self.length.saturating_add(other.length);
        self.digits += other.digits;
        self.marks += other.marks;
        self.prices += other.prices;
    }

    /// Whether a text ends as a sentence does.
    pub fn is_sentence(text: &str) -> bool {
        let text =
            text.trim_end_matches(['"', '\'', '”', '“', '’', '»', '«', ')', '）', '」', '』']);
        text.ends_with(['.', '!', '?', '。', '！', '？', '．', '।', '؟', '۔', '։', '።'])
            && !text.ends_with("...")
    }
}
