//! Looks up identifiers in OASIS XML catalogs (version 1.1). `jobs::open::catalog` parses them.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::literal;
use super::resolver::{Request, RequestKind};

/// What an entry is matched against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    System,
    Public,
    Uri,
}

/// How an entry matches, and what its target is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// The pattern matches the whole identifier, and the target is the file.
    Map,
    /// The pattern matches the identifier's start, which the target replaces.
    Rewrite,
    /// The pattern matches the identifier's end, and the target is the file.
    Suffix,
    /// The pattern matches the identifier's start, and the target is a catalog to ask instead.
    Delegate,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub subject: Subject,
    pub action: Action,
    /// The text to match, in the form that [`normalized`] gives.
    pub pattern: String,
    pub target: PathBuf,
    /// Whether a public entry also applies where there is a system identifier.
    pub prefers_public: bool,
}

/// One catalog file.
#[derive(Clone, Debug, Default)]
pub(crate) struct XmlCatalog {
    pub entries: Vec<Entry>,
    pub next: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct XmlCatalogs {
    /// The catalogs that the user added, in that order.
    pub roots: Vec<PathBuf>,
    /// The roots and every catalog that they lead to, by canonical path.
    pub files: HashMap<PathBuf, XmlCatalog>,
}

/// The form in which identifiers are compared (6.2 and 6.3).
pub(crate) fn normalized(subject: Subject, id: &str) -> String {
    match subject {
        Subject::Public => literal::one_line(id),
        _ => percent_decode_str(id).decode_utf8_lossy().into_owned(),
    }
}

/// The public identifier that a URN of `publicid` stands for (6.4).
fn unwrapped(id: &str) -> Option<String> {
    let text = id.strip_prefix("urn:publicid:")?.replace('+', " ");
    Some(percent_decode_str(&text.replace(':', "//").replace(';', "::")).decode_utf8_lossy().into())
}

impl XmlCatalogs {
    /// Finds the file for a request. With `is_last_resort`, public entries apply even under
    /// `prefer="system"`. As in libxml2, entries for URIs come after all others.
    pub fn find(&self, request: &Request<'_>, is_last_resort: bool) -> Option<PathBuf> {
        let (public_id, system_id) = (request.public_id(), request.system_id());
        let public = public_id.map(|id| unwrapped(id).unwrap_or_else(|| id.to_owned()));
        let public = public.or_else(|| unwrapped(system_id?)).map(|id| (Subject::Public, id));
        let written = system_id.filter(|id| unwrapped(id).is_none());
        let [system, uri] = [Subject::System, Subject::Uri]
            .map(|subject| written.map(|id| (subject, normalized(subject, id))));
        let search = |ids: Vec<_>| self.search(ids, is_last_resort);
        (request.kind() != RequestKind::Declaration).then_some(())?;
        search(system.into_iter().chain(public).collect()).or_else(|| search(Vec::from_iter(uri)))
    }

    /// Resolves an external identifier by the steps of 7.1.2, trying `ids` in order.
    fn search(&self, mut ids: Vec<(Subject, String)>, is_last_resort: bool) -> Option<PathBuf> {
        let mut pending: Vec<&PathBuf> = self.roots.iter().rev().collect();
        let mut tried = HashSet::new();
        'catalogs: while let Some(path) = pending.pop() {
            let Some(catalog) = self.files.get(path).filter(|_| tried.insert((path, ids.len())))
            else {
                continue;
            };
            for (subject, id) in ids.clone() {
                let yields = subject == Subject::Public && ids.len() > 1 && !is_last_resort;
                let matches = |action| catalog.matches(subject, action, &id, yields);
                let mut files = [Action::Map, Action::Rewrite, Action::Suffix].into_iter();
                if let Some(entry) = files.find_map(|action| matches(action).pop()) {
                    return entry.file_for(&id);
                }
                let delegates = matches(Action::Delegate);
                if !delegates.is_empty() {
                    pending = delegates.into_iter().map(|entry| &entry.target).collect();
                    ids = vec![(subject, id)];
                    continue 'catalogs;
                }
            }
            pending.extend(catalog.next.iter().rev());
        }
        None
    }
}

impl XmlCatalog {
    /// Lists the matching entries with the best last: the longest, then the earliest in the file.
    fn matches(&self, subject: Subject, action: Action, id: &str, yields: bool) -> Vec<&Entry> {
        let fits = |entry: &&Entry| match action {
            _ if (entry.subject, entry.action) != (subject, action) => false,
            _ if yields && !entry.prefers_public => false,
            Action::Map => id == entry.pattern,
            Action::Suffix => id.ends_with(&entry.pattern),
            Action::Rewrite | Action::Delegate => id.starts_with(&entry.pattern),
        };
        let mut found: Vec<&Entry> = self.entries.iter().rev().filter(fits).collect();
        found.sort_by_key(|entry| entry.pattern.len());
        found
    }
}

impl Entry {
    /// The file that the entry gives for `id`. The document supplies the rest of a rewritten
    /// identifier, so that part must not climb out of the target with `..`.
    fn file_for(&self, id: &str) -> Option<PathBuf> {
        let mut file = self.target.clone();
        if self.action == Action::Rewrite {
            file.as_mut_os_string().push(&id[self.pattern.len()..]);
        }
        let climbs =
            |path: &Path| path.components().filter(|it| *it == Component::ParentDir).count();
        (climbs(&file) <= climbs(&self.target)).then_some(file)
    }
}
