//! What is left of a document whose input ends too early.
//!
//! The parser closes the elements that were open, so `1200.00` can come out as `12`.

use std::iter::successors;

use rustc_hash::FxHashSet;

use crate::base::error::{Cause, Error, ErrorKind};
use crate::tree::arena::Id;
use crate::tree::{Document, Node};

#[derive(Debug, thiserror::Error)]
#[error("the input is cut short inside `{0:.80}`, so what was unfinished there is left out")]
pub(super) struct CutShort(pub String);

impl Cause for CutShort {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Syntax
    }
}

/// Whether the error says that the input is cut short.
#[doc(hidden)]
pub fn is_cut_short(error: &Error) -> bool {
    error.typed::<CutShort>().is_some()
}

#[derive(Debug)]
pub(super) struct Cut {
    /// The document's root, the elements that were open, and any text that the innermost ends in.
    unfinished: FxHashSet<Id>,
    innermost: String,
}

impl Cut {
    #[inline]
    pub fn of(document: &Document) -> Option<Box<Cut>> {
        (document.findings.open_at_end > 0).then(|| Box::new(Cut::find(document)))
    }

    #[cold]
    fn find<'a>(document: &'a Document) -> Cut {
        // An edit may have added nodes after the open ones.
        let last_in = |parent: Node<'a>| {
            let backward = successors(parent.last_child(), |node| node.previous_sibling());
            backward.filter(|node| (node.id as usize) < document.parsed)
        };
        let line = successors(Some(document.root()), |&parent| {
            last_in(parent).find(|node| node.is_element())
        });
        let open: Vec<_> = line.take(1 + document.findings.open_at_end).collect();
        let innermost = open[open.len() - 1];
        let text = last_in(innermost).next().filter(|node| !node.is_element());
        Cut {
            unfinished: open.iter().chain(&text).map(|node| node.id).collect(),
            innermost: innermost.name().unwrap_or_default().to_owned(),
        }
    }

    pub fn runs_through(&self, node: Node<'_>) -> bool {
        self.unfinished.contains(&node.id)
    }

    pub fn error(&self) -> Error {
        CutShort(self.innermost.clone()).into()
    }
}
