//! Changes how a document is spelled, where that must leave its tree as it is.

use std::ops::Range;

use super::given::Given;
use super::original::Original;
use super::{Patch, compare, doubts, encode, in_order};

/// The document's bytes, with each text in the place of its range.
pub(crate) fn bytes<'t>(
    original: &Original<'_>,
    changes: impl Iterator<Item = (Range<usize>, &'t str)>,
) -> Vec<u8> {
    let patches = changes.map(|(range, text)| Patch::new(range, text));
    encode::patched(original, in_order(patches.collect())).bytes
}

/// Whether these bytes are read as the document is: in its encoding, as its tree, with all its code.
pub(crate) fn reads_alike(original: &Original<'_>, bytes: &[u8]) -> bool {
    let Ok(again) = original.reread(bytes) else { return false };
    let is_same_encoding = |own: crate::input::Encoding| {
        again.encoding().is_some_and(|other| other.name() == own.name())
    };
    original.document.encoding().is_none_or(is_same_encoding)
        && again.quirks_mode() == original.document.quirks_mode()
        && doubts::check_language(original).is_ok()
        && doubts::check_code(original, &[], &again).is_ok()
        && compare::trees(original, &Given::default(), &again, false, None).is_ok()
}
