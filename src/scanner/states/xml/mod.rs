//! XML's tokens. Whatever is wrong within one token is found here.
//!
//! A state that meets an error leaves it in [`Xml::failure`] and reports [`Step::Failed`], so the
//! ordinary path carries no `Result`. When recovering, a fault in text is mended on the spot, and
//! faulty markup is read again by the looser rules in [`salvage`].

mod doctype;
mod entities;
mod faults;
mod markup;
mod names;
mod prolog;
mod references;
mod salvage;
mod tag;
mod text;
mod value;

use std::collections::BTreeSet;
use std::ops::Range;

use memchr::memmem;

use self::entities::Entities;
pub(crate) use self::faults::Faults;
use self::prolog::{StateOutside, StateStart};
pub(crate) use self::references::{References, Undeclared};
use self::text::{StateEntity, StateText};
use crate::base::error::{Error, Result};
use crate::base::search::{Lanes, at_most, equal};
use crate::input::characters;
use crate::scanner::{Scanner, State, States, Step};
use crate::store::names::NameId;
use crate::store::reading::tags::xml::skip_blanks;
use crate::store::token::{Extent, Payload, RawToken, Slice, TokenKind};

const START_TAG: &str = "a start tag";

/// A closing delimiter whose absence [`Scanner::seek`] remembers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closer {
    Doctype,
    Instruction,
}

/// Picks the state that the next token starts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Inside the root element, in the document's own text.
    Content,
    /// Inside the root element, in an entity's text.
    Entity,
    /// Before or after the root element.
    Outside,
    /// Where the XML declaration may stand.
    Start,
}

pub(crate) struct Xml {
    pub mode: Mode,
    /// The innermost open element, whose end tag is recognised without a look-up.
    pub expected: NameId,
    /// Whether an attribute of the last start tag has a prefix, or may be `xmlns`.
    pub has_prefixes: bool,
    pub failure: Option<Error>,
    pub faults: Faults,
    /// When recovering, the offset and message of the fault in the token that is to be salvaged.
    fault: Option<(usize, String)>,
    /// The closers known to be absent from the rest of a text, keyed by its [`Entities::serial`].
    lacking: BTreeSet<(u64, Closer)>,
    pub entities: Entities,
    pub references: References,
    /// Whether the current run of text holds a character reference.
    has_numbered_character: bool,
    /// The offset in the store's decoded text at which the current tag or run of text starts.
    first_decoded: usize,
    tag: value::PendingTag,
}

impl Xml {
    pub fn new(references: References, faults: Faults) -> Xml {
        Xml {
            mode: Mode::Start,
            expected: 0,
            has_prefixes: false,
            failure: None,
            faults,
            fault: None,
            lacking: BTreeSet::new(),
            entities: Entities::default(),
            references,
            has_numbered_character: false,
            first_decoded: 0,
            tag: value::PendingTag::default(),
        }
    }
}

impl States for Xml {
    #[inline(always)]
    fn handle(scanner: &mut Scanner<Xml>, input: &str) -> Step {
        match scanner.states.mode {
            Mode::Content => StateText.handle(scanner, input),
            Mode::Entity => StateEntity.handle(scanner, input).unpacked(),
            Mode::Outside => StateOutside.handle(scanner, input).unpacked(),
            Mode::Start => StateStart.handle(scanner, input).unpacked(),
        }
    }
}

impl Scanner<Xml> {
    /// Makes the current token, which ends just before `end`.
    #[inline]
    fn finish(&mut self, kind: TokenKind, data: impl Into<Payload>, end: usize) -> RawToken {
        self.at = end;
        RawToken::new(kind, data, Extent::new(self.start, end))
    }

    /// Turns a range of `input` into a slice of the store, copying it if `input` is an entity's.
    #[inline(always)]
    fn slice(&mut self, input: &str, range: Range<usize>) -> Slice {
        if self.states.mode == Mode::Entity {
            return self.copy(input, range);
        }
        Slice::new(range.start, range.end)
    }

    #[inline(never)]
    fn copy(&mut self, input: &str, range: Range<usize>) -> Slice {
        self.store.write(&input[range])
    }

    /// Whether the current text is complete, and not a stream's window with more to come.
    fn is_whole(&self) -> bool {
        self.store.is_last() || self.states.mode == Mode::Entity
    }

    /// The character at `at`, and its end. It is a fault if XML does not allow it.
    #[inline(always)]
    fn character(&mut self, input: &str, at: usize) -> Result<(char, usize)> {
        let character = input[at..].chars().next().unwrap_or_default();
        if !characters::is_allowed(character) {
            self.fault(at, characters::forbidden(character))?;
        }
        Ok((character, at + character.len_utf8()))
    }

    /// Runs `search` unless it has already failed in this text, so that recovery takes linear time.
    fn seek(&mut self, closer: Closer, search: impl FnOnce() -> Option<usize>) -> Option<usize> {
        let key = (self.states.entities.serial, closer);
        let found = if self.states.lacking.contains(&key) { None } else { search() };
        if found.is_none() && self.is_whole() {
            self.states.lacking.insert(key);
        }
        found
    }
}

fn position_of(needle: &str, input: &str, from: usize) -> Option<usize> {
    Some(from + memmem::find(input.as_bytes().get(from..)?, needle.as_bytes())?)
}

/// The first byte of U+FFFE and U+FFFF, which XML forbids, and of the characters just below them.
const TOP_OF_PLANE: u8 = 0xEF;

/// The lanes that may start a forbidden character, or that hold a CR.
#[inline]
fn suspects(lanes: Lanes) -> Lanes {
    (at_most(lanes, 0x1F) & !(equal(lanes, b'\n') | equal(lanes, b'\t')))
        | equal(lanes, TOP_OF_PLANE)
}

/// The end of the line end that starts with the CR at `at`.
#[inline]
fn past_return(bytes: &[u8], at: usize) -> usize {
    at + 1 + usize::from(bytes.get(at + 1) == Some(&b'\n'))
}
