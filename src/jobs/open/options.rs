//! All that a user can say about how to read documents.

use std::path::PathBuf;

use super::tables::TableSource;
use super::watch::Watch;
use crate::base::diagnostic::{Code, Severity};
use crate::base::error::Error;
use crate::base::limits::{Limit, Limits};
use crate::dtd::Syntax;

/// How an [`Opener`](super::Opener) reads documents. Each option is one of the command's flags.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) syntax: Option<Syntax>,
    pub(super) dtd: Option<TableSource>,
    pub(super) extensions: Vec<TableSource>,
    pub(super) declaration: Option<PathBuf>,
    pub(super) encoding: Option<String>,
    pub(super) fragment: bool,
    pub(super) context: Option<String>,
    pub(super) scripting: bool,
    pub(super) recover: Option<bool>,
    pub(super) ignores_namespaces: bool,
    pub(super) limits: Limits,
    pub(super) catalogs: Vec<PathBuf>,
    pub(super) system_catalogs: bool,
    pub(super) allowed_folders: Vec<PathBuf>,
    pub(super) validates: bool,
    pub(super) statuses: Vec<u16>,
    pub(super) html_key: Option<String>,
    pub(super) url_key: Option<String>,
    pub(super) advice: Option<fn(Error) -> Error>,
    pub(super) from_project: FromProject,
    pub(crate) watch: Watch,
}

/// What the sections of a project add that no other option can say.
#[derive(Clone, Debug, Default)]
pub(super) struct FromProject {
    /// They go on top of the language that a file's ending chooses, and beneath the user's own.
    pub extensions: Vec<TableSource>,
    /// `None` is for a code that is ignored.
    pub severities: Vec<(Code, Option<Severity>)>,
    /// Whether the DTD is the project's choice, and so is not trusted as the user's would be.
    pub has_dtd: bool,
    /// Whether the user chose another syntax or table than the project did.
    pub is_overruled: bool,
}

impl Options {
    /// With these, each file's name and content decide how it is read.
    pub fn new() -> Options {
        Options::default()
    }

    /// Parses by these rules, whatever a file's name or content suggests.
    pub fn syntax(mut self, syntax: Syntax) -> Options {
        self.syntax = Some(syntax);
        self
    }

    /// Parses by this table.
    pub fn dtd(mut self, table: TableSource) -> Options {
        self.dtd = Some(table);
        self
    }

    /// Puts an extension on top of the table. One that names a template language takes the place
    /// of the language that a file's ending chooses.
    pub fn extend(mut self, extension: TableSource) -> Options {
        self.extensions.push(extension);
        self
    }

    /// Uses the SGML declaration in this file, in place of the document's or the catalog's.
    pub fn declaration(mut self, path: impl Into<PathBuf>) -> Options {
        self.declaration = Some(path.into());
        self
    }

    /// Reads bytes in this encoding, whatever a document or its server declares. Beside the labels
    /// of the web, it takes the names that programming languages use, such as `latin-1`.
    pub fn encoding(mut self, label: impl Into<String>) -> Options {
        self.encoding = Some(label.into());
        self
    }

    /// As [`Parser::fragment`](crate::Parser::fragment).
    pub fn fragment(mut self, is_fragment: bool) -> Options {
        self.fragment = is_fragment;
        self
    }

    /// As [`Parser::context`](crate::Parser::context).
    pub fn context(mut self, element: impl Into<String>) -> Options {
        self.context = Some(element.into());
        self
    }

    /// As [`Parser::scripting`](crate::Parser::scripting).
    pub fn scripting(mut self, enabled: bool) -> Options {
        self.scripting = enabled;
        self
    }

    /// Whether to repair XML that is not well formed. By default that is done unless the file's
    /// name or an option says outright that it is XML.
    pub fn recover(mut self, wanted: bool) -> Options {
        self.recover = Some(wanted);
        self
    }

    /// As [`Parser::namespaces`](crate::Parser::namespaces).
    pub fn namespaces(mut self, enabled: bool) -> Options {
        self.ignores_namespaces = !enabled;
        self
    }

    /// As [`Parser::limit`](crate::Parser::limit).
    pub fn limit(mut self, limit: Limit, most: u64) -> Options {
        self.limits.set(limit, most);
        self
    }

    /// Finds DTDs and entities through this SGML Open or XML catalog. For SGML it takes the place
    /// of the system's catalogs.
    pub fn catalog(mut self, path: impl Into<PathBuf>) -> Options {
        self.catalogs.push(path.into());
        self
    }

    /// Whether to use the system's catalogs after those that were named.
    pub fn system_catalogs(mut self, are_used: bool) -> Options {
        self.system_catalogs = are_used;
        self
    }

    /// Lets documents read DTDs and entities from this folder.
    pub fn allow_dir(mut self, path: impl Into<PathBuf>) -> Options {
        self.allowed_folders.push(path.into());
        self
    }

    /// Whether documents are to be validated. XML then finds its DTD in the system's catalogs.
    pub fn validate(mut self, wanted: bool) -> Options {
        self.validates = wanted;
        self
    }

    /// Keeps only the pages with this HTTP status, or with another that is also given. A document
    /// that has no status is always kept.
    pub fn status(mut self, status: u16) -> Options {
        self.statuses.push(status);
        self
    }

    /// The key that holds the page in each line of a JSON Lines file. It is `html` by default.
    pub fn html_key(mut self, key: impl Into<String>) -> Options {
        self.html_key = Some(key.into());
        self
    }

    /// The key that holds the page's URL in such a line. It is `url` by default.
    pub fn url_key(mut self, key: impl Into<String>) -> Options {
        self.url_key = Some(key.into());
        self
    }

    /// The table files that the options name.
    pub(crate) fn table_files(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.dtd.iter().chain(&self.extensions);
        files.filter(|it| !matches!(it, TableSource::Builtin(_))).map(|it| it.name().into())
    }

    /// Whether the user chose the syntax, by its name or through a table.
    pub(super) fn has_syntax(&self) -> bool {
        self.syntax.is_some() || self.dtd.is_some() || self.declaration.is_some()
    }

    pub(super) fn is_fragment(&self) -> bool {
        self.fragment || self.context.is_some()
    }
}

/// Has a front add its own advice to each reason why a DTD was not read, before that reason becomes
/// the message of a diagnostic. Its advice about an entity goes by the diagnostic's code.
pub fn with_advice(options: Options, advice: fn(Error) -> Error) -> Options {
    Options { advice: Some(advice), ..options }
}
