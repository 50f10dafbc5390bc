//! What is wrong with a value, and where in it.

use std::borrow::Cow;
use std::ops::Range;

use crate::check::report::short;

pub(crate) type Verdict<T = ()> = Result<T, Flaw>;

/// Judges a value by the type of a given name, or gives `None` if there is no such type.
pub(super) type Vocabulary<'a> = &'a dyn Fn(&str, &str) -> Option<Verdict>;

#[derive(Debug)]
pub(crate) struct Flaw {
    /// The bytes of the value that are at fault.
    pub range: Range<usize>,
    /// A clause for the message. It is empty where the name of the type says all.
    pub reason: Cow<'static, str>,
    /// Whether the value is valid, and only unlikely to be meant.
    pub is_doubt: bool,
}

impl Flaw {
    pub fn at(range: Range<usize>, reason: impl Into<Cow<'static, str>>) -> Flaw {
        Flaw { range, reason: reason.into(), is_doubt: false }
    }

    pub fn whole(value: &str, reason: impl Into<Cow<'static, str>>) -> Flaw {
        Flaw::at(0..value.len(), reason)
    }

    /// A flaw in `part`, which is a slice of `value`.
    pub fn of_part(value: &str, part: &str, reason: impl Into<Cow<'static, str>>) -> Flaw {
        Flaw::whole(part, reason).within(value, part)
    }

    /// Moves a flaw that was found in `part` to its place in `value`, of which that is a slice.
    pub fn within(mut self, value: &str, part: &str) -> Flaw {
        let offset = offset_of(part, value);
        self.range = self.range.start + offset..self.range.end + offset;
        self
    }

    pub fn doubt(self) -> Flaw {
        Flaw { is_doubt: true, ..self }
    }

    /// Gives a flaw that has no reason this one: that `part` is not what was `expected`.
    pub fn or_not(mut self, part: &str, expected: &str) -> Flaw {
        if self.reason.is_empty() {
            self.reason = format!("`{}` is not {expected}", short(part)).into();
        }
        self
    }
}

/// Where `part`, a slice of `value`, starts in it.
pub(crate) fn offset_of(part: &str, value: &str) -> usize {
    part.as_ptr().addr().saturating_sub(value.as_ptr().addr()).min(value.len())
}

/// Whether a verdict lets the value stand.
pub(crate) fn passes(verdict: &Verdict) -> bool {
    verdict.as_ref().err().is_none_or(|flaw| flaw.is_doubt)
}
