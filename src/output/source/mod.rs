//! Writes a document as it was read, but for what has been edited.
//!
//! The tree as it was parsed is compared with the tree as it is, which gives patches to the text.
//! A patch can change how the text around it is read, as when it takes away the tag that closed an
//! element. Wherever that is possible, the result is parsed and compared with the edited tree.
//! Before that, `doubts` refuses a patch that relies on what the parser may not have understood.

pub(crate) mod blocks;
mod compare;
mod doubts;
mod encode;
mod ends;
pub(crate) mod escape;
pub(crate) mod fault;
pub(crate) mod given;
pub(crate) mod holes;
mod keep;
mod layout;
pub(crate) mod misread;
pub(crate) mod original;
mod places;
mod repertoire;
#[cfg(feature = "edit")]
pub(crate) mod respell;
mod spell;
mod tag_changes;
mod tags;

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::Write;
use std::ops::Range;

use self::encode::Encoded;
use self::escape::Escapes;
use self::fault::{Fault, at_node};
use self::given::{Given, Lines, Reliance};
use self::original::Original;
use crate::base::error::{Error, Result};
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

/// One attempt to write a document's edits.
struct Draft<'a> {
    original: &'a Original<'a>,
    given: &'a Given,
    escapes: Escapes<'a>,
    /// Whether an element that lacks its end tag gets one, if it or what follows it is edited.
    adds_end_tags: bool,
    /// `None` if the edits are written with no regard to the file's layout.
    lines: Option<&'a Lines>,
    reliances: RefCell<Vec<Reliance>>,
}

struct Attempt {
    bytes: Vec<u8>,
    /// Why the bytes will not do, if they will not.
    fault: Option<Error>,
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
    let lines = Some(&given.lines).filter(|lines| !lines.is_empty());
    let draft =
        |adds_end_tags, lines| Draft { lines, ..Draft::new(&original, given, adds_end_tags) };
    let first = draft(false, lines);
    let Attempt { bytes, fault } = first.attempt()?;
    first.check_doubts(&bytes)?;
    let Some(fault) = fault else { return Ok(bytes.into()) };
    // In a template, only its author knows in which branch an end tag belongs.
    if !given.is_forced || original.table().code.is_empty() {
        for lines in lines.map(Some).into_iter().chain([None]) {
            let next = draft(true, lines);
            if let Attempt { bytes, fault: None } = next.attempt()? {
                next.check_doubts(&bytes)?;
                return Ok(bytes.into());
            }
        }
    }
    if given.is_forced { Ok(bytes.into()) } else { Err(fault) }
}

impl<'a> Draft<'a> {
    fn new(original: &'a Original<'a>, given: &'a Given, adds_end_tags: bool) -> Draft<'a> {
        let (escapes, reliances) = (Escapes::of(original), RefCell::default());
        Draft { original, given, escapes, adds_end_tags, lines: None, reliances }
    }

    fn rely_on(&self, reliance: Reliance) {
        self.reliances.borrow_mut().push(reliance);
    }

    fn attempt(&self) -> Result<Attempt> {
        let (document, mut patches) = (self.original.document, Vec::new());
        let is_sure = if document.revision.moves == 0 {
            self.patch_nodes(|_| true, &mut patches)?
        } else {
            let stays = self.lay_out(&mut patches)?;
            self.patch_nodes(|id| stays[id as usize], &mut patches)?;
            patches.extend(self.holes(&stays).into_iter().map(|hole| Patch::new(hole, "")));
            false
        };
        let patches = in_order(patches);
        let patched = Vec::from_iter(patches.iter().map(|patch| patch.range.clone()));
        let Encoded { bytes, is_plain, lacked } = encode::patched(self.original, patches);
        let fault =
            (!(is_sure && is_plain)).then(|| self.read_back(&bytes, &patched, lacked).err());
        Ok(Attempt { bytes, fault: fault.flatten() })
    }

    /// To be asked after the attempt that gave `bytes`.
    fn check_doubts(&self, bytes: &[u8]) -> Result<()> {
        if self.given.is_forced || *bytes == *encode::unedited(self.original) {
            return Ok(());
        }
        #[cfg(feature = "toml")]
        doubts::check_language(self.original)?;
        doubts::check(self.original, &self.reliances.borrow())
    }

    fn holes(&self, stays: &[bool]) -> Vec<Range<usize>> {
        let mut reliances = self.reliances.borrow_mut();
        let holes = holes::find(self.original, stays, &mut reliances);
        let Some(lines) = self.lines else { return holes };
        reliances.extend_from_slice(&lines.reliances);
        [holes::without(holes, holes::merged(lines.kept.clone())), lines.dropped.clone()].concat()
    }

    /// Fails unless `bytes` are read as the edited tree, with all of a template's code.
    fn read_back(
        &self,
        bytes: &[u8],
        patched: &[Range<usize>],
        lacked: Option<char>,
    ) -> Result<()> {
        let again = self.original.reread(bytes).map_err(Fault::Unparsable)?;
        if !self.original.table().code.is_empty() && !self.given.is_forced {
            doubts::check_code(self.original, patched, &again)?;
        }
        compare::trees(self.original, self.given, &again, self.lines.is_some(), lacked)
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
        let range = range.ok_or_else(|| at_node(node, Fault::TextElsewhere))?;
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
