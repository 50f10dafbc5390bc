//! Opens files as people have them.

#[cfg(feature = "compression")]
pub use crate::input::compression::Decompressed;
