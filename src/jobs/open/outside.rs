//! Which DTDs and entities a document may read.

use std::path::Path;
use std::sync::OnceLock;

use super::error::OpenError;
use super::options::Options;
use super::watch::Watch;
use crate::base::error::{Error, Result};
use crate::declarations::{FileResolver, Request, RequestKind, Resolver, Resource};
use crate::dtd::{Dtd, Syntax};
use crate::parser::Parser;

impl Options {
    /// A parser for the table, which reads the files that the options admit.
    pub(super) fn parser_with_files(&self, dtd: &Dtd) -> Result<Parser> {
        let (parser, syntax) = (Parser::new(dtd), dtd.syntax());
        if syntax == Syntax::Html {
            return Ok(parser);
        }
        let files = self.catalogs.iter().try_fold(FileResolver::new(), FileResolver::catalog)?;
        let files = self.allowed_folders.iter().try_fold(files, FileResolver::allow_dir)?;
        let lacks_system = !self.system_catalogs && !self.catalogs.is_empty();
        let files = match syntax {
            Syntax::Xml if self.system_catalogs || self.validates => files.system_xml_catalogs(),
            Syntax::Xml => files.listed_xml_catalogs(),
            _ if lacks_system => files,
            _ => files.system_catalogs()?,
        };
        let unused_system = (syntax == Syntax::Sgml && lacks_system).then(OnceLock::new);
        Ok(parser.resolver(AdmittedFiles {
            files,
            unused_system,
            advice: self.advice,
            watch: self.watch.clone(),
        }))
    }
}

struct AdmittedFiles {
    files: FileResolver,
    /// The system's catalogs, if the user's have replaced them. They are read only to explain a
    /// failure.
    unused_system: Option<OnceLock<FileResolver>>,
    advice: Option<fn(Error) -> Error>,
    watch: Watch,
}

impl Resolver for AdmittedFiles {
    fn resolve(&self, request: &Request<'_>) -> Result<Resource> {
        let found = self.files.resolve(request);
        found.inspect(|it| self.watch.note(Path::new(&it.location))).map_err(|error| {
            let load = || FileResolver::new().system_catalogs().unwrap_or_default();
            let error = match self.unused_system.as_ref().map(|system| system.get_or_init(load)) {
                Some(system) if system.resolve(request).is_ok() => {
                    OpenError::OnlyInSystemCatalog.into()
                }
                _ => error,
            };
            let is_entity = matches!(request.kind(), RequestKind::General | RequestKind::Parameter);
            self.advice
                .filter(|_| !is_entity)
                .into_iter()
                .fold(error, |error, advice| advice(error))
        })
    }

    fn locate(&self, request: &Request<'_>) -> Option<String> {
        self.files.locate(request)
    }
}
