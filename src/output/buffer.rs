//! Where writers put their text, and how they escape it.

use std::fmt::{self, Write as _};
use std::io::Write;

use crate::base::byte_set::ByteSet;
use crate::base::error::Result;

const PIECE: usize = 64 << 10;

/// Indentation stops growing here, which keeps the output of a deep tree linear.
pub(super) const DEEPEST_INDENT: usize = 40;

/// Text on its way to a stream, or to a string. Only [`Buffer::spill`] can fail.
pub(super) struct Buffer<'a> {
    text: String,
    stream: Option<&'a mut dyn Write>,
}

impl<'a> Buffer<'a> {
    pub fn over(stream: &'a mut dyn Write) -> Buffer<'a> {
        Buffer { text: String::new(), stream: Some(stream) }
    }

    pub fn collect(fill: impl FnOnce(&mut Buffer<'_>) -> Result<()>) -> Result<String> {
        let mut buffer = Buffer { text: String::new(), stream: None };
        fill(&mut buffer)?;
        Ok(buffer.text)
    }

    /// Makes room for so many bytes, if it can be had, which spares the copies of growing.
    pub fn expect(&mut self, length: usize) {
        _ = self.text.try_reserve(length);
    }

    /// Hands the text to the stream if there is enough of it. Writers call it after each node.
    #[inline]
    pub fn spill(&mut self) -> Result<()> {
        if self.text.len() < PIECE || self.stream.is_none() { Ok(()) } else { self.drain() }
    }

    pub fn drain(&mut self) -> Result<()> {
        if let Some(stream) = &mut self.stream {
            stream.write_all(self.text.as_bytes())?;
            self.text.clear();
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    #[inline(always)]
    pub fn push_all<const N: usize>(&mut self, texts: [&str; N]) {
        for text in texts {
            self.push(text);
        }
    }

    #[inline]
    pub fn push_char(&mut self, character: char) {
        self.text.push(character);
    }

    pub fn push_spaces(&mut self, count: usize) {
        self.text.extend(std::iter::repeat_n(' ', count));
    }

    /// Starts a line, indented for `depth`.
    pub fn new_line(&mut self, depth: usize) {
        self.push("\n");
        self.push_spaces(2 * depth.min(DEEPEST_INDENT));
    }

    /// Serves `write!`, which then has no result to ignore.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.text.write_fmt(arguments).expect("a string takes all that is written");
    }

    /// Pushes text, but hands each character that starts with one of `suspects` to `escape`.
    #[inline(always)]
    pub fn push_escaped(
        &mut self,
        mut text: &str,
        suspects: &ByteSet,
        escape: impl Fn(char, &mut Self),
    ) {
        while let Some((plain, character, rest)) = suspects.split(text) {
            self.push(plain);
            escape(character, self);
            text = rest;
        }
        self.push(text);
    }

    /// Pushes text as a string of JSON (RFC 8259, section 7).
    #[cfg(feature = "json")]
    pub fn push_json(&mut self, text: &str) {
        const ESCAPED: ByteSet = ByteSet::of(b"\"\\").and_ascii_controls();
        self.push("\"");
        self.push_escaped(text, &ESCAPED, |character, out| match character {
            '"' => out.push("\\\""),
            '\\' => out.push("\\\\"),
            '\n' => out.push("\\n"),
            '\t' => out.push("\\t"),
            '\r' => out.push("\\r"),
            '\u{8}' => out.push("\\b"),
            '\u{C}' => out.push("\\f"),
            _ => write!(out, "\\u{:04x}", u32::from(character)),
        });
        self.push("\"");
    }
}
