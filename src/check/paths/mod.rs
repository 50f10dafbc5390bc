//! Checks a template along the paths that its branches give.
//!
//! A template's tree has all its branches at once. That does no harm where each branch closes what
//! it opens. For the other blocks, the text is parsed again with blanks in place of the branches
//! that a path leaves out. Offsets and lines stay as they are, and the ordinary parser and rules
//! judge each path. The number of paths has a fixed bound, so the time is linear in the file.

mod blame;
mod forks;
mod loose;
mod neighbours;
mod pairing;
mod stretches;
mod trust;

use std::collections::HashMap;

use indexmap::IndexMap;

use self::blame::Blame;
use self::forks::{Forks, Path};
use self::loose::Contexts;
use self::neighbours::Neighbours;
use self::pairing::Pairing;
pub(crate) use self::stretches::Stretches;
use self::trust::is_of_nesting;
use super::language::{Branches, Remark};
use super::tags::{self, Sort};
use super::together::Together;
use crate::base::diagnostic::{Code, Diagnostic, Span, checking, html};
use crate::base::error::Result;
use crate::parser::Parser;
use crate::store::token::Slice;
use crate::tree::Document;

const MOST_PATHS: usize = 64;
/// A large file gets fewer paths, which together have about so many bytes, but never under 8.
const MOST_BYTES: usize = 16 << 20;

/// The problems of a template that has not been edited.
pub(super) fn check(document: &Document) -> Result<Vec<Diagnostic>> {
    let (tags, branches) = (tags::read(document)?, Branches::of(document));
    let contexts = Contexts::new(&branches);
    let loose = loose::find(&tags, &branches, &contexts);
    let pairing = Pairing::new(&loose, &branches);
    let mut forks = Forks::new(&pairing.followed, &tags, &branches, &contexts);
    let captures = branches.blocks().filter(|block| block.remark() == Some(Remark::Capture));
    let captures = Vec::from_iter(captures.flat_map(|block| block.branches().map(|it| it.range())));
    let by_code = pairing.by_code.iter().flatten().map(|it| it.tag.range.clone());
    let on_no_path = Vec::from_iter(by_code.chain(captures.iter().cloned()));

    let together = Together::with(document, &branches);
    let mut problems = if forks.all.is_empty() && on_no_path.is_empty() {
        document.check_tree(&together)?
    } else {
        let paths = choose_paths(&mut forks, pairing.has_mismatch, document.original_text().len());
        let left_out = |path| forks.left_out(path).chain(on_no_path.iter().cloned()).collect();
        let left_out = Vec::from_iter(paths.iter().map(left_out));
        let blame = Blame { document, loose: &pairing.followed, forks: &forks };
        let dependent = trust::dependent_blocks(&forks, &branches);
        let mut problems = check_paths(&paths, &left_out, &dependent, &blame, &together)?;
        problems.extend(check_the_rest(document, &forks, &left_out, &together)?);
        problems
    };

    let with_all_tags = || document.check_tree(&together);
    trust::excuse_tags_left_out(
        &mut problems,
        &pairing.by_code,
        (&branches, &contexts),
        with_all_tags,
    )?;
    let neighbours = Neighbours::new(document.original_text(), &tags, &loose, &branches);
    problems.retain(|it| !neighbours.may_mend(it) && !is_ended_by_code(document, it));
    problems.sort_by_key(|problem| problem.span().start());
    Ok(problems)
}

fn choose_paths(forks: &mut Forks<'_>, has_mismatch: bool, length: usize) -> Vec<Path> {
    let most = (MOST_BYTES / length.max(1)).clamp(8, MOST_PATHS);
    let mut paths = Vec::from_iter(std::iter::from_fn(|| forks.next_path()).take(most - 2));
    if has_mismatch && !paths.is_empty() {
        paths.extend([Sort::Start, Sort::End].map(|sort| forks.path_with(sort)));
    } else if paths.is_empty() {
        paths.push(Path::new());
    }
    paths
}

/// Every problem that some path has, once. In a `dependent` block, one of nesting counts only if
/// every path through the block has it.
fn check_paths(
    paths: &[Path],
    left_out: &[Stretches],
    dependent: &Stretches,
    blame: &Blame<'_>,
    together: &Together<'_>,
) -> Result<Vec<Diagnostic>> {
    // The paths that have each problem, as bits. One place can have several problems of one code.
    let mut found: IndexMap<(Code, Span, usize), (Diagnostic, u64)> = IndexMap::new();
    for (number, left_out) in left_out.iter().enumerate() {
        let mut counts = HashMap::new();
        for problem in parse_path(blame.document, left_out)?.check_tree(together)? {
            let count = counts.entry((problem.code(), problem.span())).or_insert(0);
            *count += 1;
            let key = (problem.code(), problem.span(), *count);
            found.entry(key).or_insert((problem, 0)).1 |= 1 << number;
        }
    }
    let explain = |(problem, seen): (Diagnostic, u64)| {
        let is_sound =
            |&it: &usize| seen >> it & 1 == 0 && !left_out[it].contains(start_of(&problem));
        let sound = (0..paths.len()).find(is_sound).map(|number| &paths[number]);
        match (sound.is_some(), is_of_nesting(&problem)) {
            (true, true) if dependent.contains(start_of(&problem)) => None,
            (false, false) => Some(problem),
            _ => Some(blame.explain(problem, &paths[seen.trailing_zeros() as usize], sound)),
        }
    };
    Ok(found.into_values().filter_map(explain).collect())
}

fn parse_path(document: &Document, left_out: &Stretches) -> Result<Document> {
    let (parser, text) =
        (Parser::for_variants_of(document), left_out.blank_in(document.original_text()));
    let variant = parser.parse(&text)?;
    // A template may write the frame of a page on some paths only.
    if !parser.is_for_fragments() && variant.is_partial() && !document.is_partial() {
        return parser.fragment(true).parse_string(text);
    }
    Ok(variant)
}

/// What is on no path is judged in the template's own tree, in all but its nesting.
fn check_the_rest(
    document: &Document,
    forks: &Forks<'_>,
    left_out: &[Stretches],
    together: &Together<'_>,
) -> Result<Vec<Diagnostic>> {
    if left_out.iter().any(Stretches::is_empty) {
        return Ok(Vec::new());
    }
    let mut problems = document.check_tree(together)?;
    problems.retain(|problem| {
        !is_of_nesting(problem) && left_out.iter().all(|it| it.contains(start_of(problem)))
    });
    let ways = forks.all.iter().flat_map(|fork| &fork.ways);
    let missed = ways.filter(|way| !way.is_taken && !way.is_spare).filter_map(|way| way.branch);
    let first = missed.min_by_key(|branch| branch.range().start);
    let code = checking::TOO_MANY_PATHS;
    let warning = first.map(|branch| Diagnostic::new(code, blame::statement(branch), None));
    problems.extend(warning.filter(|_| !document.store.ignores(code)));
    Ok(problems)
}

/// Whether the problem is a reference that code goes on with, as in `&#{{ number }};`.
fn is_ended_by_code(document: &Document, problem: &Diagnostic) -> bool {
    let end = problem.span().end() as usize;
    matches!(
        problem.code(),
        html::ABSENCE_OF_DIGITS_IN_NUMERIC_CHARACTER_REFERENCE
            | html::MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE
    ) && end < document.original_text().len()
        && document.store.holds_code(Slice::new(end, end + 1))
}

fn start_of(problem: &Diagnostic) -> usize {
    problem.span().start() as usize
}
