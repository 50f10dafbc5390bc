//! Text between tags. A run is one token, however many entities it passes through.

use std::sync::Arc;

use super::references::Context;
use super::tag::StateOpen;
use super::{Mode, Xml, past_return, suspects};
use crate::base::error::Result;
use crate::base::search::{Lanes, equal, find};
use crate::input::characters::Reference;
use crate::scanner::{Scanner, State, Step};
use crate::store::token::{Oddity, RawToken, Slice, TokenKind};

/// The lanes that interrupt plain text. `]]>` is found by its `>`, which is far rarer than `]`.
#[inline]
fn specials(lanes: Lanes) -> Lanes {
    equal(lanes | Lanes::splat(b'<' ^ b'>'), b'>') | equal(lanes, b'&') | suspects(lanes)
}

/// `content`, in the document's own text.
pub(super) struct StateText;

impl State<Xml> for StateText {
    #[inline(always)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let (bytes, at) = (input.as_bytes(), scanner.at);
        let start = match bytes.get(at) {
            None => return Step::Starved,
            Some(b'<') => return StateOpen.handle(scanner, input),
            // A leading CR LF is often the run's only one, and skipping its CR then saves a copy.
            Some(b'\r') if bytes.get(at + 1) == Some(&b'\n') => at + 1,
            Some(_) => at,
        };
        let end = find(bytes, start, specials);
        if bytes.get(end) == Some(&b'<') {
            return Step::Emit(scanner.finish(TokenKind::Text, Slice::new(start, end), end));
        }
        if !scanner.store.is_last() && memchr::memchr(b'<', &bytes[end..]).is_none() {
            return Step::Starved;
        }
        StateMixedText.handle(scanner, input).unpacked()
    }
}

/// `content`, in an entity's text.
pub(super) struct StateEntity;

impl State<Xml> for StateEntity {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let entities = &scanner.states.entities;
        let Some((text, at)) = entities.in_hand().filter(|_| entities.is_at_markup()) else {
            return StateMixedText.handle(scanner, input);
        };
        let (text, depth, in_document) = (Arc::clone(text), entities.depth(), scanner.at);
        (scanner.start, scanner.at) = (at, at);
        let step = StateOpen.handle(scanner, &text);
        let range = scanner.start..scanner.at;
        (scanner.start, scanner.at) = (in_document, in_document);
        let entities = &mut scanner.states.entities;
        entities.move_on(depth, range.end);
        match step {
            Step::Emit(token) => Step::Emit(RawToken { extent: entities.extent(range), ..token }),
            _ => step,
        }
    }
}

/// Text with references or line ends to replace. The caller knows that its end is in the window.
struct StateMixedText;

impl State<Xml> for StateMixedText {
    #[inline(never)]
    fn handle(self, scanner: &mut Scanner<Xml>, input: &str) -> Step {
        let (mark, start) =
            (scanner.store.decoded_len(), scanner.states.entities.start_run(scanner.at));
        (scanner.states.first_decoded, scanner.states.has_numbered_character) = (mark, false);
        let outcome = scanner.copy_run(input);
        let text = scanner.store.decoded_since(mark);
        scanner.states.mode =
            if scanner.states.entities.depth() == 0 { Mode::Content } else { Mode::Entity };
        match outcome {
            Ok(()) if text.is_empty() => Step::Continue,
            Ok(()) => {
                let extent = scanner.states.entities.end_run(start, scanner.at);
                let oddity = Oddity::HoldsReference.when(scanner.states.has_numbered_character);
                Step::Emit(RawToken { oddity, ..RawToken::new(TokenKind::Text, text, extent) })
            }
            Err(error) => scanner.settle(Err(error)),
        }
    }
}

impl Scanner<Xml> {
    /// Copies up to the next `<`, in whichever entity that stands, or to the end of the document.
    fn copy_run(&mut self, input: &str) -> Result<()> {
        loop {
            if self.states.entities.is_at_markup() {
                return Ok(());
            } else if self.states.entities.depth() > 0 {
                self.continue_entity(|scanner, text, at| {
                    scanner.copy_text(text, at, Context::Content)
                })?;
            } else if matches!(input.as_bytes().get(self.at), Some(b'<') | None) {
                return Ok(());
            } else {
                self.at = self.copy_text(input, self.at, Context::Content)?;
            }
        }
    }

    /// Copies up to a `<` or the end of `input`, or through a reference that opens an entity.
    pub(super) fn copy_text(
        &mut self,
        input: &str,
        mut at: usize,
        context: Context,
    ) -> Result<usize> {
        let bytes = input.as_bytes();
        loop {
            let stop = find(bytes, at, specials);
            self.store.push_decoded(&input[at..stop]);
            let (character, next) = match bytes.get(stop) {
                Some(b'&') => match self.reference(input, stop)? {
                    (Reference::Character(character), end) => (character, end),
                    (Reference::Entity(name), end) => {
                        self.open_entity(name, stop..end, context)?;
                        return Ok(end);
                    }
                },
                Some(b'<') | None => return Ok(stop),
                Some(b'\r') if self.states.entities.has_raw_line_ends() => {
                    ('\n', past_return(bytes, stop))
                }
                Some(b'>') if bytes[..stop].ends_with(b"]]") => {
                    self.fault(stop - 2, "text holds `]]>`: write the `>` as `&gt;`")?;
                    ('>', stop + 1)
                }
                Some(_) => self.character(input, stop)?,
            };
            self.store.push_decoded_char(character);
            at = next;
        }
    }
}
