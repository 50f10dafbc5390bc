//! What a reference to a general entity may open, and what that may cost.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::Xml;
use super::entities::Replacement;
use crate::declarations::{File, Loader, RequestKind};
use crate::diagnostic::{Code, declarations as codes};
use crate::dtd::entity::{Entity, EntityKind};
use crate::error::{Error, Result};
use crate::input::xml_declaration::{self, Declaration};
use crate::limits::Limit;
use crate::scanner::Scanner;
use crate::store::Store;
use crate::store::token::Extent;

/// What a reference inside an entity costs beside its text, in bytes. A bomb's time goes on
/// following references, so this ends it several times sooner.
const NESTED_REFERENCE: usize = 32;

/// Where a reference stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Content,
    Value,
}

/// What it means that no declaration of an entity has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Undeclared {
    /// The document holds all of its DTD, or says that it needs no more.
    IllFormed,
    Invalid,
    /// A part of the DTD was skipped.
    Unread,
}

pub(crate) struct References {
    pub loader: Loader,
    pub is_standalone: bool,
    pub undeclared: Undeclared,
    /// The limit on the text of one token.
    room: (Limit, u64),
    /// By name: the number by which an entity is opened.
    numbers: HashMap<Box<str>, usize>,
}

impl References {
    pub fn new(loader: Loader, room: (Limit, u64)) -> References {
        References {
            loader,
            is_standalone: false,
            undeclared: Undeclared::IllFormed,
            room,
            numbers: HashMap::new(),
        }
    }

    /// Pays for text that the document does not spell out.
    pub fn pay(&mut self, store: &Store, bytes: usize) -> Result<()> {
        self.loader.set_read(store.bytes_read());
        self.loader.charge(bytes)
    }
}

impl Scanner<Xml> {
    /// Opens the entity that the reference at `range` names, unless there is nothing to parse.
    #[inline(never)]
    pub(super) fn open_entity(
        &mut self,
        name: &str,
        range: Range<usize>,
        context: Context,
    ) -> Result<()> {
        let known = self.states.references.numbers.get(name).copied();
        let Some(entity) =
            known.map_or_else(|| self.fetch(name, &range, context), |it| Ok(Some(it)))?
        else {
            return Ok(());
        };
        let Replacement { text, address, .. } = self.states.entities.get(entity);
        if context == Context::Value && address.is_some() {
            return Err(self.error(range.start, external_in_value(name)));
        } else if self.states.entities.is_open(entity) {
            return Err(self.error(range.start, format!("the entity `{name}` refers to itself")));
        }
        let depth = self.states.entities.depth();
        let surcharge = if depth == 0 { 0 } else { NESTED_REFERENCE };
        self.spend(text.len() + surcharge, depth + 1, &range)?;
        self.states.entities.open(entity, range);
        Ok(())
    }

    /// Looks up an entity that has not been opened before. `None` if the reference is dealt with.
    fn fetch(&mut self, name: &str, at: &Range<usize>, context: Context) -> Result<Option<usize>> {
        let dtd = self.store.names().dtd().clone();
        let Some(entity) = dtd.table().entities.get(name) else {
            return self.undeclared(name, at).map(|()| None);
        };
        if let Some(cause) = self.objection(name, entity, context) {
            return Err(self.error(at.start, cause));
        }
        let replacement = if let Some(external) = &entity.external {
            let loader = &mut self.states.references.loader;
            loader.set_read(self.store.bytes_read());
            let answer = loader.open(RequestKind::General, name, external, dtd.table());
            match answer.map_err(|error| self.place(error, at))? {
                Ok(file) => self.external(name, file)?,
                Err(cause) => {
                    return self.leave_out(codes::UNREAD_ENTITY, at, cause).map(|()| None);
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
                super::ill_formed(&self.store, Extent::new(at, at), cause)
            });
            start = declaration?.length;
        }
        Ok(Replacement { name: name.into(), text, start, address: Some(address) })
    }

    fn undeclared(&mut self, name: &str, at: &Range<usize>) -> Result<()> {
        let cause = format!("the entity `{name}` is not declared");
        match self.states.references.undeclared {
            Undeclared::IllFormed => Err(self.error(at.start, cause)),
            Undeclared::Invalid => self.leave_out(codes::UNDECLARED_ENTITY, at, cause),
            Undeclared::Unread => {
                let cure = "in what was read of the DTD: give the rest with --allow-dir, --catalog \
                            or --dtd";
                self.leave_out(codes::UNREAD_ENTITY, at, format!("{cause} {cure}"))
            }
        }
    }

    /// Text is lost, so this is recorded even if no diagnostics were asked for.
    fn leave_out(&mut self, code: Code, at: &Range<usize>, cause: String) -> Result<()> {
        self.store.record(code, self.states.entities.extent(at.clone()), Some(cause));
        self.store.check_limits().map_err(|error| self.place(error, at))
    }

    /// Pays for an entity's text, with `depth` entities then open.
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
