//! Input that is read in its order, while its later blocks are lent to other threads.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use super::format::BUFFER_SIZE;

const BLOCK_SIZE: usize = 512 << 10;

#[derive(Clone)]
pub(super) struct Block {
    /// Its place in the input.
    pub start: u64,
    pub bytes: Arc<Vec<u8>>,
}

impl Block {
    pub fn end(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }
}

pub(super) struct ReadAhead<R> {
    input: R,
    /// The place of the next byte that a read gives.
    pub position: u64,
    /// What has been read ahead. The first holds `position`.
    blocks: VecDeque<Block>,
    /// How the input ended, if the blocks reach that far. A failure waits for its turn.
    end: Option<io::Result<usize>>,
}

impl<R: Read> ReadAhead<R> {
    pub fn new(input: R) -> ReadAhead<R> {
        ReadAhead { input, position: 0, blocks: VecDeque::new(), end: None }
    }

    /// The first block that starts at `place` or later, unless the input ends before it.
    pub fn block_from(&mut self, place: u64) -> Option<Block> {
        while self.end.is_none() && self.blocks.back().is_none_or(|last| last.start < place) {
            let start = self.blocks.back().map_or(self.position, Block::end);
            let mut bytes = Vec::with_capacity(BLOCK_SIZE);
            let read = self.input.by_ref().take(BLOCK_SIZE as u64).read_to_end(&mut bytes);
            self.end = (!matches!(read, Ok(BLOCK_SIZE))).then(|| read.map(|_| 0));
            self.blocks.extend((!bytes.is_empty()).then(|| Block { start, bytes: bytes.into() }));
        }
        self.blocks.iter().find(|block| block.start >= place).cloned()
    }

    /// Passes over bytes that have been read ahead.
    pub fn skip(&mut self, length: u64) {
        self.position += length;
        while self.blocks.pop_front_if(|block| block.end() <= self.position).is_some() {}
    }
}

impl<R: Read> Read for ReadAhead<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // How much a decoder gives before it meets damage depends on where its input is cut. So
        // reads end at the same places, whether or not anything was read ahead.
        let room = BUFFER_SIZE - (self.position % BUFFER_SIZE as u64) as usize;
        let room = room.min(buffer.len());
        let length = match (self.blocks.front(), &self.end) {
            (Some(block), _) => (&block.bytes[(self.position - block.start) as usize..])
                .read(&mut buffer[..room])?,
            (None, None) => self.input.read(&mut buffer[..room])?,
            (None, Some(Ok(_))) => 0,
            (None, Some(Err(_))) => return self.end.take().unwrap_or(Ok(0)),
        };
        self.skip(length as u64);
        Ok(length)
    }
}
