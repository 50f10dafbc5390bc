//! The WebAssembly half of the JavaScript package. Only `js/lib` calls it.
//!
//! A node crosses as its number, and anything with parts as JSON, which an engine reads faster than
//! it can be called once for each part. `js/lib` has checked the types of all that comes in.

#![forbid(unsafe_code)]
#![cfg_attr(clippy, deny(warnings))]

mod advice;

mod error;

mod options;
mod text;

mod tree;

mod article;
mod clean;
mod data;
mod edit;
mod node;
mod records;
mod search;
mod write;

use std::hash::RandomState;
use std::hint::black_box;

use wasm_bindgen::prelude::*;

/// Readies a new instance.
///
/// The standard library has no source of chance here, so its hash tables would have keys that a
/// hostile document could know. Each table takes the key after the last one's, so to skip an
/// unknown number of them hides it.
#[wasm_bindgen]
pub fn prepare(skipped_keys: u32) {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    for _ in 0..skipped_keys {
        black_box(RandomState::new());
    }
}
