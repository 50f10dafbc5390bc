//! What searches have learnt about a document's elements.
//!
//! A program that searches from each of many rows asks about the same siblings and ancestors every
//! time. So the document keeps the answers from one search to the next, until it is edited.

use std::collections::HashMap;

use rustc_hash::FxHashMap;

use super::test::Part;
use crate::query::shelf::Shelf;
use crate::tree::arena::Id;
use crate::tree::{Document, Node, Revision};

/// How many answers a document keeps for each of its nodes, before it forgets them all.
const MOST_PER_NODE: usize = 16;

/// Something that is asked of many elements. The answer is a number.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Of(Part),
    /// The place among all siblings, or those of one type, which every selector counts alike.
    Place {
        of_type: bool,
        from_end: bool,
    },
}

/// An element, and the steps of a relative selector that wait for it.
pub(super) type Stop = (Id, u128);

type Answers = FxHashMap<(u32, Id), i32>;

#[derive(Default)]
struct Kept {
    revision: Revision,
    /// By a selector's text: the number that its first part has here.
    selectors: HashMap<Box<str>, u32>,
    parts: usize,
    answers: Answers,
    /// They outlast an edit that moves nothing.
    places: Answers,
    /// For a selector and a stop: the first stop from there on at which it finds something.
    skips: FxHashMap<(u32, Stop), Option<Stop>>,
}

impl Kept {
    fn is_too_large_for(&self, document: &Document) -> bool {
        let size = self.parts + self.answers.len() + self.skips.len();
        size > (MOST_PER_NODE * document.arena.len()).clamp(1 << 12, 1 << 31)
    }

    fn bring_up_to_date(&mut self, document: &Document) {
        if self.revision != document.revision || self.is_too_large_for(document) {
            let places = std::mem::take(&mut self.places);
            let places = Some(places).filter(|_| self.revision.moves == document.revision.moves);
            let (revision, places) = (document.revision, places.unwrap_or_default());
            *self = Kept { revision, places, ..Kept::default() };
        }
    }
}

/// Tells one compiled selector from another, so that one compiled again finds its answers.
pub(super) struct Identity {
    pub text: Box<str>,
    pub parts: u32,
}

/// The answers for one search.
pub(super) struct Memo<'a> {
    scope: Node<'a>,
    /// Those that hold only for this scope.
    scoped: Answers,
    /// Borrowed from the document when first needed, with the number of the selector's first part.
    kept: Option<(Box<Kept>, u32)>,
}

impl<'a> Memo<'a> {
    pub fn new(scope: Node<'a>) -> Memo<'a> {
        Memo { scope, scoped: Answers::default(), kept: None }
    }

    #[inline]
    pub fn get(&mut self, selector: &Identity, question: Question, element: Id) -> Option<i32> {
        let (answers, number) = self.answers(selector, question);
        answers.get(&(number, element)).copied()
    }

    #[inline]
    pub fn set(&mut self, selector: &Identity, question: Question, element: Id, answer: i32) {
        let (answers, number) = self.answers(selector, question);
        answers.insert((number, element), answer);
    }

    pub fn skip(&mut self, selector: &Identity, from: Stop) -> Option<Option<Stop>> {
        let (kept, first) = self.kept(selector);
        kept.skips.get(&(first, from)).copied()
    }

    pub fn set_skip(&mut self, selector: &Identity, from: Stop, to: Option<Stop>) {
        let (kept, first) = self.kept(selector);
        kept.skips.insert((first, from), to);
    }

    #[inline]
    fn answers(&mut self, selector: &Identity, question: Question) -> (&mut Answers, u32) {
        match question {
            Question::Of(part) if part.uses_scope => (&mut self.scoped, part.number),
            Question::Of(part) => {
                let (kept, first) = self.kept(selector);
                (&mut kept.answers, first + part.number)
            }
            Question::Place { of_type, from_end } => {
                (&mut self.kept(selector).0.places, 2 * u32::from(of_type) + u32::from(from_end))
            }
        }
    }

    #[inline]
    fn kept(&mut self, selector: &Identity) -> (&mut Kept, u32) {
        let (kept, first) = self.kept.get_or_insert_with(|| borrow(self.scope, selector));
        (kept, *first)
    }
}

/// A search of the whole document is not one of many, so it keeps its answers to itself.
fn is_one_of_many(scope: Node<'_>) -> bool {
    scope != scope.document().root()
}

#[cold]
fn borrow(scope: Node<'_>, selector: &Identity) -> (Box<Kept>, u32) {
    if !is_one_of_many(scope) {
        return (Box::default(), 0);
    }
    let mut kept: Box<Kept> =
        scope.document().lasting_memo::<Shelf<Kept>>().take_if(|_| true).unwrap_or_default();
    kept.bring_up_to_date(scope.document());
    let first = kept.selectors.get(&selector.text).copied().unwrap_or_else(|| {
        let first = kept.parts as u32;
        kept.selectors.insert(selector.text.clone(), first);
        kept.parts += selector.parts as usize + 1;
        first
    });
    (kept, first)
}

impl Drop for Memo<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some((kept, _)) = self.kept.take()
            && is_one_of_many(self.scope)
        {
            self.scope.document().lasting_memo::<Shelf<Kept>>().put(kept);
        }
    }
}
