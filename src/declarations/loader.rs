//! Fetches external entities, and keeps the account of what all entities add to a document.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use super::{Request, RequestKind, Resolver, Resource};
use crate::base::error::{Error, Result};
use crate::base::limits::{Limit, Limits};
use crate::dtd::Syntax;
use crate::dtd::entity::External;
use crate::dtd::table::Table;
use crate::input::{self, Charset};

/// The text of an external entity.
#[derive(Clone)]
pub(crate) struct File {
    pub location: Arc<str>,
    pub text: Arc<String>,
    pub is_trusted: bool,
}

pub(crate) struct Loader {
    resolver: Option<Arc<dyn Resolver>>,
    /// The document's own.
    pub location: Option<Arc<str>>,
    label: Option<Charset>,
    limits: Limits,
    most_depth: u64,
    /// The answer to each request so far, so that no file is read twice.
    answers: HashMap<(RequestKind, String), Result<File, String>>,
    /// A hash of each text read. One file under many names counts as read only once.
    texts: HashSet<u64>,
    read_of_document: u64,
    read_of_files: u64,
    pub(super) spent: u64,
    /// What may be spent without another look at the limit.
    allowance: u64,
}

impl Loader {
    pub fn new(
        resolver: Option<Arc<dyn Resolver>>,
        location: Option<Arc<str>>,
        label: Option<Charset>,
        limits: Limits,
    ) -> Loader {
        Loader {
            resolver,
            location,
            label,
            most_depth: limits.get(Limit::EntityDepth),
            limits,
            answers: HashMap::new(),
            texts: HashSet::new(),
            read_of_document: 0,
            read_of_files: 0,
            spent: 0,
            allowance: 0,
        }
    }

    /// Says how much of the document has been read, since the budget grows with that.
    pub fn set_read(&mut self, bytes: u64) {
        self.read_of_document = bytes;
    }

    /// Counts bytes that an entity or a default adds.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes as u64);
        if self.spent <= self.allowance { Ok(()) } else { self.renew_allowance() }
    }

    #[cold]
    fn renew_allowance(&mut self) -> Result<()> {
        let read = self.read_of_document + self.read_of_files;
        self.allowance = self.limits.after(Limit::Expansion, read);
        if self.spent > self.allowance {
            return Err(Error::limit(Limit::Expansion, self.allowance));
        }
        Ok(())
    }

    /// Fails if a DTD has more problems than may be kept, or they have used up the budget.
    pub(super) fn check_problems(&mut self, count: usize) -> Result<()> {
        let most = self.limits.get(Limit::Diagnostics);
        if count as u64 > most {
            Err(Error::limit(Limit::Diagnostics, most))
        } else {
            self.charge(0)
        }
    }

    /// Fails if so many entities may not be open at once.
    #[inline]
    pub fn check_depth(&self, open: usize) -> Result<()> {
        if open as u64 > self.most_depth {
            return Err(Error::limit(Limit::EntityDepth, self.most_depth));
        }
        Ok(())
    }

    /// An entity's text, charged to the budget, or the message that says why it was not read.
    pub fn open(
        &mut self,
        kind: RequestKind,
        name: &str,
        external: &External,
        table: &Table,
    ) -> Result<Result<File, String>> {
        let key = (kind, name.to_owned());
        let answer = match self.answers.get(&key) {
            Some(answer) => answer.clone(),
            None => {
                let answer = match self.resolve(Request { kind, name, external }) {
                    Ok(resource) => Ok(self.decode(resource, table)?),
                    Err(message) => Err(message),
                };
                self.answers.entry(key).or_insert(answer).clone()
            }
        };
        self.charge(answer.as_ref().map_or_else(String::len, |file| file.text.len()))?;
        Ok(answer)
    }

    /// A file that the user named.
    pub fn open_path(&mut self, path: &Path, table: &Table) -> Result<File> {
        let location = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|error| Error::from(error).in_file(&location))?;
        self.decode(Resource::new(location, bytes).trusted(), table)
    }

    pub fn locate(&self, kind: RequestKind, name: &str, external: &External) -> Option<String> {
        self.resolver.as_ref()?.locate(&Request { kind, name, external })
    }

    fn resolve(&self, request: Request<'_>) -> Result<Resource, String> {
        let cause = match self.resolver.as_ref().map(|resolver| resolver.resolve(&request)) {
            Some(Ok(resource)) => return Ok(resource),
            Some(Err(error)) => error.to_string(),
            None => "the parser has no resolver".into(),
        };
        let name = request.name;
        Err(match request.kind {
            RequestKind::Doctype => format!("the DTD of `{name}` was not read: {cause}"),
            RequestKind::Parameter => format!("the entity `%{name};` was not read: {cause}"),
            _ => format!("the entity `&{name};` was not read: {cause}"),
        })
    }

    fn decode(&mut self, resource: Resource, table: &Table) -> Result<File> {
        let Resource { location, bytes, is_trusted } = resource;
        let most = self.limits.get(Limit::Size);
        if bytes.len() as u64 > most {
            return Err(Error::limit(Limit::Size, most).in_file(location));
        }
        // Each XML entity declares its own encoding.
        let label = self.label.filter(|_| table.syntax == Syntax::Sgml);
        let options = input::Options { label, ..input::Options::default() };
        let decoded = input::decode(bytes.as_slice().into(), table, options);
        let text = decoded.map_err(|error| error.in_file(&location))?.text;
        if self.texts.insert(self.texts.hasher().hash_one(&bytes)) {
            self.read_of_files += text.len() as u64;
        }
        Ok(File { location: location.into(), text: Arc::new(text), is_trusted })
    }
}
