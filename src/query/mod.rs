//! The languages that find nodes in a tree.

#[cfg(feature = "select")]
pub(crate) mod css;
#[cfg(feature = "xpath")]
pub mod xpath;
