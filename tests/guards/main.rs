//! What must stay true of the project as a whole.

#[path = "../common/mod.rs"]
mod common;

mod imports;
mod released;
