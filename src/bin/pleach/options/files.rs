//! Which DTDs and entities a document may read.

use std::path::PathBuf;
use std::sync::OnceLock;

use clap::ValueHint;
use pleach::{Error, FileResolver, Parser, Request, Resolver, Resource, Syntax};

use crate::Result;

#[derive(Clone, clap::Args)]
pub struct FileOptions {
    /// Find DTDs and entities through this SGML Open or XML catalog (repeatable); XML also uses those
    /// of XML_CATALOG_FILES [default for SGML: those of SGML_CATALOG_FILES, else the system's]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    catalog: Vec<PathBuf>,

    /// Use the system's catalogs too, after any --catalog; `check` does so for XML unasked
    #[arg(long)]
    system_catalog: bool,

    /// Let documents read DTDs and entities from this directory (repeatable)
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    allow_dir: Vec<PathBuf>,

    /// Whether documents are to be validated, which is of little use without their DTDs.
    #[arg(skip)]
    pub validates: bool,
}

impl FileOptions {
    /// Lets the parser read the files that the options admit.
    pub fn apply(&self, parser: Parser, syntax: Syntax) -> Result<Parser> {
        if syntax == Syntax::Html {
            return Ok(parser);
        }
        let files = self.catalog.iter().try_fold(FileResolver::new(), FileResolver::catalog)?;
        let files = self.allow_dir.iter().try_fold(files, FileResolver::allow_dir)?;
        Ok(match syntax {
            Syntax::Xml if self.system_catalog || self.validates => {
                parser.resolver(files.system_xml_catalogs())
            }
            Syntax::Xml => parser.resolver(files.listed_xml_catalogs()),
            _ if self.system_catalog || self.catalog.is_empty() => {
                parser.resolver(files.system_catalogs()?)
            }
            _ => parser.resolver(WithoutSystem { files, system: OnceLock::new() }),
        })
    }
}

/// Says so if the catalogs that `--catalog` replaced have what is missing.
struct WithoutSystem {
    files: FileResolver,
    system: OnceLock<FileResolver>,
}

impl Resolver for WithoutSystem {
    fn resolve(&self, request: &Request<'_>) -> Result<Resource> {
        self.files.resolve(request).map_err(|error| {
            let system = || FileResolver::new().system_catalogs().unwrap_or_default();
            if self.system.get_or_init(system).resolve(request).is_err() {
                return error;
            }
            let cause =
                "--catalog replaces the system's catalogs, which have it: add --system-catalog";
            Error::new(error.kind(), cause)
        })
    }

    fn locate(&self, request: &Request<'_>) -> Option<String> {
        self.files.locate(request)
    }
}
