//! One `[[files]]` section, and how sections and a user's own options rank.

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use crate::base::diagnostic::{Code, Severity};
use crate::dtd::Syntax;
use crate::jobs::open::options::Options;
use crate::jobs::open::pattern::Patterns;
use crate::jobs::open::tables::TableSource;

/// Each table is its place among those of the project.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub patterns: Patterns,
    pub syntax: Option<Syntax>,
    pub dtd: Option<usize>,
    pub extensions: IndexSet<usize>,
    pub encoding: Option<String>,
    pub fragment: Option<bool>,
    pub context: Option<String>,
    pub scripting: Option<bool>,
    pub recover: Option<bool>,
    pub namespaces: Option<bool>,
    pub allowed_folders: IndexSet<PathBuf>,
    /// `None` is for a code that is ignored.
    pub severities: IndexMap<Code, Option<Severity>>,
}

impl Section {
    /// `path` counts from the project's folder. A pattern that matches a folder matches all in it.
    pub fn matches(&self, path: &Path) -> bool {
        let levels = || path.ancestors().filter(|level| !level.as_os_str().is_empty());
        (!self.patterns.want_any() || levels().any(|level| self.patterns.want(level)))
            && !levels().any(|level| self.patterns.exclude(level))
    }

    /// Lists add up, and of any other key the later value counts.
    pub fn join(mut self, later: &Section) -> Section {
        self.extensions.extend(&later.extensions);
        self.allowed_folders.extend(later.allowed_folders.iter().cloned());
        self.severities.extend(&later.severities);
        Section {
            syntax: later.syntax.or(self.syntax),
            dtd: later.dtd.or(self.dtd),
            encoding: later.encoding.clone().or(self.encoding),
            fragment: later.fragment.or(self.fragment),
            context: later.context.clone().or(self.context.filter(|_| later.fragment.is_none())),
            scripting: later.scripting.or(self.scripting),
            recover: later.recover.or(self.recover),
            namespaces: later.namespaces.or(self.namespaces),
            ..self
        }
    }

    /// Fills in what the user's own options leave open.
    pub fn beneath(self, mut own: Options, tables: &[TableSource], root: &Path) -> Options {
        let may_be_html = own.dtd.is_none()
            && own.declaration.is_none()
            && own.syntax.is_none_or(|syntax| syntax == Syntax::Html);
        if may_be_html && !own.is_fragment() {
            (own.fragment, own.context) = (self.fragment == Some(true), self.context);
        }
        let dtd = self.dtd.map(|place| &tables[place]);
        let keeps_table = own.dtd.is_none()
            && own.syntax.is_none_or(|asked| match self.syntax {
                Some(syntax) => syntax == asked,
                None => dtd.is_some_and(|dtd| dtd.suits(asked)),
            });
        own.from_project.is_overruled = !keeps_table;
        if keeps_table {
            (own.syntax, own.dtd) = (own.syntax.or(self.syntax), dtd.cloned());
            if dtd.is_some_and(TableSource::is_declarations) {
                // The DTD is read as a document's own would be, and finds its modules in the project.
                own.from_project.has_dtd = true;
                own.allowed_folders.push(root.into());
            }
        }
        own.from_project.extensions =
            self.extensions.iter().map(|&it| tables[it].clone()).collect();
        own.from_project.severities = self.severities.into_iter().collect();
        own.allowed_folders.extend(self.allowed_folders);
        own.encoding = own.encoding.or(self.encoding);
        own.recover = own.recover.or(self.recover);
        own.scripting |= self.scripting == Some(true);
        own.ignores_namespaces |= self.namespaces == Some(false);
        own
    }
}
