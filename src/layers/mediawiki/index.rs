//! The index of a multistream dump, and reading only the streams that it points to.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use bzip2::bufread::BzDecoder;

use super::Dump;
use crate::files::Decompressed;
use crate::{Error, ErrorKind};

/// A title has at most 255 bytes, each of which may be escaped.
const MAX_LINE: u64 = 4096;

/// A smaller dump, as plain XML: the parts of a multistream `.bz2` dump that hold `titles`.
///
/// The rest of the dump is not read. A part holds up to a hundred pages, so the pages come with
/// their neighbours. A title may be in any spelling that
/// [`SiteInfo::canonical_title`](super::SiteInfo::canonical_title) knows, and one that the index
/// lacks adds nothing. The index may be plain or compressed.
///
/// ```no_run
/// use std::fs::File;
/// use pleach::layers::mediawiki::{Dump, excerpt};
///
/// let (dump, index) = (File::open("multistream.xml.bz2")?, File::open("index.txt.bz2")?);
/// let mut dump = Dump::new(excerpt(dump, index, ["Tea"])?)?;
/// while let Some(page) = dump.next_page()? {
///     if page.title() == "Tea" {
///         println!("{:?}", dump.next_revision()?);
///     }
/// }
/// # Ok::<(), pleach::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Data`] if the index is malformed or does not fit the dump, and otherwise as
/// [`Dump::new`].
pub fn excerpt<R, I, T>(mut dump: R, index: I, titles: T) -> Result<impl Read + use<R, I, T>, Error>
where
    R: Read + Seek,
    I: Read,
    T: IntoIterator<Item: AsRef<str>>,
{
    let site = Dump::new(Excerpt::new(&mut dump, BTreeSet::new())?)?.site().clone();
    let spellings = |title: &str| [site.canonical_title(title), title.to_owned()];
    let titles = titles.into_iter().flat_map(|title| spellings(title.as_ref())).collect();
    Excerpt::new(dump, offsets(index, titles)?)
}

/// The offsets of the streams that hold `titles`, from lines of `offset:page id:title`.
fn offsets(index: impl Read, mut missing: HashSet<String>) -> Result<BTreeSet<u64>, Error> {
    let mut index = BufReader::with_capacity(1 << 16, Decompressed::new(index).map_err(in_index)?);
    let (mut offsets, mut bytes) = (BTreeSet::new(), Vec::new());
    for number in 1u64.. {
        bytes.clear();
        let read = index.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes);
        if missing.is_empty() || read.map_err(in_index)? == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim_ascii();
        if line.is_empty() {
            continue;
        }
        let (offset, title) = entry(line).ok_or_else(|| {
            let message = format!("line {number} of the index is not OFFSET:ID:TITLE");
            Error::new(ErrorKind::Data, message)
        })?;
        if missing.remove(title) || (title.contains('&') && missing.remove(&*unescaped(title))) {
            offsets.insert(offset);
        }
    }
    Ok(offsets)
}

fn in_index(error: impl Into<Error>) -> Error {
    let error = error.into();
    Error::new(error.kind(), format!("in the index: {}", error.message()))
}

fn entry(line: &str) -> Option<(u64, &str)> {
    let (offset, rest) = line.split_once(':')?;
    Some((offset.parse().ok()?, rest.split_once(':')?.1))
}

/// The index has titles as the XML spells them.
fn unescaped(title: &str) -> String {
    title.replace("&quot;", "\"").replace("&#039;", "'").replace("&amp;", "&")
}

const END_TAG: &[u8] = b"</mediawiki>";

/// The content of some of a dump's streams, with an end tag after them if they have none.
struct Excerpt<R> {
    offsets: BTreeSet<u64>,
    stream: Option<BzDecoder<BufReader<R>>>,
    /// The last bytes read, up to any white space at the end.
    tail: Vec<u8>,
    end_tag: &'static [u8],
}

impl<R: Read + Seek> Excerpt<R> {
    /// The first stream, which has the site information, and those at `offsets`.
    fn new(mut dump: R, mut offsets: BTreeSet<u64>) -> Result<Self, Error> {
        offsets.insert(0);
        for &offset in &offsets {
            let mut magic = Vec::new();
            dump.seek(SeekFrom::Start(offset))?;
            dump.by_ref().take(3).read_to_end(&mut magic)?;
            if magic != b"BZh" {
                let message = match offset {
                    0 => "an index needs the dump as it was published, in bzip2".to_owned(),
                    _ => {
                        format!("no stream starts at byte {offset}: is this the dump's own index?")
                    }
                };
                return Err(Error::new(ErrorKind::Data, message));
            }
        }
        offsets.remove(&0);
        dump.rewind()?;
        let stream = Some(BzDecoder::new(BufReader::new(dump)));
        Ok(Self { offsets, stream, tail: Vec::new(), end_tag: END_TAG })
    }

    fn remember(&mut self, bytes: &[u8]) {
        let bytes = bytes.trim_ascii_end();
        self.tail.extend(&bytes[bytes.len().saturating_sub(END_TAG.len())..]);
        self.tail.drain(..self.tail.len().saturating_sub(END_TAG.len()));
    }
}

impl<R: Read + Seek> Read for Excerpt<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.stream {
            let len = stream.read(buffer).map_err(|error| {
                io::Error::new(error.kind(), format!("the dump is truncated or damaged ({error})"))
            })?;
            if len > 0 || buffer.is_empty() {
                self.remember(&buffer[..len]);
                return Ok(len);
            }
            if let Some((stream, offset)) = self.stream.take().zip(self.offsets.pop_first()) {
                let mut dump = stream.into_inner();
                dump.seek(SeekFrom::Start(offset))?;
                self.stream = Some(BzDecoder::new(dump));
            }
        }
        if self.tail == END_TAG { Ok(0) } else { self.end_tag.read(buffer) }
    }
}
