//! The attributes in which an image offers other sources than its `src`.

use std::ops::Range;

/// Whether the value of an attribute such as `data-src` is a URL, and not a flag or an id.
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
