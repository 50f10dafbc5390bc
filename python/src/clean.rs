//! Makes untrusted HTML safe to show.

use pyo3::prelude::*;

#[pyclass(frozen, module = "pleach._native")]
pub struct Cleaner;
