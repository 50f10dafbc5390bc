//! Decodes a stream, a piece at a time, onto the end of a window of text.

use std::io::{self, Read};

use encoding_rs::DecoderResult;

use super::guess::{self, Known};
use super::{Encoding, EncodingSource, Options, Repairs, SNIFF_LENGTH};
use crate::base::error::{Error, Result};
use crate::dtd::Syntax;
use crate::dtd::table::Table;

/// The token that each read cuts short is scanned twice, so reads are long.
const READ_LENGTH: usize = 256 * 1024;

pub(crate) struct Decoder<R> {
    reader: R,
    bytes: Vec<u8>,
    /// How much of `bytes` is read and not yet decoded.
    pending: usize,
    decoder: encoding_rs::Decoder,
    pub encoding: Encoding,
    is_strict: bool,
    /// Set while the encoding is a guess from ASCII alone, with the URL that will help a better one.
    undecided: Option<Option<String>>,
    /// Those that the caller has yet to take.
    pub repairs: Repairs,
    /// Why no more can be read. It waits until the text before it has been used.
    failure: Option<Error>,
    has_read_all: bool,
    is_finished: bool,
}

impl<R: Read> Decoder<R> {
    /// Settles the encoding on the stream's start, however the reads cut that.
    pub fn new(mut reader: R, table: &Table, options: Options<'_>) -> Result<Decoder<R>> {
        let mut bytes = Vec::with_capacity(SNIFF_LENGTH);
        let failure = reader.by_ref().take(SNIFF_LENGTH as u64).read_to_end(&mut bytes).err();
        let is_whole = bytes.len() < SNIFF_LENGTH && failure.is_none();
        let known = if is_whole { Known::Whole } else { Known::Start };
        let mut repairs = Repairs::default();
        let (encoding, mark_length) = Encoding::of(&bytes, known, table, options, &mut repairs)?;
        let is_guess = encoding.source == EncodingSource::Guess && table.syntax != Syntax::Xml;
        let undecided = (is_guess && !is_whole).then(|| options.url.map(str::to_owned));
        bytes.drain(..mark_length);
        let pending = bytes.len();
        bytes.resize(if is_whole { pending.max(1) } else { READ_LENGTH }, 0);
        Ok(Decoder {
            reader,
            bytes,
            pending,
            decoder: encoding.charset.new_decoder_without_bom_handling(),
            encoding,
            is_strict: table.syntax == Syntax::Xml && !options.recovers,
            undecided,
            repairs,
            failure: failure.map(Error::from),
            has_read_all: false,
            is_finished: false,
        })
    }

    /// Whether all of the stream has been decoded.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Adds at least `wanted` bytes to `text`, or all that there are before the end or a failure.
    pub fn fill(&mut self, text: &mut String, wanted: usize) -> Result<()> {
        let start = text.len();
        while text.len() - start < wanted && !self.is_finished {
            self.read();
            if self.pending == 0 && self.failure.is_some() {
                return if text.len() > start {
                    Ok(())
                } else {
                    self.failure.take().map_or(Ok(()), Err)
                };
            }
            self.guess_again();
            self.decode_pending(text);
        }
        Ok(())
    }

    /// Whether the stream has no more bytes. It may have to read to find out.
    pub fn is_spent(&mut self) -> bool {
        self.read();
        self.has_read_all
    }

    /// Reads until there are bytes to decode, or the stream has ended or failed.
    fn read(&mut self) {
        while self.pending == 0 && self.failure.is_none() && !self.has_read_all {
            match self.reader.read(&mut self.bytes) {
                Ok(length) => (self.pending, self.has_read_all) = (length, length == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(error.into()),
            }
        }
    }

    /// Guesses the encoding once the first byte beyond ASCII has come, from as many bytes after it as
    /// a whole document's guess takes. All that came before is the same in every candidate.
    fn guess_again(&mut self) {
        if self.undecided.is_none() || self.bytes[..self.pending].is_ascii() {
            return;
        }
        let (url, room) = (self.undecided.take().flatten(), self.bytes.len());
        self.bytes.truncate(self.pending);
        let wanted = encoding_rs::Encoding::ascii_valid_up_to(&self.bytes) + SNIFF_LENGTH;
        let missing = (wanted + 1).saturating_sub(self.pending) as u64;
        if self.failure.is_none() {
            let read = self.reader.by_ref().take(missing).read_to_end(&mut self.bytes);
            self.failure = read.err().map(Error::from);
        }
        let is_whole = self.bytes.len() <= wanted && self.failure.is_none();
        let known = if is_whole { Known::Whole } else { Known::Start };
        self.encoding.charset = guess::charset(&self.bytes, known, url.as_deref());
        self.decoder = self.encoding.charset.new_decoder_without_bom_handling();
        self.pending = self.bytes.len();
        self.bytes.resize(room.max(self.pending), 0);
    }

    /// Nothing pending means the end of the stream.
    fn decode_pending(&mut self, text: &mut String) {
        let mut bytes = &self.bytes[..std::mem::take(&mut self.pending)];
        let is_last = bytes.is_empty();
        loop {
            text.reserve(bytes.len() + 16);
            let (outcome, used) =
                self.decoder.decode_to_string_without_replacement(bytes, text, is_last);
            bytes = &bytes[used..];
            match outcome {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) if self.is_strict => {
                    self.failure = Some(self.encoding.malformed());
                    return;
                }
                DecoderResult::Malformed(..) => {
                    self.encoding.is_malformed = true;
                    self.repairs.replacements.push(text.len());
                    text.push(char::REPLACEMENT_CHARACTER);
                }
            }
        }
        self.is_finished = is_last;
    }
}
