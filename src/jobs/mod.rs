//! What a user sets out to do. Each job keeps its own state, and reads its own section of a table.

#[cfg(feature = "cli")]
pub mod assist;
#[cfg(all(feature = "edit", feature = "article"))]
#[doc(hidden)]
pub mod binding;
pub(crate) mod change;
#[cfg(feature = "clean")]
pub mod clean;
#[cfg(feature = "data")]
pub mod data;
#[cfg(feature = "edit")]
pub mod edit;
#[cfg(feature = "edit")]
pub mod fix;
#[cfg(feature = "infer")]
pub mod infer;
pub mod open;
#[cfg(feature = "select")]
pub mod records;
#[cfg(feature = "suggest")]
pub mod suggest;
#[cfg(feature = "url")]
pub(crate) mod urls;
