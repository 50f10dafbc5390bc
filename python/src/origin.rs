//! Where a document came from, which is enough to parse it again.

use pleach::files::Setup;
use pyo3::prelude::*;

use crate::opener::Opener;

/// How a document is parsed.
pub struct Origin {
    pub opener: Py<Opener>,
    pub setup: Setup,
    pub url: Option<String>,
}

impl Origin {
    pub fn parser(&self) -> pleach::Parser {
        self.url.iter().fold(self.setup.parser().clone(), |parser, url| parser.url(url))
    }
}
