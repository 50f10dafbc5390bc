//! Files to documents. One thread at a time is here, so it reads no more than it must.

use std::collections::hash_map::{Entry, HashMap};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::vec;

use flate2::read::MultiGzDecoder;
use pleach::{Error, ErrorKind, Limit, Parser};

use super::{Input, Inputs, paths};
use crate::Result;
use crate::options::{FileType, ParseOptions};

const GZIP_MAGIC: &[u8] = b"\x1F\x8B";

type Reader = Box<dyn Read + Send>;

/// The documents in the input's order.
pub struct Documents {
    paths: vec::IntoIter<Result<PathBuf>>,
    parsers: HashMap<FileType, Arc<Parser>>,
    are_many: bool,
    is_fragment: bool,
}

/// A document that any thread may read.
pub struct Unread {
    input: Input,
    reader: Reader,
    /// Zero where it is not known.
    size: u64,
}

impl Documents {
    /// Loads each table that the files need, so that a wrong one is reported once, and first.
    pub fn new(
        inputs: &Inputs,
        options: &ParseOptions,
        configure: fn(Parser) -> Parser,
    ) -> Result<Documents> {
        let paths = paths::list(inputs)?;
        let mut parsers = HashMap::new();
        for file_type in paths.iter().flatten().map(|path| FileType::of(path).unwrap_or_default()) {
            if let Entry::Vacant(entry) = parsers.entry(file_type) {
                entry.insert(Arc::new(configure(options.parser(&options.table.load(file_type)?)?)));
            }
        }
        let (are_many, is_fragment) = (inputs.are_many(), options.is_fragment());
        Ok(Documents { paths: paths.into_iter(), parsers, are_many, is_fragment })
    }

    fn open(&mut self, path: &Path) -> Result<Unread> {
        let (reader, size): (Reader, u64) = if paths::is_standard_input(path) {
            (Box::new(io::stdin()), 0)
        } else {
            let file = File::open(path)?;
            let size = file.metadata()?.len();
            (Box::new(file), size)
        };
        let (reader, size) = match starts_with(reader, GZIP_MAGIC)? {
            (true, reader) => (Box::new(MultiGzDecoder::new(reader)) as Reader, 0),
            (false, reader) => (reader, size),
        };
        let input = Input {
            file: paths::name(path),
            bytes: Vec::new(),
            parser: Arc::clone(&self.parsers[&FileType::of(path).unwrap_or_default()]),
            is_one_of_many: self.are_many,
            is_fragment: self.is_fragment,
        };
        Ok(Unread { input, reader, size })
    }
}

impl Iterator for Documents {
    type Item = Result<Unread>;

    fn next(&mut self) -> Option<Result<Unread>> {
        let path = self.paths.next()?;
        Some(path.and_then(|path| self.open(&path).map_err(|e| e.in_file(paths::name(&path)))))
    }
}

impl Unread {
    pub fn read(self) -> Result<Input> {
        let Unread { mut input, reader, size } = self;
        let bytes = read_at_most(input.parser.limit_on(Limit::Size), reader, size);
        input.bytes = bytes.map_err(|error| error.in_file(input.name()))?;
        Ok(input)
    }
}

fn read_at_most(most: u64, reader: Reader, size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= most {
        bytes.try_reserve_exact(size as usize).map_err(io::Error::from)?;
        reader.take(most + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > most {
        let message = format!("past the limit of {most} bytes");
        return Err(Error::new(ErrorKind::Limit(Limit::Size), message));
    }
    Ok(bytes)
}

/// Looks at the first bytes, and gives a reader that still has them.
fn starts_with(mut reader: Reader, magic: &[u8]) -> io::Result<(bool, Reader)> {
    let mut head = Vec::with_capacity(magic.len());
    reader.by_ref().take(magic.len() as u64).read_to_end(&mut head)?;
    Ok((head == magic, Box::new(Cursor::new(head).chain(reader))))
}
