//! Fetches external entities, and holds the bytes that all entities add to the expansion limit.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use super::{Request, RequestKind, Resolver, Resource, Unread, Unresolved};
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
    /// The location of the document itself.
    pub location: Option<Arc<str>>,
    label: Option<Charset>,
    limits: Limits,
    most_depth: u64,
    /// The answer to each request so far, so that no file is read twice.
    answers: HashMap<(RequestKind, String), Result<File, Unread>>,
    /// A hash of each text read. One file under many names counts as read only once.
    texts: HashSet<u64>,
    read_of_document: u64,
    read_of_files: u64,
    pub(super) spent: u64,
    /// The limit as last computed. It grows with the input, and is renewed when `spent` passes it.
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

    /// Charges the bytes that an entity or a default value adds to the expansion budget.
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

    /// Fails if `open` nested entities are more than the limit allows.
    #[inline]
    pub fn check_depth(&self, open: usize) -> Result<()> {
        if open as u64 > self.most_depth {
            return Err(Error::limit(Limit::EntityDepth, self.most_depth));
        }
        Ok(())
    }

    /// Reads an external entity and charges it to the budget. Only the outer error stops the parse.
    pub fn open(
        &mut self,
        kind: RequestKind,
        name: &str,
        external: &External,
        table: &Table,
    ) -> Result<Result<File, Unread>> {
        let key = (kind, name.to_owned());
        let answer = match self.answers.get(&key) {
            Some(answer) => answer.clone(),
            None => {
                let answer = match self.resolve(Request { kind, name, external }) {
                    Ok(resource) => Ok(self.decode(resource, table)?),
                    Err(unread) => Err(unread),
                };
                self.answers.entry(key).or_insert(answer).clone()
            }
        };
        self.charge(answer.as_ref().map_or_else(|it| it.to_string().len(), |it| it.text.len()))?;
        Ok(answer)
    }

    /// Reads a file that the user named, which is therefore trusted.
    pub fn open_path(&mut self, path: &Path, table: &Table) -> Result<File> {
        let location = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|error| Error::from(error).in_file(&location))?;
        self.decode(Resource::new(location, bytes).trusted(), table)
    }

    pub fn locate(&self, kind: RequestKind, name: &str, external: &External) -> Option<String> {
        self.resolver.as_ref()?.locate(&Request { kind, name, external })
    }

    fn resolve(&self, request: Request<'_>) -> Result<Resource, Unread> {
        let cause = match self.resolver.as_ref().map(|resolver| resolver.resolve(&request)) {
            Some(Ok(resource)) => return Ok(resource),
            Some(Err(error)) => error,
            None => Unresolved::NoResolver.into(),
        };
        let name = request.name.to_owned();
        Err(match request.kind {
            RequestKind::Doctype => Unread::Dtd(name, cause),
            RequestKind::Parameter => Unread::Parameter(name, cause),
            _ => Unread::General(name, cause),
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
