//! The attributes in which an image offers other sources than its `src`.

use std::ops::Range;

/// Attributes that hold a set of sources. A script moves those with `data-` into place when the
/// image comes into view.
pub(crate) const SET_ATTRIBUTES: [&str; 3] = ["data-srcset", "data-lazy-srcset", "srcset"];
/// Attributes that hold the real source while `src` has a placeholder.
pub(crate) const LAZY_ATTRIBUTES: [&str; 3] = ["data-src", "data-lazy-src", "data-original"];

/// Whether the value of one of the [`LAZY_ATTRIBUTES`] is a URL, and not a flag or an id.
pub(crate) fn is_url_like(value: &str) -> bool {
    value.contains(['/', '.'])
}

/// Where each URL of a `srcset` stands, with its descriptors (HTML 4.8.4.3.10).
pub(crate) fn candidates(set: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + set[at..].find(|each: char| !each.is_ascii_whitespace() && each != ',')?;
        let word = set[start..].split_ascii_whitespace().next()?;
        let url = word.trim_end_matches(',');
        let rest = if url.len() < word.len() { "" } else { &set[start + word.len()..] };
        let descriptors = rest.split(',').next().unwrap_or_default();
        at = start + word.len() + descriptors.len();
        Some((start..start + url.len(), descriptors))
    })
}
