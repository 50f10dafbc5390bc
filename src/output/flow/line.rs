//! The text of one paragraph, as it is put together.

#[derive(Default)]
pub(super) struct Line {
    pub text: String,
    /// Whether blanks have come since the last word.
    pub has_blank: bool,
}

impl Line {
    pub fn push_collapsed(&mut self, text: &str) {
        let is_blank = |byte: &u8| byte.is_ascii_whitespace();
        self.has_blank |= text.as_bytes().first().is_some_and(is_blank);
        for word in text.split_ascii_whitespace() {
            self.push_verbatim(word);
            self.has_blank = true;
        }
        self.has_blank = text.as_bytes().last().map_or(self.has_blank, is_blank);
    }

    #[inline]
    pub fn push_verbatim(&mut self, text: &str) {
        if std::mem::take(&mut self.has_blank)
            && !self.text.is_empty()
            && !self.text.ends_with('\n')
        {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    pub fn push_break(&mut self) {
        self.text.push('\n');
    }

    pub fn finish(&mut self, is_verbatim: bool) -> &str {
        // 0xC2 starts the controls above ASCII.
        let is_suspect =
            |byte: u8| (byte < 0x20 && byte != b'\n') | (byte == 0x7F) | (byte == 0xC2);
        if self.text.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
            self.text = self.text.chars().map(printable).collect();
        }
        match &self.text {
            text if text.trim_start().is_empty() => "",
            text if is_verbatim => text.strip_suffix('\n').unwrap_or(text),
            text => text.trim_matches('\n'),
        }
    }
}

/// Keeps a page's text from driving the terminal that shows it.
pub(crate) fn printable(character: char) -> char {
    match character {
        '\n' | '\t' => character,
        '\r' | '\x0C' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
