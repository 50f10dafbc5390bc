//! Says on which path through a template a problem happens.

use super::forks::{Forks, Path};
use super::loose::Loose;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::check::language::Branch;
use crate::check::report::short;
use crate::tree::Document;

/// How many loose tags on each side of a problem are suspected of causing it.
const SUSPECTS: usize = 16;

pub(super) struct Blame<'a> {
    pub document: &'a Document,
    pub loose: &'a [Loose<'a>],
    pub forks: &'a Forks<'a>,
}

impl Blame<'_> {
    /// `faulty` has the problem. `sound` writes the same place, and does not have it.
    pub fn explain(&self, problem: Diagnostic, faulty: &Path, sound: Option<&Path>) -> Diagnostic {
        let offset = problem.span().start() as usize;
        let next = self.loose.partition_point(|it| it.tag.range.end <= offset);
        let own = self.loose.get(next).filter(|it| it.tag.range.start <= offset);
        let suspects = self.loose.iter().skip(next.saturating_sub(SUSPECTS)).take(2 * SUSPECTS);
        let differing = suspects.filter_map(|it| {
            let (fork, _) = self.forks.place_of(it.context.branch?)?;
            let way = faulty[fork].filter(|_| sound.is_some_and(|it| it[fork] != faulty[fork]))?;
            let is_stranger = own.is_none_or(|own| own.tag.name != it.tag.name);
            Some(((is_stranger, it.tag.range.start.abs_diff(offset)), fork, way))
        });
        let inside = own.and_then(|it| it.context.branch).map(|branch| (branch, true));
        let cause = differing.min().and_then(|(_, fork, way)| {
            let fork = &self.forks.all[fork];
            let taken = fork.ways[way].branch.map(|branch| (branch, true));
            taken.or_else(|| Some((fork.block.branches().next()?, false)))
        });
        let Some((last, runs)) = cause.or(inside) else { return problem };
        let mut message = problem.message().to_owned();
        if let Some((branch, _)) = inside {
            message += &format!(", in the branch {}", self.name(branch));
        }
        let verb = if runs { "runs" } else { "does not run" };
        if cause.is_some() {
            let has_more = !runs && last.block().branches().nth(1).is_some();
            let rest = if has_more { ", nor a later branch of it" } else { "" };
            message += &format!(", when {} {verb}{rest}", self.name(last));
        }
        let mut explained = Diagnostic::new(problem.code(), problem.span(), Some(message));
        match problem.related() {
            Some((span, note)) => explained.relate(span, note.to_owned()),
            None => explained.relate(statement(last), format!("when this branch {verb}")),
        }
        explained
    }

    fn name(&self, branch: Branch<'_>) -> String {
        let words = Vec::from_iter(short(branch.condition()).split_whitespace().map(str::to_owned));
        let line = self.document.position(statement(branch)).map_or(1, |at| at.line());
        format!("`{}` on line {line}", words.join(" "))
    }
}

pub(super) fn statement(branch: Branch<'_>) -> Span {
    let range = branch.condition_range();
    Span::new(0, range.start as u64, range.end as u64)
}
