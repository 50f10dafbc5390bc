//! Where writers put their text, and how they escape it.

use std::fmt;
use std::io::Write;

use crate::base::error::Result;

const PIECE: usize = 64 << 10;

/// Indentation stops growing here, which keeps the output of a deep tree linear.
pub(super) const DEEPEST_INDENT: usize = 40;

/// Text on its way to a stream, or to a string. Only [`Buffer::spill`] can fail.
pub(super) struct Buffer<'a> {
    bytes: Vec<u8>,
    stream: Option<&'a mut dyn Write>,
}

impl<'a> Buffer<'a> {
    pub fn over(stream: &'a mut dyn Write) -> Buffer<'a> {
        Buffer { bytes: Vec::new(), stream: Some(stream) }
    }

    pub fn collect(fill: impl FnOnce(&mut Buffer<'_>) -> Result<()>) -> Result<String> {
        let mut buffer = Buffer { bytes: Vec::new(), stream: None };
        fill(&mut buffer)?;
        Ok(String::from_utf8(buffer.bytes).expect("only strings are pushed"))
    }

    /// Hands the text to the stream if there is enough of it. Writers call it after each node.
    #[inline]
    pub fn spill(&mut self) -> Result<()> {
        if self.bytes.len() < PIECE { Ok(()) } else { self.drain() }
    }

    pub fn drain(&mut self) -> Result<()> {
        if let Some(stream) = &mut self.stream {
            stream.write_all(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub fn push_all<const N: usize>(&mut self, texts: [&str; N]) {
        for text in texts {
            self.push(text);
        }
    }

    pub fn push_spaces(&mut self, count: usize) {
        self.bytes.resize(self.bytes.len() + count, b' ');
    }

    /// Starts a line, indented for `depth`.
    pub fn new_line(&mut self, depth: usize) {
        self.push("\n");
        self.push_spaces(2 * depth.min(DEEPEST_INDENT));
    }

    /// Serves `write!`, which then has no result to ignore.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.bytes.write_fmt(arguments).expect("a vector takes all that is written");
    }

    /// Pushes text, but hands each character that starts with one of `suspects` to `escape`.
    #[inline]
    pub fn push_escaped(
        &mut self,
        mut text: &str,
        suspects: &ByteSet,
        escape: impl Fn(char, &mut Self),
    ) {
        while let Some(at) = suspects.find(text) {
            self.push(&text[..at]);
            let mut rest = text[at..].chars();
            rest.next().into_iter().for_each(|character| escape(character, self));
            text = rest.as_str();
        }
        self.push(text);
    }

    pub fn push_char(&mut self, character: char) {
        self.push(character.encode_utf8(&mut [0; 4]));
    }

    #[cfg(feature = "json")]
    pub fn push_json(&mut self, text: &str) {
        const ESCAPED: ByteSet = ByteSet::of(b"\"\\").and_controls();
        if ESCAPED.find(text).is_none() {
            return self.push_all(["\"", text, "\""]);
        }
        serde_json::to_writer(&mut self.bytes, text).expect("a vector takes all that is written");
    }
}

/// For a library that writes. What it has written must add up to UTF-8 whenever it flushes.
#[cfg(feature = "csv")]
impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(self.spill()?)
    }
}

/// A set of bytes, each of which can start a character.
pub(super) struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn of(members: &[u8]) -> ByteSet {
        let (mut set, mut place) = ([false; 256], 0);
        while place < members.len() {
            set[members[place] as usize] = true;
            place += 1;
        }
        ByteSet(set)
    }

    /// Adds the bytes that start a control character, or one that reorders or breaks a line.
    pub const fn and_controls(mut self) -> ByteSet {
        let mut byte = 0;
        while byte < 0x20 {
            self.0[byte] = true;
            byte += 1;
        }
        (self.0[0x7F], self.0[0xC2], self.0[0xE2]) = (true, true, true);
        self
    }

    #[inline]
    pub fn find(&self, text: &str) -> Option<usize> {
        let has = |&byte: &u8| self.0[usize::from(byte)];
        // One branch for eight bytes.
        let is_clean = |chunk: &&[u8; 8]| !chunk.iter().fold(false, |any, byte| any | has(byte));
        let clean = 8 * text.as_bytes().as_chunks().0.iter().take_while(is_clean).count();
        Some(clean + text.as_bytes()[clean..].iter().position(has)?)
    }
}
