//! The grammar of a start tag in each syntax, as offsets in its text.
//!
//! The scanner makes its tokens from these, and a tree asks for them again to learn where an
//! attribute was written, so the two cannot disagree.

pub(crate) mod html;
pub(crate) mod sgml;
pub(crate) mod xml;
