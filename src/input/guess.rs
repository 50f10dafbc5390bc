//! The likeliest encoding of bytes that declare none.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use super::{Charset, SNIFF_LENGTH};

/// `is_whole` says that no bytes follow.
pub(super) fn charset(bytes: &[u8], is_whole: bool, url: Option<&str>) -> Charset {
    // The detector is slow past the first byte outside ASCII, and this much settles it.
    let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SNIFF_LENGTH);
    let (bytes, is_whole) = (&bytes[..end], is_whole && end == bytes.len());
    if is_utf8(bytes, is_whole) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    let domain = url.and_then(top_level_domain);
    detector.guess(domain.as_deref().map(str::as_bytes), Utf8Detection::Allow)
}

/// Unless `is_whole`, the last character may be cut short.
pub(super) fn is_utf8(bytes: &[u8], is_whole: bool) -> bool {
    let error = simdutf8::compat::from_utf8(bytes).err();
    error.is_none_or(|error| !is_whole && error.error_len().is_none())
}

/// The last label of the host (RFC 3986, 3.2), as the detector needs it: in lower-case ASCII.
fn top_level_domain(url: &str) -> Option<String> {
    let authority = url.split_once("://")?.1.split(['/', '?', '#']).next()?;
    let host = authority.rsplit('@').next()?.split(':').next()?;
    let label = host.trim_end_matches('.').rsplit_once('.')?.1;
    label.is_ascii().then(|| label.to_ascii_lowercase())
}
