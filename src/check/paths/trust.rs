//! The problems of nesting that a path has, but that no run of the template need have.

use std::collections::{HashMap, HashSet};

use super::forks::Forks;
use super::loose::{Contexts, Loose};
use super::start_of;
use super::stretches::Stretches;
use crate::base::diagnostic::{Diagnostic, conformance, html, table};
use crate::base::error::Result;
use crate::check::language::{BlockKind, Branch, Branches};

/// Whether a problem is about how elements nest, and so depends on the tags around its own.
pub(super) fn is_of_nesting(problem: &Diagnostic) -> bool {
    use html::*;
    use table::{ELEMENT_NOT_ALLOWED, MISSING_CONTENT, TEXT_NOT_ALLOWED, WRONG_PARENT};
    let repairs = [
        MISPLACED_DOCTYPE,
        DROPPED_START_TAG,
        TABLE_PART_OUTSIDE_TABLE,
        DROPPED_END_TAG,
        DROPPED_TEXT,
        IMPLIED_START_TAG,
        UNCLOSED_ELEMENT,
        MISNESTED_FORMATTING,
        CONTENT_AFTER_BODY,
        MERGED_ATTRIBUTES,
    ];
    let breaches = [ELEMENT_NOT_ALLOWED, TEXT_NOT_ALLOWED, MISSING_CONTENT, WRONG_PARENT];
    let code = problem.code();
    code.places_node()
        || code == conformance::WRONG_ROLE_CONTEXT
        || repairs.contains(&code)
        || breaches.contains(&code)
}

/// Takes out the problems that may come of leaving out the tags that code pairs. One that the
/// template also has `with_all_tags` does not, unless a condition of its own may keep it away.
pub(super) fn excuse_tags_left_out(
    problems: &mut Vec<Diagnostic>,
    by_code: &[Vec<Loose<'_>>],
    (branches, contexts): (&Branches<'_>, &Contexts<'_>),
    with_all_tags: impl FnOnce() -> Result<Vec<Diagnostic>>,
) -> Result<()> {
    let extents = by_code
        .iter()
        .filter_map(|tags| Some(tags.first()?.tag.range.start..tags.last()?.tag.range.end));
    let extents = Stretches::from_iter(extents);
    let is_in_doubt = |it: &Diagnostic| is_of_nesting(it) && extents.contains(start_of(it));
    if !problems.iter().any(is_in_doubt) {
        return Ok(());
    }
    let confirmed: HashSet<_> = with_all_tags()?.iter().map(|it| (it.code(), it.span())).collect();
    let left_out = Stretches::from_iter(by_code.iter().flatten().map(|it| it.tag.range.clone()));
    problems.retain(|problem| {
        let own = || contexts.of(branches.at(start_of(problem))).branch;
        !is_in_doubt(problem)
            || (confirmed.contains(&(problem.code(), problem.span()))
                && own().is_none_or(|branch| left_out.meets(branch.range())))
    });
    Ok(())
}

/// The blocks whose condition bears on that of an earlier fork, as `for x in xs` does on `if xs`.
/// Such a block is on every path, but it may run on only some.
pub(super) fn dependent_blocks(forks: &Forks<'_>, branches: &Branches<'_>) -> Stretches {
    // For each name that forks read, and each that such a name is part of: where the first ends.
    let (mut names, mut stems) = (HashMap::new(), HashMap::new());
    for block in forks.all.iter().map(|fork| fork.block) {
        for test in block.branches().filter_map(Branch::test) {
            for (ends, own) in [(&mut names, &test.names), (&mut stems, &test.stems)] {
                for name in own {
                    let end = ends.entry(name).or_insert(usize::MAX);
                    *end = block.range().end.min(*end);
                }
            }
        }
    }
    let dependent = branches.blocks().filter(|block| {
        let is_earlier = |ends: &HashMap<&u64, usize>, own: &[u64]| {
            own.iter().any(|name| ends.get(name).is_some_and(|&end| end <= block.range().start))
        };
        let is_chosen = block.kind() == BlockKind::Choice
            && block.branches().any(|branch| forks.place_of(branch).is_some());
        let mut tests = block.branches().filter_map(Branch::test);
        !is_chosen && tests.any(|it| is_earlier(&stems, &it.names) || is_earlier(&names, &it.stems))
    });
    dependent.map(|block| block.range()).collect()
}
