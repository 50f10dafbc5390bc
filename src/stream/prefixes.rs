//! The namespace declarations in force at the last event, which a taken element inherits.
//!
//! The parser knows them too, but it runs a batch ahead.

use std::sync::Arc;

use super::queue::Queued;
use crate::dtd::Syntax;
use crate::store::Store;
use crate::store::token::TokenKind;
use crate::store::view::Tag;
use crate::tree::prefixes::Declaration;

#[derive(Default)]
pub(super) struct Prefixes {
    /// How many events of the batch have been seen.
    seen: usize,
    depth: usize,
    /// The outermost first.
    declared: Vec<Declaration>,
    /// A copy of the first of those, which many records share.
    shared: Option<Arc<[Declaration]>>,
}

impl Prefixes {
    /// `events` are those of the batch so far.
    pub fn catch_up(&mut self, store: &Store, events: &[Queued]) {
        if store.names().table().syntax != Syntax::Xml {
            return;
        }
        for event in events.get(self.seen..).unwrap_or_default() {
            let Queued::Token(token) = event else { continue };
            if token.kind == TokenKind::StartTag {
                if !token.data.is_empty() {
                    self.declared
                        .extend(Declaration::all_of(Tag { store, token: *token }, self.depth));
                }
                self.depth += 1;
            } else if token.kind == TokenKind::EndTag {
                self.depth -= 1;
                while self.declared.pop_if(|last| last.depth == self.depth).is_some() {
                    self.shared.take_if(|shared| shared.len() > self.declared.len());
                }
            }
        }
        self.seen = events.len();
    }

    pub fn finish_batch(&mut self, store: &Store, batch: &[Queued]) {
        self.catch_up(store, batch);
        self.seen = 0;
    }

    /// Those in force, and how many of them had to be copied for it.
    pub fn in_force(&mut self) -> (Option<Arc<[Declaration]>>, usize) {
        let is_stale = self.shared.as_ref().map_or(0, |shared| shared.len()) != self.declared.len();
        if is_stale {
            self.shared = Some(self.declared.as_slice().into());
        }
        (self.shared.clone(), if is_stale { self.declared.len() } else { 0 })
    }
}
