//! The native half of the Python package. `../pleach` has its functions, which check their options
//! and open files.

#![deny(unsafe_code)]

// Each module imports only from those above it.
mod error;

mod text;

mod queries;

mod parser;

mod origin;

mod history;

mod held;

mod tree;

mod node;

mod parsel;

mod input;

mod stream;

mod warc;

mod article;

mod data;

mod clean;

#[pyo3::pymodule(gil_used = false)]
mod _native {
    #[pymodule_export]
    use crate::article::Extractor;
    #[pymodule_export]
    use crate::clean::Cleaner;
    #[pymodule_export]
    use crate::input::{Input, choose, parse};
    #[pymodule_export]
    use crate::node::{Document, Node, Nodes};
    #[pymodule_export]
    use crate::parsel::Spot;
    #[pymodule_export]
    use crate::parser::{Parser, builtin_names};
    #[pymodule_export]
    use crate::queries::XPath;
    #[pymodule_export]
    use crate::stream::Matches;
    #[pymodule_export]
    use crate::tree::Tree;
    #[pymodule_export]
    use crate::warc::Responses;

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
