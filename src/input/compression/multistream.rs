//! Decodes concatenated bzip2 streams on all cores, in order and in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{mem, thread};

use memchr::memmem;

use super::format::{BZIP2_BLOCK, Compression};
use super::members::{Bzip2, Members};

/// The least input that is worth a thread of its own.
const MIN_BATCH: usize = 128 << 10;
/// With no new stream in this much input, the file is taken to be one stream.
const MAX_BATCH: usize = 8 << 20;
const CHUNK: usize = 256 << 10;
/// How far a thread may run ahead of the reader.
const CHUNKS_AHEAD: usize = 16;

/// A stream starts with `BZh`, a digit, and a block. Ten given bytes do not turn up by chance.
const HEADER_LEN: usize = "BZh9".len();

/// Bytes that were already read, put back in front of the rest.
type Whole<R> = io::Chain<Cursor<Vec<u8>>, R>;

/// Chunks of a batch's content. An empty one is the last.
type Decoded = Receiver<io::Result<Vec<u8>>>;

pub(super) struct ParallelBzip2<R> {
    input: Supply<R>,
    /// Input that is not yet in a batch. It begins with the start of a stream.
    unbatched: Vec<u8>,
    batches: VecDeque<Decoded>,
    max_batches: usize,
    chunk: Cursor<Vec<u8>>,
}

enum Supply<R> {
    Splitting(R),
    /// The rest, to be decoded on the reader's thread once the batches are done.
    Unsplittable(Box<Members<Bzip2<BufReader<Whole<R>>>>>),
    Ended(Option<io::Error>),
}

impl<R: Read> ParallelBzip2<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Supply::Splitting(input),
            unbatched: Vec::new(),
            batches: VecDeque::new(),
            max_batches: thread::available_parallelism().map_or(1, usize::from) + 1,
            chunk: Cursor::default(),
        }
    }

    fn start_batches(&mut self) -> io::Result<()> {
        while self.batches.len() < self.max_batches
            && let Some(batch) = self.next_batch()
        {
            let (sender, receiver) = sync_channel(CHUNKS_AHEAD);
            thread::Builder::new().spawn(move || decode(&batch, &sender))?;
            self.batches.push_back(receiver);
        }
        Ok(())
    }

    /// The next few whole streams.
    fn next_batch(&mut self) -> Option<Vec<u8>> {
        let Supply::Splitting(input) = &mut self.input else { return None };
        let mut from = MIN_BATCH;
        while self.unbatched.len() < MAX_BATCH {
            if let Some(start) = stream_start(&self.unbatched, from) {
                let rest = self.unbatched.split_off(start);
                return Some(mem::replace(&mut self.unbatched, rest));
            }
            from = from.max(self.unbatched.len().saturating_sub(HEADER_LEN + BZIP2_BLOCK.len()));
            let read = input.by_ref().take(MIN_BATCH as u64).read_to_end(&mut self.unbatched);
            if !matches!(read, Ok(1..)) {
                self.input = Supply::Ended(read.err());
                return Some(mem::take(&mut self.unbatched));
            }
        }
        if let Supply::Splitting(input) = mem::replace(&mut self.input, Supply::Ended(None)) {
            let rest = BufReader::new(Cursor::new(mem::take(&mut self.unbatched)).chain(input));
            self.input = Supply::Unsplittable(Box::new(Members::new(Bzip2::new(rest), false)));
        }
        None
    }

    /// A batch that a failed read cut short is not itself at fault.
    fn cause(&mut self, error: io::Error) -> io::Error {
        match &mut self.input {
            Supply::Ended(failure) if self.batches.len() == 1 => failure.take().unwrap_or(error),
            _ => error,
        }
    }
}

impl<R: Read> Read for ParallelBzip2<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.chunk.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            self.start_batches()?;
            let Some(batch) = self.batches.front() else {
                return match &mut self.input {
                    Supply::Unsplittable(decoder) => decoder.read(buffer),
                    Supply::Ended(failure) => failure.take().map_or(Ok(0), Err),
                    Supply::Splitting(_) => Ok(0),
                };
            };
            let chunk = batch.recv().map_err(|_| io::Error::other("bzip2 decoding has failed"))?;
            self.chunk = Cursor::new(chunk.map_err(|error| self.cause(error))?);
            if self.chunk.get_ref().is_empty() {
                self.batches.pop_front();
            }
        }
    }
}

/// Where the first stream at or after `from` starts.
fn stream_start(bytes: &[u8], from: usize) -> Option<usize> {
    let magics = memmem::find_iter(bytes.get(from + HEADER_LEN..)?, BZIP2_BLOCK);
    let mut starts = magics.map(|offset| from + offset);
    starts.find(|&start| Compression::of(&bytes[start..]) == Some(Compression::Bzip2))
}

/// Sends all that can be decoded, then an empty chunk or the error. Stops if the reader has gone.
fn decode(batch: &[u8], sender: &SyncSender<io::Result<Vec<u8>>>) -> Option<()> {
    let mut decoder = Members::new(Bzip2::new(batch), false);
    loop {
        let mut chunk = Vec::with_capacity(CHUNK);
        let read = decoder.by_ref().take(CHUNK as u64).read_to_end(&mut chunk);
        if !chunk.is_empty() {
            sender.send(Ok(chunk)).ok()?;
        }
        if !matches!(read, Ok(CHUNK)) {
            return sender.send(read.map(|_| Vec::new())).ok();
        }
    }
}
