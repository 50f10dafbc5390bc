//! Entities, and what else a DTD declares beside its elements.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;

use super::Str;
use super::attribute::AttributeData;
use super::concrete::Concrete;
use super::element::RowId;

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entity {
    /// The replacement text, which is empty if the entity is external.
    pub text: Str,
    /// Whether HTML also recognises the reference without its `;`.
    pub is_legacy: bool,
    pub kind: EntityKind,
    pub external: Option<Arc<External>>,
    /// Whether the entity was declared in the external subset or in a parameter entity.
    pub is_from_outside: bool,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityKind {
    /// Plain characters, as all the entities of a table file are.
    Cdata,
    /// Text that is parsed where it is referred to.
    Text,
    /// A character that each system spells in its own way, such as `[mdash ]`.
    Sdata,
    Instruction,
    /// Data in a notation, such as an image.
    Ndata,
}

impl Entity {
    pub(crate) fn new(kind: EntityKind, text: Str) -> Entity {
        Entity { text, is_legacy: false, kind, external: None, is_from_outside: false }
    }
}

/// Where the text of an entity is, or what a notation means.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct External {
    pub(crate) public_id: Option<String>,
    pub(crate) system_id: Option<String>,
    /// The location of the file that holds the declaration.
    pub(crate) base: Option<Arc<str>>,
    /// Whether the identifier was written in a DTD that the user chose.
    pub(crate) is_trusted: bool,
    /// The file that a catalog lists for a data entity. The parser never reads it.
    pub(crate) listed_file: Option<String>,
    pub(crate) notation: Option<String>,
    /// A data entity's attributes, as names and values. A name may be omitted.
    pub(crate) attributes: Vec<(Option<String>, String)>,
}

/// An entity of the DTD itself: `%name;`.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub text: Arc<String>,
    pub external: Option<External>,
    /// Whether all of the text was written in a DTD that the user chose.
    pub is_trusted: bool,
}

/// Delimiters, each with the name of the entity that it stands for.
pub(crate) type ShortReferences = Vec<(String, String)>;

/// What only a DTD can declare.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub(crate) concrete: Concrete,
    /// The rows that come from a DTD, and not from a table file.
    pub(crate) elements: HashSet<RowId>,
    /// For each row with a `#CURRENT` attribute, the first row of the `<!ATTLIST` that it shares.
    pub(crate) shared_lists: HashMap<RowId, RowId>,
    /// The attribute definitions of each notation.
    pub(crate) data_attributes: HashMap<String, Vec<AttributeData>>,
    pub(crate) parameters: HashMap<String, Parameter>,
    pub(crate) notations: IndexMap<String, External>,
    /// The `#DEFAULT` entity, which every undeclared entity stands for.
    pub(crate) default_entity: Option<Entity>,
    pub(crate) maps: IndexMap<String, ShortReferences>,
    /// The name of each element's short reference map, or `#EMPTY`.
    pub(crate) used_maps: HashMap<String, String>,
}
