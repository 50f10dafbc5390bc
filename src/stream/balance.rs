//! The sink of a stream. It keeps events balanced and in source order, whatever the parser asks.
//!
//! What was delivered cannot be changed. So where the HTML standard moves, copies or removes
//! nodes, they stay where they were written, and a diagnostic says that the tree differs.

use super::queue::{Owned, Queue, Queued};
use crate::base::diagnostic::{Diagnostic, html::DIFFERS_FROM_TREE};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::store::Store;
use crate::store::names::NameId;
use crate::store::sink::{Insertion, Repairs, Sink};
use crate::store::token::{AttributeRange, Extent, RawToken, Slice, TokenKind};

/// Events in a batch: enough to spread its cost, few enough to stay in the cache.
const BATCH: usize = 512;

/// Rewritten text at which a batch ends early.
const MOST_DECODED: usize = 1 << 20;

/// Bytes of comments that may wait for the end of the body.
const MOST_HELD: usize = 1 << 20;

/// Bytes of copied attributes that count as one more node.
const BYTES_PER_NODE: usize = 64;

/// Elements are numbered as they open, from 1. The document is 0.
type Serial = u64;

/// Marks a copy that the parser made for a repair, and that is never delivered.
const UNSEEN: Serial = 1 << 63;

#[derive(Clone, Copy, Default)]
struct Open {
    serial: Serial,
    name: NameId,
    /// The parser has closed it, but it ends only after what is open inside it.
    is_closed: bool,
}

pub(super) struct Balancer {
    pub queue: Queue,
    /// The innermost open element, or else the document.
    top: Open,
    outer: Vec<Open>,
    opened: Serial,
    /// What the attributes of reopened elements weigh, in nodes.
    copied: u64,
    /// Comments that belong after an element that is still open, each with its parent.
    held: Vec<(Serial, Box<Owned>)>,
    held_bytes: usize,
    /// How the token in hand makes the tree differ from the events.
    departure: Option<&'static str>,
    /// The length of the queue at which to look at the limits and the diagnostics again.
    next_check: usize,
}

impl Balancer {
    pub fn new() -> Balancer {
        Balancer {
            queue: Queue::default(),
            top: Open::default(),
            outer: Vec::new(),
            opened: 0,
            copied: 0,
            held: Vec::new(),
            held_bytes: 0,
            departure: None,
            next_check: 0,
        }
    }

    pub fn check_limits(&self, store: &Store) -> Result<()> {
        let counts = [
            (Limit::Depth, self.outer.len() as u64),
            (Limit::Nodes, self.opened + self.copied),
            (Limit::Names, store.names().added() as u64),
            (Limit::Token, self.queue.longest_joined as u64),
        ];
        for (limit, count) in counts {
            let most = store.limits().after(limit, store.bytes_seen());
            if count > most {
                return Err(Error::limit(limit, most));
            }
        }
        store.check_limits()
    }

    /// Nothing more will come: queues all that was kept back.
    pub fn finish(&mut self, store: &Store) {
        let end = store.source().text.len();
        self.report_departure(store, Extent::new(end, end));
        for (_, comment) in self.held.drain(..) {
            self.queue.push(store, Queued::Owned(comment));
        }
    }

    #[cold]
    fn depart(&mut self, how: &'static str) {
        self.departure.get_or_insert(how);
        self.next_check = 0;
    }

    fn report_departure(&mut self, store: &Store, token: Extent) {
        let diagnostic = self.departure.take().zip(store.span(token)).map(|(how, span)| {
            Queued::diagnostic(store, Diagnostic::new(DIFFERS_FROM_TREE, span, Some(how.into())))
        });
        self.queue.interject(store, diagnostic);
    }

    #[inline(always)]
    fn expect_in_top(&mut self, place: Insertion<Serial>) {
        match place {
            Insertion::In(parent) if parent == self.top.serial || parent & UNSEEN != 0 => {}
            Insertion::In(_) => self.depart("the tree has this in an element that came earlier"),
            Insertion::Before(_) => self.depart("the tree has this before the table"),
        }
    }

    fn find_outer(&mut self, serial: Serial) -> Option<&mut Open> {
        let place = self.outer.binary_search_by_key(&serial, |open| open.serial).ok()?;
        self.outer.get_mut(place)
    }

    #[inline(always)]
    fn end_top(&mut self, store: &Store, extent: Extent) {
        let end = RawToken::new(TokenKind::EndTag, Slice::EMPTY, extent);
        self.queue.push_token(store, RawToken { name: self.top.name, ..end });
        self.top = self.outer.pop().unwrap_or_default();
    }

    /// Queues what was waiting for the element that has just ended.
    #[cold]
    fn catch_up(&mut self, store: &Store) {
        while self.top.is_closed {
            self.end_top(store, Extent::NONE);
        }
        // Comments wait only for the document and its root.
        if self.outer.len() <= 1 {
            let top = self.top.serial;
            for (_, comment) in self.held.extract_if(.., |(parent, _)| *parent == top) {
                self.queue.push(store, Queued::Owned(comment));
            }
        }
    }

    #[cold]
    fn weigh_copy(&mut self, store: &Store, attributes: AttributeRange) {
        let sizes = store.attributes(attributes).iter();
        let bytes: usize =
            sizes.map(|each| size_of_val(each) + each.name.len() + each.value.len()).sum();
        self.copied += (bytes / BYTES_PER_NODE) as u64;
        self.next_check = 0;
    }
}

impl Sink for Balancer {
    type Node = Serial;

    const FORGETS: bool = true;

    fn root(&self) -> Serial {
        0
    }

    #[inline(always)]
    fn open(&mut self, store: &mut Store, place: Insertion<Serial>, tag: &RawToken) -> Serial {
        self.expect_in_top(place);
        if tag.extent.is_none() {
            self.weigh_copy(store, tag.data.attributes());
        }
        self.queue.push_token(store, *tag);
        self.opened += 1;
        let open = Open { serial: self.opened, name: tag.name, is_closed: false };
        self.outer.push(std::mem::replace(&mut self.top, open));
        self.opened
    }

    #[inline(always)]
    fn close(&mut self, store: &mut Store, element: Serial, end: Extent) {
        if element != self.top.serial {
            return self.find_outer(element).into_iter().for_each(|open| open.is_closed = true);
        }
        self.end_top(store, if end.start == end.end { Extent::NONE } else { end });
        if self.top.is_closed || !self.held.is_empty() {
            self.catch_up(store);
        }
    }

    #[inline(always)]
    fn text(&mut self, store: &mut Store, place: Insertion<Serial>, text: &RawToken) {
        self.expect_in_top(place);
        if self.queue.push_text(store, text) {
            // An entity can lengthen a run without end, and the queue would not show it.
            self.next_check = 0;
        }
    }

    fn leaf(&mut self, store: &mut Store, place: Insertion<Serial>, token: &RawToken) {
        if let Insertion::In(parent) = place
            && self.held_bytes < MOST_HELD
            && self.find_outer(parent).is_some()
        {
            let comment = Owned::new(store, *token);
            self.held_bytes += comment.size();
            return self.held.push((parent, comment));
        }
        self.expect_in_top(place);
        self.queue.push_token(store, *token);
    }

    #[inline(always)]
    fn needs_attention(&self, store: &Store) -> bool {
        self.queue.len() >= self.next_check || store.decoded_len() >= MOST_DECODED
    }

    #[inline(never)]
    fn attend(&mut self, store: &Store, token: Extent) -> Result<bool> {
        self.report_departure(store, token);
        self.check_limits(store).map_err(|error| store.locate(error, token))?;
        self.next_check = if store.wants_diagnostics() { 0 } else { BATCH };
        // Text is worth waiting for the next token: to keep it back, it would have to be copied.
        let most = if self.queue.ends_in_text() { 2 * BATCH } else { BATCH };
        Ok(self.queue.len() >= most || store.decoded_len() >= MOST_DECODED)
    }
}

impl Repairs for Balancer {
    fn create(&mut self, _: &RawToken) -> Serial {
        self.opened += 1;
        self.opened | UNSEEN
    }

    fn move_to(&mut self, _: &mut Store, _: Serial, _: Insertion<Serial>) {
        self.depart("the tree splits the formatting elements that overlap here");
    }

    fn move_children(&mut self, _: Serial, _: Serial) {}

    fn copy_children(&mut self, _: &mut Store, _: Serial, _: Serial) {
        self.depart("the tree has a copy of the chosen option in an element that came earlier");
    }

    fn remove(&mut self, _: &mut Store, _: Serial) {
        self.depart("the tree lacks the element that this one replaces");
    }

    fn merge_attributes(&mut self, _: &mut Store, _: Serial, tag: &RawToken) {
        if !tag.data.is_empty() {
            self.depart("the tree gives this tag's attributes to an element that came earlier");
        }
    }
}
