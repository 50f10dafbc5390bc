//! The languages that find nodes in a tree.

#[cfg(feature = "select")]
pub(crate) mod css;
#[cfg(any(feature = "select", feature = "xpath"))]
pub(crate) mod naming;
#[cfg(any(feature = "select", feature = "xpath"))]
mod shelf;
#[cfg(feature = "xpath")]
pub mod xpath;
