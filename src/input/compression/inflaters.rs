//! Inflates the members of a gzip file side by side, in order and in bounded memory.
//!
//! Nothing says where a member starts, so other threads guess. Each takes a block of the input, and
//! inflates whatever looks like a member there. The reader alone knows where a member really starts,
//! which is where the last one ended, and takes a thread's result only for that very place. So a
//! false header costs some work and no more. Whatever no thread could finish, because it is damaged
//! or large, the reader inflates itself, as it would with no threads.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use flate2::bufread::GzDecoder;
use memchr::memmem;

use super::ahead::{Block, ReadAhead};
use super::format::BUFFER_SIZE;
use super::members::{Gzip, Member};

/// ID1, ID2, and the one compression method (RFC 1952, 2.3.1).
const HEADER: &[u8] = b"\x1F\x8B\x08";

/// The most that a thread inflates from one block. Pages fill about a third of it.
const MOST_CONTENT: usize = 8 << 20;

/// More threads would inflate faster than one reader can take their results.
const MOST_THREADS: usize = 32;

/// Says how many threads may inflate one file, even after its reader has been handed on.
#[derive(Clone, Default)]
pub(crate) struct Inflaters(Arc<AtomicUsize>);

impl Inflaters {
    /// With fewer than two, the reader does all the work.
    #[cfg(feature = "warc")]
    pub fn set(&self, threads: usize) {
        self.0.store(threads, Ordering::Relaxed);
    }

    fn count(&self) -> usize {
        Some(self.0.load(Ordering::Relaxed)).filter(|&it| it > 1).unwrap_or(0).min(MOST_THREADS)
    }
}

/// What a thread has made of one block.
#[derive(Default)]
struct Batch {
    /// The place in the input at which the block ends.
    end: u64,
    /// Where each sound member is in the input, and where its content is in `content`.
    members: Vec<(Range<u64>, Range<usize>)>,
    content: Vec<u8>,
}

pub(super) struct ParallelGzip<R> {
    pub inflaters: Inflaters,
    decoder: Gzip<BufReader<ReadAhead<R>>>,
    batch: Batch,
    /// What is still to be read of `batch.content`. It is `None` while `decoder` has the member.
    rest: Option<Range<usize>>,
    /// The threads that have the next blocks, each with the place at which its block ends.
    running: VecDeque<(u64, JoinHandle<Batch>)>,
    /// The memory of an earlier batch.
    spare: Vec<u8>,
}

impl<R: Read> ParallelGzip<R> {
    pub fn new(input: R) -> ParallelGzip<R> {
        ParallelGzip {
            inflaters: Inflaters::default(),
            decoder: Gzip::new(BufReader::with_capacity(BUFFER_SIZE, ReadAhead::new(input))),
            batch: Batch::default(),
            rest: None,
            running: VecDeque::new(),
            spare: Vec::new(),
        }
    }

    /// Passes over the member that starts here, if a thread has its content.
    fn take_inflated(&mut self) -> Option<Range<usize>> {
        let input = self.decoder.source().ok()?;
        let here = input.get_ref().position - input.buffer().len() as u64;
        if here >= self.batch.end {
            self.next_batch(here)?;
        }
        let members = &self.batch.members;
        let place = members.binary_search_by_key(&here, |(packed, _)| packed.start).ok()?;
        let ((packed, content), input) = (&members[place], self.decoder.source().ok()?);
        let buffered = (packed.end - here).min(input.buffer().len() as u64);
        input.consume(buffered as usize);
        input.get_mut().skip(packed.end - here - buffered);
        Some(content.clone())
    }

    /// Waits for the first batch that reaches past `here`, and keeps the threads supplied.
    fn next_batch(&mut self, here: u64) -> Option<()> {
        self.spare = std::mem::take(&mut self.batch).content;
        while let Some((_, passed)) = self.running.pop_front_if(|(end, _)| *end <= here) {
            drop(passed.join());
        }
        while self.running.len() <= self.inflaters.count() && self.start_thread().is_some() {}
        self.batch = self.running.pop_front()?.1.join().ok()?;
        Some(())
    }

    /// `None` if there is to be none, if the input has ended, or if the system refuses a thread.
    fn start_thread(&mut self) -> Option<()> {
        let input = self.decoder.source().ok().filter(|_| self.inflaters.count() > 0)?.get_mut();
        let block = input.block_from(self.running.back().map_or(0, |(end, _)| *end))?;
        let (end, memory) = (block.end(), std::mem::take(&mut self.spare));
        let next = input.block_from(end);
        let thread = thread::Builder::new().name("inflater".into());
        let thread = thread.spawn(move || inflate(&block, next.as_ref(), memory)).ok()?;
        self.running.push_back((end, thread));
        Some(())
    }
}

impl<R: Read> Read for ParallelGzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(rest) = &mut self.rest else { return self.decoder.read(buffer) };
        let length = (&self.batch.content[rest.clone()]).read(buffer)?;
        rest.start += length;
        Ok(length)
    }
}

impl<R: Read> Member for ParallelGzip<R> {
    const FIRST_BYTES: &[u8] = Gzip::<&[u8]>::FIRST_BYTES;

    fn input(&mut self) -> io::Result<&mut dyn BufRead> {
        self.decoder.input()
    }

    fn start_next(&mut self) {
        self.rest = self.take_inflated();
        if self.rest.is_none() {
            self.decoder.start_next();
        }
    }
}

/// The members that seem to start in `block`, and that end there or in `next`. Each search goes on
/// from where the last attempt stopped, so no byte is inflated twice.
fn inflate(block: &Block, next: Option<&Block>, mut content: Vec<u8>) -> Batch {
    if content.is_empty() {
        content = vec![0; MOST_CONTENT];
    }
    let (own, more) = (&block.bytes[..], next.map_or(&[][..], |next| &next.bytes));
    let (mut members, mut at, mut filled) = (Vec::new(), 0, 0);
    while filled < content.len()
        && let Some(start) = own.get(at..).and_then(|rest| memmem::find(rest, HEADER))
    {
        let (start, before) = (at + start, filled);
        let mut decoder = GzDecoder::new(own[start..].chain(more));
        let is_sound = loop {
            match decoder.read(&mut content[filled..]) {
                Ok(length @ 1..) => filled += length,
                result => break result.is_ok() && filled < content.len(),
            }
        };
        let (own_left, more_left) = decoder.get_ref().get_ref();
        at = (own.len() + more.len() - own_left.len() - more_left.len()).max(start + 1);
        if is_sound {
            members.push((block.start + start as u64..block.start + at as u64, before..filled));
        }
    }
    Batch { end: block.end(), members, content }
}
