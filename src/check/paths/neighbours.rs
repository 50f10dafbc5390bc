//! What a template leaves to other files: a header opens the elements that a footer closes.

use std::collections::HashSet;

use super::loose::Loose;
use crate::base::diagnostic::{Diagnostic, html, table};
use crate::check::language::Branches;
use crate::check::tags::{self, Sort, Tag};
use crate::dtd::rule::Rule;

pub(super) struct Neighbours {
    /// Where the tags start whose partners may be in another file.
    shared: HashSet<u64>,
    /// Whether the file has only a page's head or only its body, or only the end of that.
    is_part: bool,
}

impl Neighbours {
    pub fn new(
        text: &str,
        tags: &[Tag],
        loose: &[Loose<'_>],
        branches: &Branches<'_>,
    ) -> Neighbours {
        let has = |rule, sort| tags.iter().any(|tag| (tag.rule, tag.sort) == (rule, sort));
        let starts = |rule| has(rule, Sort::Start);
        let is_footer = tags::end_another_file(tags);

        let after_tags = tags.last().map_or(0, |tag| tag.range.end);
        let (mut done, mut has_text_after) = (after_tags, false);
        for (piece, _) in branches.pieces().filter(|(piece, _)| piece.start >= after_tags) {
            has_text_after |= !text[done.min(piece.start)..piece.start].trim_ascii().is_empty();
            done = piece.end;
        }
        has_text_after |= !text[done..].trim_ascii().is_empty();
        let is_header = starts(Rule::Root)
            && starts(Rule::Body)
            && !has(Rule::Root, Sort::End)
            && !has(Rule::Body, Sort::End)
            && !has_text_after;

        let before_tags = tags.first().map_or(0, |tag| tag.range.start);
        let includes_header = branches.includes().any(|at| at < before_tags);
        let includes_footer = branches.includes().any(|at| at >= after_tags);
        let is_shared = |loose: &&Loose<'_>| match loose.tag.sort {
            _ if loose.context.branch.is_some() || loose.is_wrapped => false,
            Sort::End => is_footer || (includes_header && includes_footer),
            _ => is_header || includes_footer,
        };
        Neighbours {
            shared: loose.iter().filter(is_shared).map(|it| it.tag.range.start as u64).collect(),
            is_part: is_footer
                || (!has(Rule::Root, Sort::Lone)
                    && !starts(Rule::Root)
                    && starts(Rule::Head) != starts(Rule::Body)),
        }
    }

    pub fn may_mend(&self, problem: &Diagnostic) -> bool {
        match problem.code() {
            html::UNCLOSED_ELEMENT | html::DROPPED_END_TAG | html::IMPLIED_START_TAG => {
                self.shared.contains(&problem.span().start())
            }
            html::MISSING_DOCTYPE => self.is_part,
            // An empty span is that of a `head` that was not written.
            table::MISSING_CONTENT => self.is_part && problem.span().range().is_empty(),
            _ => false,
        }
    }
}
