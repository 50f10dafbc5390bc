//! Repairs the faults whose repair cannot change what a browser shows.
//!
//! ```
//! use pleach::{Parser, fix};
//!
//! let parser = Parser::default().fragment(true).diagnostics(true).keep_source(true);
//! let doc = parser.parse("<p lang=en lang=fr>&copy 1906</b></p>")?;
//! let fixes = fix::find(&doc, &doc.check()?)?;
//! assert_eq!(fixes[0].title(), "Remove the repeated attribute");
//! assert_eq!(fix::apply(&doc, &fixes)?, b"<p lang=en>&copy; 1906</p>");
//! # Ok::<(), pleach::Error>(())
//! ```

mod foreign;
mod proposals;

use std::ops::Range;

use self::proposals::{Proposal, Proposer};
use super::edit::unnamed;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::error::{Error, ErrorKind, Result};
use crate::output::source::original::Original;
use crate::output::source::respell;
use crate::tree::Document;

/// How often a document is parsed again to find the fixes that would change its tree.
const MOST_TRIALS: usize = 48;

/// A change to a document's text that does away with one problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    diagnostic: Diagnostic,
    proposal: Proposal,
}

impl Fix {
    /// What it does, as a menu would say it.
    pub fn title(&self) -> &str {
        self.proposal.title
    }

    /// The problem that it answers.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// The part of [`Document::original_text`] that it replaces, which may be empty.
    pub fn span(&self) -> Span {
        Span::new(0, self.proposal.range.start as u64, self.proposal.range.end as u64)
    }

    /// The text that takes its place.
    pub fn replacement(&self) -> &str {
        self.proposal.text
    }
}

/// The fixes for those of these problems that have one, in source order. No two overlap. The
/// document is parsed again with them, and one that would change its tree is left out.
///
/// # Errors
///
/// If the document was parsed without [`keep_source`](crate::Parser::keep_source), or has been
/// edited since.
pub fn find(document: &Document, problems: &[Diagnostic]) -> Result<Vec<Fix>, Error> {
    let original = unedited(document)?;
    let proposer = Proposer::new(&original);
    let mut fixes = Vec::from_iter(problems.iter().filter_map(|problem| {
        Some(Fix { proposal: proposer.propose(problem)?, diagnostic: problem.clone() })
    }));
    // In a template whose language was not named, what looks like a fault may be code.
    if fixes.is_empty()
        || foreign::has_unknown_front_matter(document)
        || unnamed::language(document, None).is_some()
    {
        return Ok(Vec::new());
    }
    let read_by_engine = foreign::read_by_engine(document);
    fixes.retain(|fix| !read_by_engine.contains(fix.diagnostic.span().offsets().start));
    fixes.sort_by_key(|fix| (fix.proposal.range.start, fix.proposal.range.end));
    fixes.dedup_by(|later, earlier| later.proposal.range.start < earlier.proposal.range.end);
    Ok(harmless(&original, &fixes))
}

/// The whole file in its own encoding, with fixes that [`find`] gave for it. No other byte changes.
///
/// # Errors
///
/// As [`find`], or [`ErrorKind::Usage`] if a fix does not lie in this document.
pub fn apply(document: &Document, fixes: &[Fix]) -> Result<Vec<u8>, Error> {
    let original = unedited(document)?;
    if fixes.iter().any(|fix| original.text.get(fix.proposal.range.clone()).is_none()) {
        return Err(Error::new(ErrorKind::Usage, "a fix is of another document"));
    }
    Ok(respell::bytes(&original, fixes.iter().map(change)))
}

fn unedited(document: &Document) -> Result<Original<'_>> {
    if document.revision.edits > 0 {
        return Err(Error::new(ErrorKind::Usage, "a document that was edited cannot be fixed"));
    }
    Original::of(document)
}

fn change(fix: &Fix) -> (Range<usize>, &str) {
    (fix.proposal.range.clone(), fix.proposal.text)
}

/// Tries all the fixes at once, and then each half of a group that changes the tree.
fn harmless(original: &Original<'_>, fixes: &[Fix]) -> Vec<Fix> {
    let (mut kept, mut groups) = (Vec::new(), vec![fixes]);
    for _ in 0..MOST_TRIALS {
        let Some(group) = groups.pop() else { break };
        let bytes = respell::bytes(original, kept.iter().chain(group).map(change));
        if respell::reads_alike(original, &bytes) {
            kept.extend_from_slice(group);
        } else if group.len() > 1 {
            let (first, second) = group.split_at(group.len() / 2);
            groups.extend([second, first]);
        }
    }
    kept
}
