//! Reads a whole file into memory, within a limit.

use std::io::{self, Read};

use super::error::OpenError;
use crate::base::error::Result;

/// Any source of bytes that a thread can own.
pub(super) type ByteSource = Box<dyn Read + Send>;

/// All of a file. `size` is what it is expected to hold, or zero.
pub(super) fn read_at_most(most: u64, reader: impl Read, size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= most {
        let reserved = bytes.try_reserve_exact(size as usize).map_err(io::Error::from);
        match reserved.and_then(|()| reader.take(most + 1).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                return Err(OpenError::FileOutgrowsMemory.into());
            }
            read => drop(read?),
        }
    }
    let is_too_large = size.max(bytes.len() as u64) > most;
    if is_too_large { Err(OpenError::FileTooLarge(most).into()) } else { Ok(bytes) }
}
