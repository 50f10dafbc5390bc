//! Tells which loose tags are paired by code, and so cannot be judged by choosing branches.
//!
//! A loop may open a list in its first round and close it in its last. `n > 1` may hold whenever
//! `n == 2` does. To choose such branches freely would give paths that no run of the template takes.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::loose::Loose;
use crate::check::language::{Block, BlockKind, Branch, Branches, Condition, Remark};
use crate::check::tags::Sort;

/// How many of the next loose tags of its name a tag's condition is compared with.
const NEIGHBOURS: usize = 4;

#[derive(Default)]
pub(super) struct Pairing<'a> {
    /// The tags of the names that code pairs, by name, each in the order of the source.
    pub by_code: Vec<Vec<Loose<'a>>>,
    /// The others, in the order of the source.
    pub followed: Vec<Loose<'a>>,
    /// Whether one condition opens an element, and an independent one closes it.
    pub has_mismatch: bool,
}

impl<'a> Pairing<'a> {
    pub fn new(loose: &[Loose<'a>], branches: &'a Branches<'a>) -> Pairing<'a> {
        let (mut pairing, shapes) = (Pairing::default(), Shapes::new(loose));
        let assigned = LazyCell::new(|| branches.assigned_names().collect::<HashSet<_>>());
        let is_assigned = |condition: &Condition| condition.reads(|name| assigned.contains(name));
        let mut by_name: IndexMap<usize, Vec<Loose<'a>>> = IndexMap::new();
        loose.iter().for_each(|it| by_name.entry(it.tag.name).or_default().push(*it));
        for mut tags in by_name.into_values() {
            let has = |sort| tags.iter().any(|it| it.tag.sort == sort);
            let may_pair = has(Sort::Start) && (has(Sort::End) || tags[0].tag.may_omit_end);
            let mut is_by_code =
                tags.iter().any(|it| it.is_wrapped) || spans_rounds(&tags, &shapes);
            let chosen = Vec::from_iter(tags.iter().filter_map(|it| Some((it, shapes.test(it)?))));
            for (place, (one, own)) in chosen.iter().enumerate() {
                let later = chosen[place + 1..].iter().take(NEIGHBOURS).enumerate();
                for (gap, (other, test)) in later.filter(|(_, it)| it.1.subject != own.subject) {
                    let sorts = (one.tag.sort, other.tag.sort);
                    let is_pair = gap == 0 && sorts == (Sort::Start, Sort::End);
                    let is_repeated = one.context.repeater.or(other.context.repeater).is_some();
                    is_by_code |= own.bears_on(test)
                        || (is_pair && (is_repeated || is_assigned(own) || is_assigned(test)));
                    pairing.has_mismatch |= is_pair;
                }
            }
            if may_pair && is_by_code {
                pairing.followed.extend(take_surplus(&mut tags));
                pairing.by_code.push(tags)
            } else {
                pairing.followed.extend(tags)
            }
        }
        pairing.followed.sort_by_key(|it| it.tag.range.start);
        pairing
    }
}

/// Takes out the tags outside all blocks that are left over once those in blocks have been paired.
/// Where a loop or the server writes some of them, their number is not known, and none is taken.
fn take_surplus<'a>(tags: &mut Vec<Loose<'a>>) -> Vec<Loose<'a>> {
    let mut surplus = Vec::new();
    if tags.iter().any(|it| it.is_wrapped || it.context.repeater.is_some()) {
        return surplus;
    }
    // End tags look back for a partner, and then start tags look ahead.
    for sort in [Sort::End, Sort::Start] {
        let mut partners = 0_usize;
        surplus.extend(tags.extract_if(.., |it| {
            let is_left_over = it.tag.sort == sort && partners == 0 && it.context.branch.is_none();
            if it.tag.sort != sort {
                partners += 1;
            } else if it.context.branch.is_none_or(|own| own.number() == own.block().number()) {
                // A later branch only stands in for the first, and takes no partner of its own.
                partners = partners.saturating_sub(1);
            }
            is_left_over
        }));
        tags.reverse();
    }
    surplus
}

/// Whether one round of a loop seems to close what another opened.
fn spans_rounds(tags: &[Loose<'_>], shapes: &Shapes<'_>) -> bool {
    let runs = tags.chunk_by(|one, other| one.context.repeater == other.context.repeater);
    let mut open_ended = runs.filter(|run| {
        let sorts = (run[0].tag.sort, run[run.len() - 1].tag.sort);
        run[0].context.repeater.is_some() && sorts != (Sort::Start, Sort::End)
    });
    // One loop that opens an element in every round, with nothing to close as many, is a fault.
    open_ended.next().is_some_and(|run| run.iter().any(|it| shapes.test(it).is_some()))
        || open_ended.next().is_some()
}

/// The loose tags of each branch, by its number.
pub(super) struct Shapes<'a> {
    of_branches: HashMap<usize, Vec<(usize, Sort)>>,
    /// By the number of a block's first branch: its condition, unless all its paths are alike.
    tests: HashMap<usize, Option<&'a Condition>>,
}

impl<'a> Shapes<'a> {
    pub fn new(loose: &[Loose<'a>]) -> Shapes<'a> {
        let mut shapes = Shapes { of_branches: HashMap::new(), tests: HashMap::new() };
        let placed = || loose.iter().filter_map(|it| Some((it.context.branch?, it.tag)));
        for (branch, tag) in placed() {
            shapes.of_branches.entry(branch.number()).or_default().push((tag.name, tag.sort));
        }
        for block in placed().map(|(branch, _)| branch.block()) {
            if block.kind() == BlockKind::Choice && !shapes.tests.contains_key(&block.number()) {
                let first = written_branches(block).next();
                let is_alike = |it| first.is_some_and(|first| shapes.of(it) == shapes.of(first));
                let is_even = !may_be_skipped(block) && written_branches(block).all(is_alike);
                let test = block.branches().find_map(Branch::test).filter(|_| !is_even);
                shapes.tests.insert(block.number(), test);
            }
        }
        shapes
    }

    pub fn of(&self, branch: Branch<'_>) -> &[(usize, Sort)] {
        self.of_branches.get(&branch.number()).map_or(&[], |shape| shape)
    }

    /// The condition that decides whether the tag, or one like it, is written.
    fn test(&self, loose: &Loose<'_>) -> Option<&'a Condition> {
        *self.tests.get(&loose.context.branch?.block().number())?
    }
}

/// The branches that hold markup. Code writes all of one that starts and ends in the same piece.
pub(super) fn written_branches(block: Block<'_>) -> impl Iterator<Item = Branch<'_>> {
    let heads = usize::from(block.remark() == Some(Remark::Switch));
    block.branches().skip(heads).filter(|branch| !branch.is_all_code())
}

/// Whether a run may take none of the block's branches. Cases of one subject are taken to cover it.
pub(super) fn may_be_skipped(block: Block<'_>) -> bool {
    let mut tests = block.branches().filter_map(Branch::test);
    let has_cases = tests.next().zip(tests.next()).is_some_and(|(one, other)| one.bears_on(other));
    matches!(block.kind(), BlockKind::Choice | BlockKind::Loop)
        && block.remark() != Some(Remark::Switch)
        && !has_cases
        && !block.branches().any(Branch::is_otherwise)
}
