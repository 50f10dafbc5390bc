//! XML's tokens. Whatever is wrong within one token is found here.
//!
//! A state that meets an error leaves it in [`Xml::failure`] and reports [`Step::Failed`], so the
//! ordinary path carries no `Result`.

mod entities;
mod markup;
mod names;
mod prolog;
mod references;
mod tag;
mod text;
mod value;

use std::ops::Range;

use self::entities::{Entities, StateEntity};
use self::prolog::{StateOutside, StateStart};
pub(crate) use self::references::{References, Undeclared};
pub(crate) use self::tag::first_repeat;
use self::text::StateText;
use crate::error::{Error, ErrorKind, Result};
use crate::input::characters::{self, is_blank};
use crate::scanner::{Scanner, State, States, Step};
use crate::search::{Lanes, at_most, equal, skip};
use crate::store::Store;
use crate::store::names::NameId;
use crate::store::token::{Extent, Payload, RawToken, Slice, TokenKind};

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
    pub entities: Entities,
    pub references: References,
    /// Whether the run in hand holds a character reference.
    has_numbered_character: bool,
    /// Where the text of the tag or the run in hand starts in the store's `decoded`.
    first_decoded: usize,
    tag: tag::PendingTag,
}

impl Xml {
    pub fn new(references: References) -> Xml {
        Xml {
            mode: Mode::Start,
            expected: 0,
            has_prefixes: false,
            failure: None,
            entities: Entities::default(),
            references,
            has_numbered_character: false,
            first_decoded: 0,
            tag: tag::PendingTag::default(),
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
    /// Finishes the token in hand just before `end`.
    #[inline(always)]
    fn finish(&mut self, kind: TokenKind, data: impl Into<Payload>, end: usize) -> RawToken {
        self.at = end;
        RawToken::new(kind, data, Extent::new(self.start, end))
    }

    /// Some of `input` as the store's text. An entity's text is not the store's, and is copied.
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

    /// Whether the text in hand ends where it seems to.
    fn is_whole(&self) -> bool {
        self.store.is_last() || self.states.mode == Mode::Entity
    }

    /// The character at `at`, if XML allows it, and its end.
    #[inline(always)]
    fn character(&self, input: &str, at: usize) -> Result<(char, usize)> {
        let character = checked_character(input, at).map_err(|cause| self.error(at, cause))?;
        Ok((character, at + character.len_utf8()))
    }

    /// An error at a place in the text in hand.
    #[cold]
    fn error(&self, at: usize, message: impl Into<String>) -> Error {
        self.locate(Error::new(ErrorKind::Syntax, message), at)
    }

    #[cold]
    fn fail(&mut self, at: usize, message: impl Into<String>) -> Step {
        self.settle(Err(self.error(at, message)))
    }

    fn settle(&mut self, outcome: Result<Step>) -> Step {
        outcome.unwrap_or_else(|error| {
            self.states.failure = Some(error);
            Step::Failed
        })
    }

    /// The input runs out inside `what`.
    #[cold]
    fn cut_short(&mut self, what: &str) -> Step {
        let whole = if self.states.mode == Mode::Entity { "entity" } else { "input" };
        if !self.is_whole() {
            return Step::Starved;
        }
        self.fail(self.start, format!("the {whole} ends inside {what}"))
    }

    /// Inside `what`, the text at `at` is not what the grammar wants.
    #[cold]
    fn unexpected(&mut self, input: &str, at: usize, wanted: &str, what: &str) -> Step {
        match input.get(at..).and_then(|rest| rest.chars().next()) {
            None => self.cut_short(what),
            Some(found) if !characters::is_allowed(found) => {
                self.fail(at, characters::forbidden(found))
            }
            Some(found) => {
                let found = match found {
                    ' ' => "a space".to_owned(),
                    '\'' | '"' | '\\' => format!("`{found}`"),
                    _ => format!("`{}`", found.escape_debug()),
                };
                self.fail(at, format!("expected {wanted} in {what}, but found {found}"))
            }
        }
    }
}

#[cold]
pub(crate) fn ill_formed(store: &Store, extent: Extent, message: impl Into<String>) -> Error {
    store.locate(Error::new(ErrorKind::Syntax, message), extent)
}

#[inline(always)]
fn skip_blanks(bytes: &[u8], at: usize) -> usize {
    skip(bytes, at, is_blank)
}

/// The first byte of U+FFFE and U+FFFF, which XML forbids, and of the characters just below them.
const TOP_OF_PLANE: u8 = 0xEF;

/// The lanes that may start a forbidden character, or that hold a CR.
#[inline(always)]
fn suspects(lanes: Lanes) -> Lanes {
    (at_most(lanes, 0x1F) & !(equal(lanes, b'\n') | equal(lanes, b'\t')))
        | equal(lanes, TOP_OF_PLANE)
}

/// The character at `at`, or why XML does not allow it.
#[inline]
fn checked_character(input: &str, at: usize) -> Result<char, String> {
    let character = input[at..].chars().next().unwrap_or_default();
    if characters::is_allowed(character) {
        Ok(character)
    } else {
        Err(characters::forbidden(character))
    }
}

/// The end of the line end that starts with the CR at `at`.
#[inline(always)]
fn past_return(bytes: &[u8], at: usize) -> usize {
    at + 1 + usize::from(bytes.get(at + 1) == Some(&b'\n'))
}
