//! Text to tokens.
//!
//! A [`Scanner`] holds a current state object, and [`Scanner::next_token`] has it handle the input
//! until there is a token. A state consumes a whole run, and hands over to the next state by
//! calling it, so an ordinary tag is straight-line code.
//!
//! A state that runs out of a stream's window reports [`Step::Starved`]. The scanner then goes back
//! to the token's start, and the stream at least doubles what is left before it tries again. So no
//! state needs to be resumable, and the time stays linear.

pub(crate) mod states;

use crate::store::Store;
use crate::store::token::RawToken;

/// The states of one syntax. It knows which of them is current.
pub(crate) trait States: Sized {
    /// Has the current state handle the input.
    fn handle(scanner: &mut Scanner<Self>, input: &str) -> Step;
}

/// A state object of the syntax `S`. It is dispatched statically.
pub(crate) trait State<S> {
    /// Consumes `input` from `scanner.at` on.
    fn handle(self, scanner: &mut Scanner<S>, input: &str) -> Step;
}

/// What came of handling some input.
#[derive(Clone, Copy, Debug)]
#[repr(u32)] // A separate discriminant is quicker to test than a niche in the token.
pub(crate) enum Step {
    Emit(RawToken),
    /// Input was consumed, but there is no token yet.
    Continue,
    /// The input ran out: for good if `store.is_last`, else until the window is refilled.
    Starved,
    /// The input breaks a rule that has no repair. The states have the error.
    Failed,
}

impl Step {
    /// Copies a step that a call returned through memory, so that it can stay in registers. See
    /// [`RawToken::by_field`].
    #[inline(always)]
    pub fn unpacked(self) -> Step {
        match self {
            Step::Emit(token) => Step::Emit(token.by_field()),
            Step::Continue => Step::Continue,
            Step::Starved => Step::Starved,
            Step::Failed => Step::Failed,
        }
    }
}

pub(crate) struct Scanner<S> {
    pub store: Store,
    /// The next byte of the input.
    pub at: usize,
    /// Where the current token starts.
    pub start: usize,
    pub states: S,
}

impl<S: States> Scanner<S> {
    pub fn new(store: Store, states: S) -> Scanner<S> {
        Scanner { store, at: 0, start: 0, states }
    }

    /// `None` when the input has run out, or a state has failed.
    #[inline(always)]
    pub fn next_token(&mut self, input: &str) -> Option<RawToken> {
        loop {
            self.start = self.at;
            let reported = self.store.diagnostics().len();
            match S::handle(self, input) {
                Step::Emit(token) => return Some(token),
                Step::Continue => {}
                Step::Starved | Step::Failed => {
                    self.at = self.start;
                    self.store.truncate_diagnostics(reported);
                    return None;
                }
            }
        }
    }
}
