//! Gzip, bzip2 and zstd, whose files are a row of members that each decode on their own.

use std::io::{self, BufRead, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, Dictionary, FrameDecoder, StreamingDecoder};

/// The content of all the members. No read gives bytes of two.
pub(crate) struct Members<D> {
    pub decoder: D,
    /// How many have ended.
    pub count: u64,
    /// Whether other data may follow the last, as it does in some servers' responses.
    allows_junk: bool,
}

/// Reads one member, and then gives the end of input.
pub(crate) trait Member: Read {
    /// The bytes that a member may start with.
    const FIRST_BYTES: &[u8];

    fn input(&mut self) -> io::Result<&mut dyn BufRead>;

    fn start_next(&mut self);
}

impl<D> Members<D> {
    pub fn new(decoder: D, allows_junk: bool) -> Members<D> {
        Members { decoder, count: 0, allows_junk }
    }
}

impl<D: Member> Read for Members<D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.decoder.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            match past_padding(self.decoder.input()?)? {
                Some(first) if D::FIRST_BYTES.contains(&first) => self.decoder.start_next(),
                Some(_) if !self.allows_junk => return Err(damaged("other data follows it")),
                _ => return Ok(0),
            }
            self.count += 1;
        }
    }
}

/// The first byte after any zeros, with which tapes and block devices fill a file up.
fn past_padding(input: &mut dyn BufRead) -> io::Result<Option<u8>> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(bytes.first().copied()),
            zeros => input.consume(zeros),
        }
    }
}

fn damaged(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause.to_string())
}

/// RFC 1952. It is `None` only while one decoder hands the input to the next.
pub(crate) struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Gzip<R> {
    pub fn new(input: R) -> Gzip<R> {
        Gzip(Some(GzDecoder::new(input)))
    }

    pub fn source(&mut self) -> io::Result<&mut R> {
        Ok(self.decoder()?.get_mut())
    }

    fn decoder(&mut self) -> io::Result<&mut GzDecoder<R>> {
        self.0.as_mut().ok_or_else(|| io::ErrorKind::Other.into())
    }
}

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder()?.read(buffer)
    }
}

impl<R: BufRead> Member for Gzip<R> {
    const FIRST_BYTES: &[u8] = b"\x1F";

    fn input(&mut self) -> io::Result<&mut dyn BufRead> {
        Ok(self.source()?)
    }

    fn start_next(&mut self) {
        self.0 = self.0.take().map(|decoder| GzDecoder::new(decoder.into_inner()));
    }
}

/// The format calls a member a stream. It is `None` only while one decoder hands the input to the
/// next.
pub(crate) struct Bzip2<R>(Option<BzDecoder<R>>);

impl<R: BufRead> Bzip2<R> {
    pub fn new(input: R) -> Bzip2<R> {
        Bzip2(Some(BzDecoder::new(input)))
    }
}

impl<R: BufRead> Read for Bzip2<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.as_mut().ok_or(io::ErrorKind::Other)?.read(buffer)
    }
}

impl<R: BufRead> Member for Bzip2<R> {
    const FIRST_BYTES: &[u8] = b"B";

    fn input(&mut self) -> io::Result<&mut dyn BufRead> {
        Ok(self.0.as_mut().ok_or(io::ErrorKind::Other)?.get_mut())
    }

    fn start_next(&mut self) {
        self.0 = self.0.take().map(|decoder| BzDecoder::new(decoder.into_inner()));
    }
}

/// The skippable frame in which a `.warc.zst` file carries its dictionary, and the limit on that.
/// Both are from the IIPC's "Zstandard Compression for WARC Files", which asks readers for 8 MiB.
const DICTIONARY_FRAME: u32 = 0x184D_2A5D;
const DICTIONARY_SIZE: u64 = 32 << 20;

/// RFC 8878, which calls a member a frame.
pub(crate) struct Zstd<R> {
    input: R,
    frame: FrameDecoder,
    /// The id of the dictionary that the file carries. Its frames need not name it.
    dictionary: Option<u32>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Header,
    Blocks,
    Ended,
}

impl<R: BufRead> Zstd<R> {
    pub fn new(input: R) -> Zstd<R> {
        Zstd { input, frame: FrameDecoder::new(), dictionary: None, stage: Stage::Header }
    }

    fn read_header(&mut self) -> io::Result<Stage> {
        use FrameDecoderError::ReadFrameHeaderError as Header;
        match self.frame.init(&mut self.input) {
            Ok(()) => {
                self.dictionary.map(|id| self.frame.force_dict(id)).transpose().map_err(damaged)?;
                Ok(Stage::Blocks)
            }
            Err(Header(ReadFrameHeaderError::SkipFrame { magic_number, length })) => {
                let mut skipped = self.input.by_ref().take(length.into());
                if magic_number == DICTIONARY_FRAME
                    && self.dictionary.is_none()
                    && let Some(dictionary) = read_dictionary(&mut skipped)?
                {
                    self.dictionary = Some(dictionary.id);
                    self.frame.add_dict(dictionary).map_err(damaged)?;
                }
                io::copy(&mut skipped, &mut io::sink())?;
                let is_whole = skipped.limit() == 0;
                if is_whole { Ok(Stage::Ended) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
            }
            Err(error) => Err(self.failure(&error)),
        }
    }

    fn failure(&mut self, error: &FrameDecoderError) -> io::Error {
        use FrameDecoderError::{DictNotProvided, WindowSizeTooBig};
        match error {
            DictNotProvided { .. } | WindowSizeTooBig { .. } => io::Error::new(
                io::ErrorKind::Unsupported,
                "the zstd data needs a dictionary that is not in the file, or a window above 128 MiB; unpack it first",
            ),
            _ if matches!(self.input.fill_buf(), Ok([])) => io::ErrorKind::UnexpectedEof.into(),
            _ => damaged(error),
        }
    }
}

/// The dictionary in a skippable frame, which may be compressed itself. Other programs may use the
/// same sort of frame for something else.
fn read_dictionary(frame: impl Read) -> io::Result<Option<Dictionary>> {
    let (mut stored, mut unpacked) = (Vec::new(), Vec::new());
    frame.take(DICTIONARY_SIZE).read_to_end(&mut stored)?;
    if let Ok(decoder) = StreamingDecoder::new(&stored[..]) {
        decoder.take(DICTIONARY_SIZE).read_to_end(&mut unpacked).map_err(damaged)?;
    }
    Ok(Dictionary::decode_dict(if unpacked.is_empty() { &stored } else { &unpacked }).ok())
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stage == Stage::Header {
            self.stage = self.read_header()?;
        }
        while self.stage == Stage::Blocks {
            if self.frame.can_collect() > 0 {
                return self.frame.read(buffer);
            } else if self.frame.is_finished() {
                self.stage = Stage::Ended;
                let stated = self.frame.get_checksum_from_data();
                if stated.is_some() && stated != self.frame.get_calculated_checksum() {
                    return Err(damaged("its checksum does not match"));
                }
            } else {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                let decoded = self.frame.decode_blocks(&mut self.input, one_block);
                decoded.map_err(|error| self.failure(&error))?;
            }
        }
        Ok(0)
    }
}

impl<R: BufRead> Member for Zstd<R> {
    /// Those of a frame, and of the sixteen skippable ones.
    const FIRST_BYTES: &[u8] = b"(PQRSTUVWXYZ[\\]^_";

    fn input(&mut self) -> io::Result<&mut dyn BufRead> {
        Ok(&mut self.input)
    }

    fn start_next(&mut self) {
        self.stage = Stage::Header;
    }
}
