//! Chooses a few paths through a template that together take every branch that matters.
//!
//! One path goes through all the blocks at once, so a thousand `if`s in a row need two paths.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::loose::{Contexts, Loose};
use super::pairing::{Shapes, may_be_skipped, written_branches};
use crate::check::language::{Block, BlockKind, Branch, Branches, Condition};
use crate::check::tags::{Sort, Tag};

/// Of a block's branches that hold only the same loose tags, so many are worth a path.
const MOST_TWINS: usize = 8;
/// How many of the conditions around a block are compared with its own.
const MOST_CONDITIONS: usize = 32;

/// A block with loose tags in it at any depth, or one that repeats the condition of such a block.
pub(super) struct Fork<'a> {
    pub block: Block<'a>,
    /// The fork that it stands in, and the way of that.
    parent: Option<(usize, usize)>,
    pub ways: Vec<Way<'a>>,
}

/// One of a fork's branches, or with `None` the way past them all.
pub(super) struct Way<'a> {
    pub branch: Option<Branch<'a>>,
    /// The sort of its first loose tag.
    leads_with: Option<Sort>,
    /// Whether it needs no path: it nests just as several earlier ways do, or it never runs.
    pub is_spare: bool,
    pub is_taken: bool,
    /// Whether the conditions that lead to it contradict each other.
    is_dead: bool,
}

impl<'a> Way<'a> {
    fn test(&self) -> Option<&'a Condition> {
        self.branch?.test()
    }
}

/// For each fork, the way that is taken, or `None` if the path does not reach the fork.
pub(super) type Path = Vec<Option<usize>>;

/// In the order in which they start, so each comes after its parent.
pub(super) struct Forks<'a> {
    pub all: Vec<Fork<'a>>,
    /// The fork and the way for a branch's number.
    places: HashMap<usize, (usize, usize)>,
}

impl<'a> Forks<'a> {
    pub fn new(
        loose: &[Loose<'a>],
        tags: &[Tag],
        branches: &'a Branches<'a>,
        contexts: &Contexts<'a>,
    ) -> Forks<'a> {
        let is_fork = find_forks(loose, tags, branches, contexts);
        let (mut forks, shapes) =
            (Forks { all: Vec::new(), places: HashMap::new() }, Shapes::new(loose));
        let tags_before = |offset| tags.partition_point(|tag| tag.range.start < offset);
        for block in branches.blocks().filter(|block| is_fork[block.number()]) {
            let (mut ways, mut twins) = (Vec::new(), HashMap::new());
            for branch in written_branches(block) {
                let (shape, Range { start, end }) = (shapes.of(branch), branch.range());
                let count: &mut usize = twins.entry(shape).or_default();
                let is_bare = tags_before(end) - tags_before(start) == shape.len();
                *count += usize::from(is_bare);
                forks.places.insert(branch.number(), (forks.all.len(), ways.len()));
                ways.push(Way {
                    branch: Some(branch),
                    leads_with: shape.first().map(|&(_, sort)| sort),
                    is_spare: is_bare && *count > MOST_TWINS,
                    is_taken: false,
                    is_dead: false,
                });
            }
            if may_be_skipped(block) || ways.is_empty() {
                ways.push(Way {
                    branch: None,
                    leads_with: None,
                    is_spare: false,
                    is_taken: false,
                    is_dead: false,
                });
            }
            let parent = contexts.of(block.parent()).branch.and_then(|it| forks.place_of(it));
            forks.mark_dead(block, parent, &mut ways);
            forks.all.push(Fork { block, parent, ways });
        }
        forks
    }

    fn mark_dead(&self, block: Block<'_>, parent: Option<(usize, usize)>, ways: &mut [Way<'_>]) {
        let around = std::iter::successors(block.parent(), |branch| branch.block().parent());
        let tests =
            around.take(MOST_CONDITIONS).flat_map(|it| it.tests_on_the_way().take(MOST_CONDITIONS));
        let mut known = Known::default();
        tests.take(MOST_CONDITIONS).for_each(|(test, holds)| known.learn(test, holds));
        let mut is_reached = parent.is_none_or(|(fork, way)| !self.all[fork].ways[way].is_dead);
        for way in ways {
            let holds = way.test().and_then(|test| known.holds(test));
            way.is_dead = !is_reached || holds == Some(false);
            way.is_spare |= way.is_dead;
            is_reached &= holds != Some(true);
            way.test().into_iter().for_each(|test| known.learn(test, false));
        }
    }

    pub fn place_of(&self, branch: Branch<'_>) -> Option<(usize, usize)> {
        self.places.get(&branch.number()).copied()
    }

    /// A path that takes as many new ways as it can, or `None` once all have been taken.
    pub fn next_path(&mut self) -> Option<Path> {
        let is_new = |way: &Way<'_>| !way.is_taken && !way.is_spare;
        let mut leads_to_new =
            Vec::from_iter(self.all.iter().map(|it| Vec::from_iter(it.ways.iter().map(is_new))));
        for (place, fork) in self.all.iter().enumerate().rev() {
            if let Some((parent, way)) = fork.parent {
                leads_to_new[parent][way] |= leads_to_new[place].contains(&true);
            }
        }
        let is_left = leads_to_new.iter().any(|ways| ways.contains(&true));
        is_left.then(|| self.path(|fork, way| leads_to_new[fork][way], true))
    }

    /// A path that writes the loose tags of this sort and leaves out the others, where it can.
    pub fn path_with(&mut self, sort: Sort) -> Path {
        let wanted = Vec::from_iter(self.all.iter().map(|fork| {
            let led_by = |sort| fork.ways.iter().position(|way| way.leads_with == sort);
            led_by(Some(sort)).or_else(|| led_by(None))
        }));
        self.path(|fork, way| wanted[fork] == Some(way), false)
    }

    /// The ways that are wanted come first, and the other forks then follow their conditions. With
    /// `must_advance`, one new way is taken even if its conditions seem to rule each other out.
    fn path(&mut self, is_wanted: impl Fn(usize, usize) -> bool, mut must_advance: bool) -> Path {
        let (mut path, mut known): (Path, _) = (vec![None; self.all.len()], Known::default());
        for takes_any in [false, true] {
            for (place, fork) in self.all.iter_mut().enumerate() {
                if path[place].is_some()
                    || fork.parent.is_some_and(|(it, way)| path[it] != Some(way))
                {
                    continue;
                }
                let suits = |way: usize| takes_any || is_wanted(place, way);
                let forced =
                    || (0..fork.ways.len()).find(|&it| (must_advance || takes_any) && suits(it));
                let Some(way) = known.first_open(&fork.ways, suits).or_else(forced) else {
                    continue;
                };
                known.take(&fork.ways, way);
                must_advance &= std::mem::replace(&mut fork.ways[way].is_taken, true);
                path[place] = Some(way);
            }
        }
        path
    }

    /// The branches that a path goes past.
    pub fn left_out<'s>(&'s self, path: &'s Path) -> impl Iterator<Item = Range<usize>> + 's {
        self.all.iter().zip(path).flat_map(|(fork, &taken)| {
            let others =
                fork.ways.iter().enumerate().filter(move |it| taken.is_some_and(|way| way != it.0));
            others.filter_map(|(_, way)| Some(way.branch?.range()))
        })
    }
}

/// For each block's number, whether it is a fork.
fn find_forks<'a>(
    loose: &[Loose<'a>],
    tags: &[Tag],
    branches: &'a Branches<'a>,
    contexts: &Contexts<'a>,
) -> Vec<bool> {
    let mut is_fork = vec![false; branches.count()];
    let mark = |is_fork: &mut [bool], mut next: Option<Block<'a>>| {
        while let Some(block) = next.filter(|it| !is_fork[it.number()]) {
            is_fork[block.number()] = true;
            next = contexts.of(block.parent()).branch.map(Branch::block);
        }
    };
    loose.iter().for_each(|it| mark(&mut is_fork, it.context.branch.map(Branch::block)));

    let choices = || branches.blocks().filter(|block| block.kind() == BlockKind::Choice);
    let subjects = |block: Block<'a>| block.branches().filter_map(|it| Some(it.test()?.subject));
    let decided: HashSet<_> =
        choices().filter(|it| is_fork[it.number()]).flat_map(subjects).collect();
    let is_in_tag = |offset| {
        let next = tags.get(tags.partition_point(|tag| tag.range.end <= offset));
        next.is_some_and(|tag| tag.range.contains(&offset))
    };
    for block in choices().filter(|it| !decided.is_empty() && !is_in_tag(it.range().start)) {
        if subjects(block).any(|subject| decided.contains(&subject)) {
            mark(&mut is_fork, Some(block));
        }
    }
    is_fork
}

/// Whether each subject of a condition holds, on the path so far.
#[derive(Default)]
struct Known(HashMap<u64, bool>);

impl Known {
    fn holds(&self, test: &Condition) -> Option<bool> {
        Some(*self.0.get(&test.subject)? != test.is_negated)
    }

    fn learn(&mut self, test: &Condition, holds: bool) {
        self.0.entry(test.subject).or_insert(holds != test.is_negated);
    }

    /// The first way that suits, among those that the conditions leave open.
    fn first_open(&self, ways: &[Way<'_>], suits: impl Fn(usize) -> bool) -> Option<usize> {
        for (place, way) in ways.iter().enumerate() {
            let holds = way.test().and_then(|test| self.holds(test));
            if holds != Some(false) && suits(place) {
                return Some(place);
            } else if holds == Some(true) {
                break;
            }
        }
        None
    }

    fn take(&mut self, ways: &[Way<'_>], taken: usize) {
        for (place, test) in ways[..=taken].iter().map(Way::test).enumerate() {
            if let Some(test) = test {
                self.learn(test, place == taken);
            }
        }
    }
}
