//! The state objects, by syntax.

pub(crate) mod html;
pub(crate) mod sgml;
pub(crate) mod xml;
