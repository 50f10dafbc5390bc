//! Builds document trees from a DTD table.

#![forbid(unsafe_code)]

pub mod layers;
