//! The data that a page declares.
