//! The document type declaration, and what XML has a processor pass on from it.

use std::fmt;

use super::validity::Validity;
use super::{IllFormed, Stage, XmlRules};
use crate::base::error::{ErrorKind, Result};
use crate::declarations;
use crate::dtd::entity::External;
use crate::input::characters::leading_name;
use crate::parser::doctype::read_doctype;
use crate::scanner::states::xml::Undeclared;
use crate::store::Store;
use crate::store::sink::Sink;
use crate::store::token::{AttributeRange, Extent, RawAttribute, RawToken};
use crate::store::view::{Doctype, Instruction};

/// How many attribute slots a DOCTYPE token uses for its name, subset and identifiers.
const OWN_PAIRS: usize = 2;

impl<K: Sink> XmlRules<K> {
    /// Reads the DTD. `false` asks for more of the document.
    #[cold]
    #[inline(never)]
    pub(super) fn doctype(&mut self, extent: Extent) -> Result<bool> {
        let recovers = self.scanner.states.faults.are_repaired();
        let (store, references) = (&mut self.scanner.store, &mut self.scanner.states.references);
        let misplaced = match self.stage {
            Stage::BeforeDoctype => None,
            Stage::BeforeRoot => Some(IllFormed::SecondDoctype),
            Stage::FromRootOn => Some(IllFormed::LateDoctype),
        };
        if let Some(cause) = misplaced {
            return self.fault(extent, cause).map(|()| true);
        }
        let (start, is_standalone) = (extent.start as usize, references.is_standalone);
        let mode = declarations::Mode { is_standalone, has_namespaces: self.namespaces.is_some() };
        let (mut token, doctype) = match read_doctype(store, &mut references.loader, start, mode) {
            Ok(Some(read)) => read,
            Ok(None) => {
                self.scanner.at = start;
                return Ok(false);
            }
            Err(error)
                if recovers && matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Encoding) =>
            {
                self.stage = Stage::BeforeRoot;
                return self.fault(extent, IllFormed::FaultyDoctype(error)).map(|()| true);
            }
            Err(error) => return Err(error),
        };
        (self.stage, self.scanner.at) = (Stage::BeforeRoot, doctype.end);
        references.undeclared = match doctype {
            _ if is_standalone || !doctype.has_external_markup => Undeclared::IllFormed,
            _ if doctype.is_incomplete => Undeclared::Unread,
            _ => Undeclared::Invalid,
        };
        add_instructions(store, &mut token, &doctype.instructions);
        if store.wants_diagnostics() {
            self.validity = Some(Validity::new(doctype, is_standalone));
        }
        let place = self.place();
        self.sink.leaf(&mut self.scanner.store, place, &token);
        Ok(true)
    }
}

fn add_instructions(store: &mut Store, doctype: &mut RawToken, instructions: &[String]) {
    for text in instructions {
        let target = leading_name(text);
        let data = text[target.len()..].trim_ascii_start();
        let pair = RawAttribute::new(store.write(target), store.write(data));
        let end = store.push_attributes([pair]).end;
        doctype.data = AttributeRange { end, ..doctype.data.attributes() }.into();
    }
}

impl<'a> Doctype<'a> {
    /// The processing instructions that stand among an XML document's declarations.
    pub fn instructions(self) -> impl Iterator<Item = Instruction<'a>> {
        let places = self.data.places().skip(OWN_PAIRS);
        places.map(move |at| {
            Instruction::new(self.store, AttributeRange::new(at, at + 1), Extent::NONE)
        })
    }

    /// The notations that the DTD declares, in its order.
    pub fn notations(self) -> impl Iterator<Item = Identifiers<'a>> {
        let all = self.store.names().table().declarations.iter().flat_map(|it| &it.notations);
        all.map(|(name, external)| Identifiers { name, external })
    }

    /// The entities that are data in a notation, such as images, in the DTD's order.
    pub fn unparsed_entities(self) -> impl Iterator<Item = Identifiers<'a>> {
        self.store.names().table().entities.iter().filter_map(|(name, entity)| {
            let external = entity.external.as_deref().filter(|it| it.notation.is_some())?;
            Some(Identifiers { name, external })
        })
    }
}

/// What a DTD says of a notation or an unparsed entity. pleach never reads what they name.
///
/// ```
/// let text = "<!DOCTYPE a [<!NOTATION png SYSTEM 'image/png'>
///             <!ENTITY logo SYSTEM 'logo.png' NDATA png>]><a/>";
/// let doc = pleach::Parser::new(&pleach::Dtd::xml()).parse(text)?;
/// let doctype = doc.root().first_child().unwrap().as_doctype().unwrap();
/// let logo = doctype.unparsed_entities().next().unwrap();
/// assert_eq!((logo.system_id(), logo.notation()), (Some("logo.png"), Some("png")));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Identifiers<'a> {
    name: &'a str,
    external: &'a External,
}

impl<'a> Identifiers<'a> {
    /// The name that is declared.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// The public identifier, with its blanks normalised.
    pub fn public_id(self) -> Option<&'a str> {
        self.external.public_id.as_deref()
    }

    /// The system identifier, as written.
    pub fn system_id(self) -> Option<&'a str> {
        self.external.system_id.as_deref()
    }

    /// The name of an entity's notation.
    pub fn notation(self) -> Option<&'a str> {
        self.external.notation.as_deref()
    }
}

impl fmt::Debug for Identifiers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Identifiers")
            .field("name", &self.name)
            .field("public_id", &self.public_id())
            .field("system_id", &self.system_id())
            .field("notation", &self.notation())
            .finish()
    }
}
