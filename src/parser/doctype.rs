//! Brings a DTD into a parse, in the same way for XML and SGML.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::Parser;
use crate::base::diagnostic::{LineCounter, declarations as codes};
use crate::base::error::{Error, Result};
use crate::declarations::{
    self, Doctype, DocumentText, Excerpt, Failure, Loader, Mode, Resolver, Unusable,
};
use crate::dtd::{Dtd, Syntax};
use crate::store::Store;
use crate::store::token::{Extent, RawAttribute, RawToken, Slice, TokenKind};

impl Parser {
    /// Lets XML and SGML documents read external DTDs and entities through this resolver. Without
    /// one, no file is opened.
    pub fn resolver(mut self, resolver: impl Resolver) -> Parser {
        self.resolver = Some(Arc::new(resolver));
        self
    }

    /// Sets the document's path, against which its relative system identifiers are resolved.
    pub fn location(mut self, path: impl AsRef<Path>) -> Parser {
        self.location = Some(path.as_ref().to_string_lossy().into());
        self
    }

    /// Reads a DTD on top of this parser's table. The file is a bare DTD or holds a DOCTYPE
    /// declaration, and its modules come through the [resolver](Parser::resolver). A parser with
    /// the resulting table does not read the external DTD that a document names.
    ///
    /// # Errors
    ///
    /// If the file or a module cannot be read, or a declaration is not well formed.
    pub fn read_dtd(&self, path: impl AsRef<Path>) -> Result<Dtd, Error> {
        self.read_dtd_trusting(path.as_ref(), true)
    }

    /// A DTD that is not trusted may read only what a document may.
    pub(crate) fn read_dtd_trusting(&self, path: &Path, is_trusted: bool) -> Result<Dtd> {
        if self.dtd.syntax() == Syntax::Html {
            return Err(Unusable::DtdForHtml.into());
        }
        let mut loader = self.loader()?;
        let mut file = loader.open_path(path, self.dtd.table())?;
        file.is_trusted = is_trusted;
        let (table, doctype) =
            declarations::read_file(&mut loader, self.dtd.table(), file).map_err(in_its_file)?;
        let lost = [codes::BAD_DECLARATION, codes::UNREAD_DTD, codes::UNREAD_ENTITY];
        match doctype.problems.into_iter().find(|problem| lost.contains(&problem.code)) {
            None if table.syntax == Syntax::Sgml && !table.is_complete => {
                Err(Error::from(Unusable::NoElement).in_file(path.display().to_string()))
            }
            None => Ok(Dtd::from_table(table)),
            Some(problem) => {
                let error = Unusable::Incomplete(problem.message).into();
                Err(in_its_file(Failure { error, place: problem.place }))
            }
        }
    }

    /// Applies the SGML declaration in a file to this parser's table. It overrides any that a
    /// document or a catalog gives. Read it before a [DTD](Parser::read_dtd).
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or holds no declaration that is supported.
    pub fn read_declaration(&self, path: impl AsRef<Path>) -> Result<Dtd, Error> {
        if self.dtd.syntax() != Syntax::Sgml {
            return Err(Unusable::DeclarationFor(self.dtd.syntax()).into());
        }
        let file = self.loader()?.open_path(path.as_ref(), self.dtd.table())?;
        let read = declarations::concrete::read(&file.text);
        let concrete = read.map_err(|error| error.in_file(&*file.location))?;
        Ok(Dtd::from_table(self.dtd.table().with_concrete(concrete)))
    }

    pub(crate) fn loader(&self) -> Result<Loader> {
        let (resolver, location) = (self.resolver.clone(), self.location.clone());
        Ok(Loader::new(resolver, location, self.charset()?, self.limits.clone()))
    }
}

/// Reads the `<!DOCTYPE` at `at` in the store's source, makes the result the store's table, and
/// reports its problems. `None` asks for more of the document. No name may have an id yet.
pub(crate) fn read_doctype(
    store: &mut Store,
    loader: &mut Loader,
    at: usize,
    mode: Mode,
) -> Result<Option<(RawToken, Doctype)>> {
    loader.set_read(store.bytes_read());
    let input = DocumentText { text: store.input(), at, is_last: store.is_last() };
    let (table, doctype) =
        match declarations::read_doctype(loader, store.names().table(), input, mode) {
            Ok(Some(read)) => read,
            Ok(None) => return Ok(None),
            Err(Failure { error, place: Excerpt { file: None, range } }) => {
                return Err(store.locate(error, Extent::new(range.start, range.end)));
            }
            Err(failure) => return Err(in_its_file(failure)),
        };
    store.change_table(Dtd::from_table(table));
    report_problems(store, &doctype, at)?;

    let external = doctype.external.as_ref();
    let mut write = |text: Option<&String>| text.map_or(Slice::NONE, |text| store.write(text));
    let name = write(Some(&doctype.name));
    let public_id = write(external.and_then(|external| external.public_id.as_ref()));
    let system_id = write(external.and_then(|external| external.system_id.as_ref()));
    let subset = doctype.subset.clone().map_or(Slice::NONE, |it| Slice::new(it.start, it.end));
    let data = store.push_attributes([
        RawAttribute::new(name, subset),
        RawAttribute::new(public_id, system_id),
    ]);
    Ok(Some((RawToken::new(TokenKind::Doctype, data, Extent::new(at, doctype.end)), doctype)))
}

fn report_problems(store: &mut Store, doctype: &Doctype, start: usize) -> Result<()> {
    let mut addresses = HashMap::new();
    for problem in &doctype.problems {
        // What was not read is missing from the tree, which even a caller who asks for no
        // diagnostics must be able to learn.
        if !store.wants_diagnostics() && !problem.code.is_loss() {
            continue;
        }
        let Excerpt { file, range } = &problem.place;
        let address = match file {
            None => 0,
            Some(file) => match addresses.get(&file.location) {
                Some(&address) => address,
                None => {
                    let address =
                        store.add_entity(&file.location, Arc::clone(&file.text))? as usize;
                    *addresses.entry(&file.location).or_insert(address)
                }
            },
        };
        let is_whole = address == 0 && problem.code == codes::UNREAD_DTD;
        let first = if is_whole { start } else { address + range.start };
        store.record(
            problem.code,
            Extent::new(first, address + range.end),
            Some(problem.message.clone()),
        );
    }
    Ok(())
}

fn in_its_file(Failure { error, place }: Failure) -> Error {
    match place.file {
        Some(file) if error.file().is_none() => {
            let before = &file.text.as_bytes()[..place.range.start];
            error.in_file(&*file.location).at(LineCounter::default().after(before).position())
        }
        _ => error,
    }
}
