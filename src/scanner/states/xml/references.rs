//! Resolves references to general entities, and charges them to the expansion budget.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::Xml;
use super::entities::Replacement;
use crate::base::diagnostic::{Code, declarations as codes};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::Limit;
use crate::declarations::{File, Loader, RequestKind};
use crate::dtd::Dtd;
use crate::dtd::entity::{Entity, EntityKind};
use crate::input::characters::{self, Reference};
use crate::input::xml_declaration::{self, Declaration};
use crate::scanner::Scanner;
use crate::store::Store;
use crate::store::token::Extent;

/// The bytes charged for a reference inside an entity, beside its text. An entity bomb spends its
/// time on following references, so this charge stops it several times sooner.
const NESTED_REFERENCE: usize = 32;

/// Where a reference stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Content,
    Value,
    /// In text outside the root element, which only a repair lets stand.
    Outside,
}

/// What a reference to an undeclared entity means in this document (XML §4.1).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Undeclared {
    /// It is a fatal error, because the DTD is wholly internal or the document is standalone.
    IllFormed,
    Invalid,
    /// It may be no error, because a part of the DTD was not read.
    Unread,
}

pub(crate) struct References {
    pub loader: Loader,
    pub is_standalone: bool,
    pub undeclared: Undeclared,
    /// The limit on the text of one token.
    room: (Limit, u64),
    /// The index in [`Entities`](super::Entities) of each entity that has been fetched.
    numbers: HashMap<Box<str>, usize>,
    /// Why each faulty external entity cannot be parsed, so that it is not read again.
    faulty: HashMap<Box<str>, String>,
}

impl References {
    pub fn new(loader: Loader, room: (Limit, u64)) -> References {
        References {
            loader,
            is_standalone: false,
            undeclared: Undeclared::IllFormed,
            room,
            numbers: HashMap::new(),
            faulty: HashMap::new(),
        }
    }

    /// Charges the expansion budget for text that an entity or a default adds.
    pub fn pay(&mut self, store: &Store, bytes: usize) -> Result<()> {
        self.loader.set_read(store.bytes_read());
        self.loader.charge(bytes)
    }
}

impl Scanner<Xml> {
    /// The reference at `at`, and its end. A predefined entity counts as its character.
    #[inline(always)]
    pub(super) fn reference<'a>(
        &mut self,
        input: &'a str,
        at: usize,
    ) -> Result<(Reference<'a>, usize)> {
        if let Some((character, length)) = characters::predefined(&input.as_bytes()[at..]) {
            return Ok((Reference::Character(character), at + length));
        }
        self.states.has_numbered_character |= input.as_bytes().get(at + 1) == Some(&b'#');
        match characters::reference(&input[at..]) {
            Ok((reference, length)) => Ok((reference, at + length)),
            Err(cause) => self.faulty_reference(input, at, cause.to_string()),
        }
    }

    /// Recovers from a bad reference: a number still gives its character, and any other `&` is
    /// text.
    #[cold]
    fn faulty_reference(
        &mut self,
        input: &str,
        at: usize,
        cause: String,
    ) -> Result<(Reference<'static>, usize)> {
        self.fault(at, cause)?;
        let (character, length) = characters::numbered(&input[at..])
            .map_or(('&', 1), |(it, length)| (it.unwrap_or(char::REPLACEMENT_CHARACTER), length));
        Ok((Reference::Character(character), at + length))
    }

    /// Opens the entity that the reference at `range` names, unless there is nothing to parse.
    #[inline(never)]
    pub(super) fn open_entity(
        &mut self,
        name: &str,
        range: Range<usize>,
        context: Context,
    ) -> Result<()> {
        if context == Context::Outside {
            self.keep_as_written(name);
            return Ok(());
        }
        let known = self.states.references.numbers.get(name).copied();
        let Some(entity) =
            known.map_or_else(|| self.fetch(name, &range, context), |it| Ok(Some(it)))?
        else {
            return Ok(());
        };
        let Replacement { text, address, .. } = self.states.entities.get(entity);
        if context == Context::Value && address.is_some() {
            return self.refuse(name, &range, external_in_value(name));
        } else if self.states.entities.is_open(entity) {
            return self.refuse(name, &range, format!("the entity `{name}` refers to itself"));
        }
        let depth = self.states.entities.depth();
        let surcharge = if depth == 0 { 0 } else { NESTED_REFERENCE };
        self.spend(text.len() + surcharge, depth + 1, &range)?;
        self.states.entities.open(entity, range);
        Ok(())
    }

    /// Fetches an entity on its first use. `None` means that there is nothing to open and parse.
    fn fetch(&mut self, name: &str, at: &Range<usize>, context: Context) -> Result<Option<usize>> {
        let dtd = self.store.names().dtd().clone();
        let Some(entity) = dtd.table().entities.get(name) else {
            return self.undeclared(name, at).map(|()| None);
        };
        if let Some(cause) = self.objection(name, entity, context) {
            return self.refuse(name, at, cause).map(|()| None);
        }
        let replacement = if let Some(fault) = self.states.references.faulty.get(name) {
            return self.refuse(name, at, fault.clone()).map(|()| None);
        } else if let Some(external) = &entity.external {
            let loader = &mut self.states.references.loader;
            loader.set_read(self.store.bytes_read());
            let answer = loader.open(RequestKind::General, name, external, dtd.table());
            let file = answer.map_err(|error| self.place(error, at));
            match file.map(|file| file.map(|file| self.external(name, file))) {
                Ok(Ok(Ok(replacement))) => replacement,
                Ok(Err(unread)) => {
                    return self
                        .record(codes::UNREAD_ENTITY, at, unread.to_string())
                        .map(|()| None);
                }
                Ok(Ok(Err(error))) | Err(error) => {
                    let is_fault = matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Encoding);
                    if !is_fault || !self.states.faults.are_repaired() {
                        return Err(error);
                    }
                    self.states.references.faulty.insert(name.into(), error.to_string());
                    return self.refuse(name, at, error.to_string()).map(|()| None);
                }
            }
        } else if entity.kind == EntityKind::Text {
            let text = Arc::new(entity.text.to_string());
            Replacement { name: name.into(), text, start: 0, address: None }
        } else {
            self.spend(entity.text.len(), 0, at)?;
            self.store.push_decoded(&entity.text);
            return Ok(None);
        };
        let number = self.states.entities.learn(replacement);
        self.states.references.numbers.insert(name.into(), number);
        Ok(Some(number))
    }

    /// Why a well-formed document cannot refer to this entity.
    fn objection(&self, name: &str, entity: &Entity, context: Context) -> Option<String> {
        Some(if entity.kind == EntityKind::Ndata {
            format!("the entity `{name}` is not text: name it in an attribute of type ENTITY")
        } else if entity.is_from_outside && self.states.references.is_standalone {
            format!("the document is `standalone`, but the entity `{name}` is declared outside it")
        } else if entity.external.is_some() && context == Context::Value {
            external_in_value(name)
        } else {
            return None;
        })
    }

    /// `extParsedEnt ::= TextDecl? content`
    fn external(&mut self, name: &str, File { location, text, .. }: File) -> Result<Replacement> {
        let address = self.store.add_entity(&location, Arc::clone(&text))?;
        let mut start = 0;
        if xml_declaration::is_at_start(&text) {
            let declaration = Declaration::of_entity(&text).map_err(|(at, cause)| {
                let at = address as usize + at;
                self.store.locate(Error::new(ErrorKind::Syntax, cause), Extent::new(at, at))
            });
            start = declaration?.length;
        }
        Ok(Replacement { name: name.into(), text, start, address: Some(address) })
    }

    /// Handles an undeclared entity. HTML's may stand in, as XHTML, JATS and DocBook share those.
    fn undeclared(&mut self, name: &str, at: &Range<usize>) -> Result<()> {
        let (html, undeclared) = (Dtd::html(), self.states.references.undeclared);
        let may_assume = undeclared == Undeclared::Unread || self.states.faults.are_repaired();
        let standard = html.table().entities.get(name).filter(|_| may_assume);
        let cause = format!("the entity `{name}` is not declared");
        match undeclared {
            Undeclared::IllFormed => self.fault(at.start, cause)?,
            Undeclared::Invalid => self.record(codes::UNDECLARED_ENTITY, at, cause)?,
            Undeclared::Unread if standard.is_some() => {}
            Undeclared::Unread => {
                self.record(codes::UNREAD_ENTITY, at, cause + " in what was read of the DTD")?;
            }
        }
        match standard {
            Some(entity) => self.store.push_decoded(&entity.text),
            None => self.keep_as_written(name),
        }
        Ok(())
    }

    /// Reports a reference that is not well formed here. Recovery keeps it as text.
    fn refuse(&mut self, name: &str, at: &Range<usize>, cause: String) -> Result<()> {
        self.fault(at.start, cause).map(|()| self.keep_as_written(name))
    }

    fn keep_as_written(&mut self, name: &str) {
        ["&", name, ";"].into_iter().for_each(|piece| self.store.push_decoded(piece));
    }

    /// Records that an entity's text is missing, even if no diagnostics were asked for.
    fn record(&mut self, code: Code, at: &Range<usize>, cause: String) -> Result<()> {
        self.store.record(code, self.states.entities.extent(at.clone()), Some(cause));
        self.store.check_limits().map_err(|error| self.place(error, at))
    }

    /// Charges an entity's text to the budget, and checks the limits on token size and depth.
    fn spend(&mut self, bytes: usize, depth: usize, at: &Range<usize>) -> Result<()> {
        let written = self.store.decoded_len() - self.states.first_decoded;
        let references = &mut self.states.references;
        let outcome = match references.room {
            (limit, most) if written as u64 > most => Err(Error::limit(limit, most)),
            _ => references.loader.check_depth(depth).and(references.pay(&self.store, bytes)),
        };
        outcome.map_err(|error| self.place(error, at))
    }

    /// Places an error at a reference, unless it is about another file.
    fn place(&self, error: Error, at: &Range<usize>) -> Error {
        match error.file() {
            Some(_) => error,
            None => self.store.locate(error, self.states.entities.extent(at.clone())),
        }
    }
}

fn external_in_value(name: &str) -> String {
    format!("an attribute's value cannot refer to the external entity `{name}`")
}
