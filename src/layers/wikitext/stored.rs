//! A parsed page as it is held in memory.

use std::ops::Range;

use super::kind::Kind;
use super::tags::Tag;
use super::templates::Templates;

/// A node as it is stored. Records are in source order, outer before inner.
///
/// Text has no records: it is whatever the children leave uncovered of `inner`.
#[derive(Clone)]
pub struct Record {
    pub kind: Kind,
    pub tag: Option<Tag>,
    pub span: Range<usize>,
    pub inner: Range<usize>,
    /// The index of the first record that is not inside this one.
    pub after: usize,
}

#[derive(Clone)]
pub struct Stored<'a> {
    pub source: &'a str,
    pub records: Vec<Record>,
    pub templates: Templates,
}
