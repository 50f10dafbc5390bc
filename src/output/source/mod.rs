//! Writes a document as it was read, but for what has been edited.
//!
//! The tree as it was parsed is compared with the tree as it is, which gives patches to the text.
//! A patch can change how the text around it is read, as when it takes away the tag that closed an
//! element. Wherever that is possible, the result is parsed and compared with the edited tree.

mod compare;
mod encode;
pub(crate) mod escape;
mod fault;
pub(crate) mod holes;
mod keep;
mod layout;
pub(crate) mod original;
mod places;
mod spell;
mod tags;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::ops::Range;

use self::encode::Encoded;
use self::escape::Escapes;
use self::original::Original;
use crate::base::error::{Error, ErrorKind, Result};
use crate::tree::arena::{Id, ROOT};
use crate::tree::{Document, Node};

/// Some of the source, and what is written in its place.
struct Patch {
    range: Range<usize>,
    text: String,
}

impl Patch {
    fn new(range: Range<usize>, text: impl Into<String>) -> Patch {
        Patch { range, text: text.into() }
    }
}

/// What the author of some edits has spelled out, and so must be written as it is.
#[derive(Default)]
pub(crate) struct Given {
    /// Names of elements and attributes, in their author's letter case.
    pub names: Vec<String>,
    /// By element: attributes' names, each with a value for each time that it is written.
    pub values: HashMap<Id, Vec<(String, Vec<String>)>>,
    /// By the empty text node that marks its place.
    pub markup: HashMap<Id, String>,
    /// The nodes that such markup stands for.
    pub spelled: HashSet<Id>,
    /// Whether to write even what would be read back as another tree.
    pub is_forced: bool,
    /// Whether the parser may imply other elements when it reads the result, such as a `tbody`.
    pub overlooks_implied: bool,
}

/// One attempt to write a document's edits.
struct Draft<'a> {
    original: &'a Original<'a>,
    given: &'a Given,
    escapes: Escapes<'a>,
    /// Whether an element that lacks its end tag gets one, if it or what follows it is edited.
    adds_end_tags: bool,
}

/// A whole document goes out in its own encoding, and a part of one in UTF-8.
pub(super) fn write(node: Node<'_>, mut out: impl Write) -> Result<()> {
    if node.id != ROOT {
        return Ok(out.write_all(render(node)?.as_bytes())?);
    }
    Ok(out.write_all(&bytes(node.document, &Given::default())?)?)
}

pub(super) fn render(node: Node<'_>) -> Result<String> {
    let (original, given) = (Original::of(node.document)?, Given::default());
    if node.id == ROOT {
        return Ok(encode::decoded(&original, &bytes(node.document, &given)?));
    }
    let unedited = original.range(node.id).filter(|_| node.document.revision.edits == 0);
    let spelled = || Draft::new(&original, &given, true).spell(node);
    unedited.map_or_else(spelled, |range| Ok(original.text[range].into()))
}

/// The document's bytes, with its edits.
pub(crate) fn bytes<'a>(document: &'a Document, given: &Given) -> Result<Cow<'a, [u8]>> {
    let original = Original::of(document)?;
    if document.revision.edits == 0 {
        return Ok(encode::unedited(&original));
    }
    let (bytes, fault) = Draft::new(&original, given, false).attempt()?;
    let Some(fault) = fault else { return Ok(bytes.into()) };
    // In a template, only its author knows in which branch an end tag belongs.
    if (!given.is_forced || original.table().code.is_empty())
        && let (bytes, None) = Draft::new(&original, given, true).attempt()?
    {
        return Ok(bytes.into());
    }
    if given.is_forced { Ok(bytes.into()) } else { Err(fault) }
}

impl<'a> Draft<'a> {
    fn new(original: &'a Original<'a>, given: &'a Given, adds_end_tags: bool) -> Draft<'a> {
        Draft { original, given, escapes: Escapes::of(original), adds_end_tags }
    }

    /// The bytes, and why they will not do, if they will not.
    fn attempt(&self) -> Result<(Vec<u8>, Option<Error>)> {
        let (document, mut patches) = (self.original.document, Vec::new());
        let is_sure = if document.revision.moves == 0 {
            self.patch_nodes(|_| true, &mut patches)?
        } else {
            let stays = self.lay_out(&mut patches)?;
            self.patch_nodes(|id| stays[id as usize], &mut patches)?;
            patches.extend(holes::find(self.original, &stays).map(|hole| Patch::new(hole, "")));
            false
        };
        let Encoded { bytes, is_plain, lacked } = encode::patched(self.original, in_order(patches));
        if is_sure && is_plain {
            return Ok((bytes, None));
        }
        let fault = compare::read_back(self.original, self.given, &bytes, lacked).err();
        Ok((bytes, fault))
    }

    /// Patches the nodes that stay where they were and have changed. Says whether the result is
    /// sure to be read back as it should.
    fn patch_nodes(&self, stays: impl Fn(Id) -> bool, patches: &mut Vec<Patch>) -> Result<bool> {
        let mut is_sure = true;
        for node in self.original.changed().filter(|node| stays(node.id)) {
            if node.is_element() {
                is_sure &= self.patch_tags(node, patches)?;
            } else if !self.original.is_read_otherwise(node) {
                patches.push(self.patch_leaf(node)?);
                is_sure = false;
            }
        }
        Ok(is_sure)
    }

    fn patch_leaf(&self, node: Node<'_>) -> Result<Patch> {
        let range = self.original.range(node.id);
        let range = range.ok_or_else(|| refusal(node, "this text is not in the file itself"))?;
        Ok(Patch::new(range, self.leaf(node)))
    }

    /// The name as its author gave it, or else as the tree has it.
    fn spelling<'n>(&'n self, name: &'n str) -> &'n str {
        let mut given = self.given.names.iter().filter(|_| self.original.table().folds_case());
        given.find(|given| given.eq_ignore_ascii_case(name)).map_or(name, |given| given)
    }
}

/// Sorts patches, and cuts from each the bytes that an earlier one has taken.
fn in_order(mut patches: Vec<Patch>) -> Vec<Patch> {
    patches.sort_by_key(|patch| (patch.range.start, patch.range.end));
    let mut done = 0;
    for Patch { range, .. } in &mut patches {
        *range = range.start.max(done)..range.end.max(done);
        done = range.end;
    }
    patches
}

pub(crate) fn refusal(node: Node<'_>, message: impl Into<String>) -> Error {
    at_node(node, Error::new(ErrorKind::Edit, message))
}

/// Gives an error the place where a node was written, or else the nearest one around it.
pub(crate) fn at_node(node: Node<'_>, error: Error) -> Error {
    let mut written = std::iter::once(node).chain(node.ancestors());
    match written.find(|node| node.span().is_some()).filter(|node| node.id != ROOT) {
        Some(node) => node.document.store.locate(error, node.data().extent),
        None => error,
    }
}
