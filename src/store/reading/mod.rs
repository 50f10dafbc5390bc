//! The few rules by which HTML is read, on which the scanner, the parser, edits and writers must
//! agree. The numbers in this module are sections of the HTML standard.

pub(crate) mod code;
mod code_end;
pub(crate) mod code_search;
pub(crate) mod integration;
pub(crate) mod raw_text;
pub(crate) mod tags;

/// §2.3.4.1: an integer, whatever follows its digits.
pub(crate) fn integer(text: &str) -> Option<i64> {
    let text = text.trim_ascii_start();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let digits = &digits[..digits.bytes().take_while(u8::is_ascii_digit).count()];
    let size = (!digits.is_empty()).then(|| digits.parse().unwrap_or(i64::MAX))?;
    Some(if text.starts_with('-') { -size } else { size })
}

/// How a comment ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CommentEnd {
    /// `-->`
    Proper,
    /// `<!-->` or `<!--->`
    Abrupt,
    /// `--!>`
    WithBang,
}

/// §13.2.5.43 to §13.2.5.52: if a `>` ends a comment after all this that follows its `<!--`, the
/// length of the comment's text and the way that it ends.
#[inline]
pub(crate) fn comment_end(before: &[u8]) -> Option<(usize, CommentEnd)> {
    match before {
        [] | [b'-'] => Some((0, CommentEnd::Abrupt)),
        [text @ .., b'-', b'-'] => Some((text.len(), CommentEnd::Proper)),
        [text @ .., b'-', b'-', b'!'] => Some((text.len(), CommentEnd::WithBang)),
        _ => None,
    }
}

/// Whether a comment with this text would end where it should.
pub(crate) fn comment_is_safe(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'>', bytes).all(|at| comment_end(&bytes[..at]).is_none())
}
