//! The native half of the Python package. `../pleach` has its functions, which check their options
//! and open files.

#![deny(unsafe_code)]

// Each module imports only from those above it.
mod advice;

mod error;

mod fork;

mod text;

mod queries;

mod opener;

mod origin;

mod cursor;

mod held;

mod tree;

mod node;

mod parsel;

mod input;

mod stream;

mod parse;

mod pages;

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
    use crate::fork::{after_fork, before_fork};
    #[pymodule_export]
    use crate::input::OpenFile;
    #[pymodule_export]
    use crate::node::{Document, Node, Nodes};
    #[pymodule_export]
    use crate::opener::{Opener, find_rows, read_toml};
    #[pymodule_export]
    use crate::pages::{Responses, list_folder};
    #[pymodule_export]
    use crate::parse::{parse, parse_file};
    #[pymodule_export]
    use crate::parsel::Spot;
    #[pymodule_export]
    use crate::queries::XPath;
    #[pymodule_export]
    use crate::stream::Matches;
    #[pymodule_export]
    use crate::tree::Tree;

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
