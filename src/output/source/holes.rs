//! Finds the source of the nodes that have left their places.

use std::ops::Range;

use super::given::Reliance;
use super::original::Original;
use crate::dtd::Syntax;
use crate::tree::arena::{Id, NONE, ROOT};
use crate::tree::{Node, NodeType};

/// What to leave out of the source, given which nodes stay. Adds what that relies on.
pub(super) fn find(
    original: &Original<'_>,
    stays: &[bool],
    reliances: &mut Vec<Reliance>,
) -> Vec<Range<usize>> {
    let nodes = |wanted| original.nodes().filter(move |&id| stays[id as usize] == wanted);
    if original.record.emptied.is_empty() && !stays.contains(&false) {
        return Vec::new();
    }
    let is_unwrapped = unwrapped(original, stays);
    let (is_emptied, is_kept) = (
        |id: Id| original.record.emptied.contains(&id),
        |id: Id| id == ROOT || stays[id as usize] || is_unwrapped[id as usize],
    );
    let may_rely =
        |&id: &Id| (!stays[id as usize] || is_emptied(id)) && original.name(id).is_some();
    for id in original.nodes().filter(may_rely) {
        let parent = original.arena[id].parent;
        let reliance = match stays[id as usize] {
            true => Reliance::End(id),
            false if is_unwrapped[id as usize] => Reliance::EndTag(id),
            false if is_kept(parent) && !is_emptied(parent) => Reliance::Content(id),
            false => continue,
        };
        reliances.extend([Reliance::StartTag(id), reliance]);
    }
    let mut holes = Vec::new();
    for id in nodes(false) {
        match original.range(id) {
            Some(all) if !is_unwrapped[id as usize] => {
                holes.push(without_line_end(original, id, all))
            }
            all => {
                let start_tag =
                    all.zip(original.content_start(id)).map(|(all, end)| all.start..end);
                holes.extend(start_tag.into_iter().chain(original.end_tag(id)));
            }
        }
    }
    let holes = merged(holes);

    // The source of what stays can lie inside that of what goes, as text moved out of a table does.
    // Most nodes lie between the same two holes as the one before, and need no search.
    let mut gap = 0..0;
    let mut is_in_hole = |at: u32| {
        if gap.contains(&(at as usize)) {
            return false;
        }
        let after = holes.partition_point(|hole| hole.end <= at as usize);
        let start = after.checked_sub(1).map_or(0, |before| holes[before].end);
        gap = start..holes.get(after).map_or(usize::MAX, |hole| hole.start);
        gap.end <= at as usize
    };
    let mut islands = Vec::new();
    for id in nodes(true).take_while(|_| !holes.is_empty()) {
        let (extent, is_element) = (original.arena[id].extent, original.name(id).is_some());
        if is_in_hole(extent.start) {
            islands.extend(if is_element {
                original.start_tag_range(id)
            } else {
                original.range(id)
            });
        }
        if is_element && is_in_hole(extent.end.wrapping_sub(1)) {
            islands.extend(original.end_tag(id));
        }
    }
    without(holes, merged(islands))
}

/// In SGML, the source of an element's last text may end in blanks that are no part of it, as the
/// line end of an OFX field is. Those stay.
fn without_line_end(original: &Original<'_>, id: Id, all: Range<usize>) -> Range<usize> {
    let node = Node { document: original.document, id };
    let is_trimmed = original.table().syntax == Syntax::Sgml
        && original.arena[id].next == NONE
        && node.node_type() == NodeType::Text
        && node.value().is_some_and(|text| text.trim_ascii_end() == text);
    let written = original.text.get(all.clone()).filter(|_| is_trimmed);
    written.map_or(all.clone(), |written| all.start..all.start + written.trim_ascii_end().len())
}

/// By id: whether a node has gone, though some of what it held stays.
fn unwrapped(original: &Original<'_>, stays: &[bool]) -> Vec<bool> {
    let mut is_unwrapped = vec![false; stays.len()];
    for id in (ROOT + 1..stays.len() as Id).filter(|&id| stays[id as usize]) {
        let mut above = original.arena[id].parent as usize;
        while stays.get(above) == Some(&false) && !std::mem::replace(&mut is_unwrapped[above], true)
        {
            above = original.arena[above as Id].parent as usize;
        }
    }
    is_unwrapped
}

/// Both are in order.
pub(super) fn without(holes: Vec<Range<usize>>, islands: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let (mut rest, mut done) = (Vec::new(), 0);
    let mut islands = islands.into_iter().peekable();
    for hole in holes {
        done = hole.start.max(done);
        while let Some(island) = islands.next_if(|island| island.start < hole.end) {
            rest.push(done..island.start);
            done = island.end.max(done);
        }
        rest.push(done..hole.end);
    }
    rest.retain(|range| range.start < range.end);
    rest
}

/// In order, with those that overlap made one.
pub(crate) fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    ranges
}
