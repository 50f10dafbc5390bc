//! SGML's tokens.

pub(crate) mod notes;
