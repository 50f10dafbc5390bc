//! Undoes HTTP's transfer and content codings.
//!
//! Some crawlers store a decoded body under the headers that the server sent. So a body that does
//! not begin as its coding must is taken as it stands. `br` and `deflate` have no such beginning,
//! and there a body that is text and does not decode is.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};

use super::{BUFFER_SIZE, damage};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::Limit;
use crate::input::compression::format::Compression;
use crate::input::compression::members::{Gzip, Members, Zstd};

/// Each coding is a pass over the body, and real responses have two at most.
const MOST_CODINGS: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub max_size: u64,
    /// Whether a body that stops early is to be expected.
    pub may_be_cut: bool,
}

/// `codings` are in the order in which the server applied them.
pub(super) fn decode<'a, 'c>(
    stored: &'a [u8],
    codings: impl DoubleEndedIterator<Item = &'c str>,
    bounds: Bounds,
) -> Result<Cow<'a, [u8]>> {
    let mut body = Cow::Borrowed(stored);
    for (undone, coding) in codings.rev().enumerate() {
        if undone == MOST_CODINGS {
            return Err(damage(format!("the body has more than {MOST_CODINGS} codings")));
        }
        if let Some(decoded) = undo(&coding.trim_ascii().to_ascii_lowercase(), &body, bounds)? {
            body = Cow::Owned(decoded);
        }
    }
    Ok(body)
}

/// `None` if there is nothing to undo.
fn undo(coding: &str, body: &[u8], bounds: Bounds) -> Result<Option<Vec<u8>>> {
    let mut decoded = Vec::new();
    let mut inflate = |decoder: &mut dyn Read| match decoder
        .take(bounds.max_size.saturating_add(1))
        .read_to_end(&mut decoded)
    {
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(error),
        read => Ok(read.is_ok()),
    };
    let is_whole = match (coding, Compression::of(body)) {
        _ if body.is_empty() => return Ok(None),
        ("chunked", _) if chunk_size(body).is_some() => {
            decoded.try_reserve_exact(body.len()).map_err(io::Error::from)?;
            join_chunks(body, &mut decoded).is_some()
        }
        ("gzip" | "x-gzip", Some(Compression::Gzip)) => {
            inflate(&mut Members::new(Gzip::new(body), true))?
        }
        ("zstd", Some(Compression::Zstd)) => inflate(&mut Members::new(Zstd::new(body), true))?,
        ("deflate" | "br", _) if is_markup(body) => return Ok(None),
        ("deflate", _) if has_zlib_header(body) => inflate(&mut ZlibDecoder::new(body))?,
        ("deflate", _) => inflate(&mut DeflateDecoder::new(body))?,
        ("br", _) => inflate(&mut brotli_decompressor::Decompressor::new(body, BUFFER_SIZE))?,
        ("compress" | "x-compress" | "dcb" | "dcz", _) if !is_text(body) => {
            let message = format!("the body is compressed with {coding}, which is not supported");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        // A browser ignores what is no coding at all, such as `none` or `utf-8`.
        _ => return Ok(None),
    };
    if decoded.len() as u64 > bounds.max_size {
        Err(Error::limit(Limit::Size, bounds.max_size))
    } else if (!is_whole || decoded.is_empty()) && coding != "chunked" && is_text(body) {
        Ok(None)
    } else if is_whole || bounds.may_be_cut {
        Ok(Some(decoded))
    } else {
        Err(damage(format!("the body's {coding} coding is damaged or cut short")))
    }
}

/// Whether its start is free of the control characters that the MIME Sniffing Standard calls binary
/// data bytes (section 3), or has the byte order mark of UTF-16.
fn is_text(body: &[u8]) -> bool {
    let is_binary = |byte: &u8| matches!(byte, 0..=8 | 0x0B | 0x0E..=0x1A | 0x1C..=0x1F);
    encoding_rs::Encoding::for_bom(body).is_some() || !body.iter().take(1445).any(is_binary)
}

/// A decoder might make something of markup, so it is not tried.
fn is_markup(body: &[u8]) -> bool {
    body.trim_ascii_start().starts_with(b"<") && is_text(body)
}

/// Servers send `deflate` with this header, as they should, and without it.
fn has_zlib_header(body: &[u8]) -> bool {
    matches!(*body, [method, flags, ..] if method & 0x0F == 8 && u16::from_be_bytes([method, flags]) % 31 == 0)
}

/// `chunk = size [";" extension] CRLF data CRLF`, until a size of zero. `None` if it stops short.
fn join_chunks(mut rest: &[u8], joined: &mut Vec<u8>) -> Option<()> {
    loop {
        let (size, data) = chunk_size(rest)?;
        if size == 0 {
            return Some(());
        }
        joined.extend_from_slice(data.get(..size).unwrap_or(data));
        let after = data.get(size..)?;
        rest = after.strip_prefix(b"\r").unwrap_or(after).strip_prefix(b"\n")?;
    }
}

/// The size on the first line, and what follows that line.
fn chunk_size(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (line, rest) = bytes.split_at(memchr::memchr(b'\n', bytes)?);
    let digits = line.split(|&byte| byte == b';').next()?.trim_ascii();
    Some((usize::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?, &rest[1..]))
}
