//! The likeliest encoding of bytes that declare none.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use super::{Charset, SNIFF_LENGTH};

/// What is known of a document's first bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Known {
    /// More may follow, so the last character may be cut short.
    Start,
    Whole,
    WholeUtf8,
}

pub(super) fn charset(bytes: &[u8], known: Known, url: Option<&str>) -> Charset {
    if known == Known::WholeUtf8 {
        return UTF_8;
    }
    // The detector is slow past the first byte outside ASCII, and this much settles it.
    let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SNIFF_LENGTH);
    let (bytes, known) = (&bytes[..end], if end == bytes.len() { known } else { Known::Start });
    if is_utf8(bytes, known) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, known != Known::Start);
    let domain = url.and_then(top_level_domain);
    detector.guess(domain.as_deref().map(str::as_bytes), Utf8Detection::Allow)
}

pub(super) fn is_utf8(bytes: &[u8], known: Known) -> bool {
    known == Known::WholeUtf8
        || (simdutf8::compat::from_utf8(bytes).err())
            .is_none_or(|error| known == Known::Start && error.error_len().is_none())
}

/// The last label of the host (RFC 3986, 3.2), as the detector needs it: in lower-case ASCII.
fn top_level_domain(url: &str) -> Option<String> {
    let authority = url.split_once("://")?.1.split(['/', '?', '#']).next()?;
    let host = authority.rsplit('@').next()?.split(':').next()?;
    let label = host.trim_end_matches('.').rsplit_once('.')?.1;
    label.is_ascii().then(|| label.to_ascii_lowercase())
}
