//! Refuses a change to what the parser may not have understood.
//!
//! Whatever patches the source notes its [`Reliance`]s, and they are all judged here. So the rule
//! holds for every action and every front, and a fault that no patch relies on does no harm.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::blocks::Blocks;
use super::ends::Ends;
use super::fault::{Fault, at_node};
use super::given::Reliance;
use super::misread;
use super::original::Original;
use crate::base::error::{Error, Result};
use crate::dtd::Syntax;
use crate::store::token::{Extent, Slice};
use crate::tree::Document;
use crate::tree::arena::{Id, Label, NONE};

/// The name of a file can say that none of it is understood.
#[cfg(feature = "toml")]
pub(super) fn check_language(original: &Original<'_>) -> Result<()> {
    let name = original.record.parse.settings.location.as_deref();
    match name.and_then(crate::check::language::ending_of) {
        Some(ending) if !ending.is_readable => {
            Err(Fault::UnreadableLanguage(ending.language).into())
        }
        _ => Ok(()),
    }
}

pub(super) fn check(original: &Original<'_>, reliances: &[Reliance]) -> Result<()> {
    // XML that is well formed can be read in only one way.
    if original.table().syntax == Syntax::Xml && original.document.diagnostics().is_empty() {
        return Ok(());
    }
    let names = reliances.iter().filter_map(|reliance| match *reliance {
        Reliance::End(id) | Reliance::Content(id) | Reliance::EndTag(id) => original.name(id),
        Reliance::StartTag(_) | Reliance::Everywhere(..) => None,
    });
    let blocks = Blocks::of(original.document);
    let ends = Ends::new(original, &blocks, &names.collect());
    // A template may end an element in another branch, or in another file.
    let is_template = code_in(original.document).next().is_some();
    let may_end = |id| is_template || original.end_tag(id).is_some();
    let check_end = |id| {
        // An element with no end tag may end where its start tag does.
        if original.end_tag(id).is_none() {
            check_start_tag(original, &blocks, id)?;
        }
        ends.doubt(id).map_or(Ok(()), |(culprit, doubt)| Err(blame(original, culprit, doubt)))
    };
    reliances.iter().try_for_each(|reliance| match *reliance {
        Reliance::StartTag(id) => check_start_tag(original, &blocks, id),
        Reliance::End(id) => check_end(id),
        Reliance::Content(id) if may_end(id) || !ends.is_blank(id) => check_end(id),
        Reliance::EndTag(id) if may_end(id) => check_end(id),
        Reliance::Everywhere(id, ref name, ref offsets)
            if !blocks.cover(original.arena[id].extent.start as usize, offsets.iter().copied()) =>
        {
            Err(at_node(original.document.at(id), Fault::InSomeBranches(name.clone())))
        }
        _ => Ok(()),
    })
}

fn check_start_tag(original: &Original<'_>, blocks: &Blocks<'_>, id: Id) -> Result<()> {
    let Some(tag) = original.start_tag(id) else { return Ok(()) };
    if let Some(sign) = misread::sign(original, &tag) {
        let sign = sign.lines().next().unwrap_or_default().to_owned();
        return Err(blame(original, id, |name| Fault::MisreadTag { name, sign }));
    }
    if !blocks.are_in_one_branch(tag.name.start, tag.close.start) {
        return Err(blame(original, id, Fault::SplitTag));
    }
    Ok(())
}

fn blame(original: &Original<'_>, id: Id, fault: impl FnOnce(String) -> Fault) -> Error {
    at_node(original.document.at(id), fault(original.spelling(id).to_owned()))
}

/// Fails if a piece of the template's code is not in the edited document as it was read `again`.
/// `patched` has the stretches of the source that were replaced, in order.
pub(super) fn check_code(
    original: &Original<'_>,
    patched: &[Range<usize>],
    again: &Document,
) -> Result<()> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    code_in(again).for_each(|(_, piece)| *counts.entry(piece).or_default() += 1);
    let targeted = original.nodes().filter(|&id| is_targeted_code(original, id));
    let targeted: HashSet<_> =
        targeted.map(|id| original.arena[id].extent.start as usize).collect();
    let mut pieces =
        Vec::from_iter(code_in(original.document).filter(|(at, _)| !targeted.contains(at)));
    // Of equal pieces, one that was patched takes the blame.
    pieces.sort_by_cached_key(|&(at, _)| {
        patched.get(patched.partition_point(|it| it.end <= at)).is_some_and(|it| it.start <= at)
    });
    for (at, piece) in pieces {
        let count = counts.entry(piece).or_default();
        *count = count.checked_sub(1).ok_or_else(|| {
            let fault = Fault::DropsCode(piece.lines().next().unwrap_or_default().to_owned());
            original.document.store.locate(fault.into(), Extent::new(at, at + piece.len()))
        })?;
    }
    Ok(())
}

/// Whether a node is a piece of code that an edit has named, in order to change or remove it.
fn is_targeted_code(original: &Original<'_>, id: Id) -> bool {
    let (old, new) = (&original.arena[id], &original.document.arena[id]);
    let is_taken_out = new.parent == NONE && !original.record.emptied.contains(&old.parent);
    old.label == Label::CODE && (is_taken_out || original.is_changed(id))
}

/// Each piece of code in the text that a document was parsed from, with its offset.
fn code_in(document: &Document) -> impl Iterator<Item = (usize, &str)> {
    let text = document.original_text();
    let pieces = document.store.code_in(Slice::new(0, text.len()));
    pieces.filter_map(|piece| Some((piece.start, text.get(piece)?)))
}
