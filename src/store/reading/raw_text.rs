//! Where the text of a `script`, a `style`, a `title` or their like ends.

use crate::base::search::{ends_name, has_word, skip};
use crate::dtd::rule::Rule;
use crate::dtd::table::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Escape {
    /// The element is no script, and has no escapes.
    Never,
    /// §13.2.5.4, script data.
    None,
    /// §13.2.5.20: after `<!--`.
    Escaped,
    /// §13.2.5.27: after `<!--` and a script's start tag, which hides the next end tag.
    DoubleEscaped,
}

/// The search for an element's end tag.
pub(crate) struct RawText<'a> {
    table: &'a Table,
    name: &'a [u8],
    escape: Escape,
}

impl<'a> RawText<'a> {
    /// Nothing ends the text of an element with no name.
    pub fn new(table: &'a Table, name: &'a str, is_script: bool) -> RawText<'a> {
        let escape = if is_script { Escape::None } else { Escape::Never };
        RawText { table, name: name.as_bytes(), escape }
    }

    /// Whether a `>` matters, as it may end an escape.
    #[inline]
    pub fn is_escaped(&self) -> bool {
        matches!(self.escape, Escape::Escaped | Escape::DoubleEscaped)
    }

    /// Whether the end tag starts at `at`. Each `<` must be shown to it in turn and, while the
    /// text [is escaped](Self::is_escaped), each `>`.
    #[inline(always)]
    pub fn ends_at(&mut self, text: &str, at: usize) -> bool {
        let (before, rest) = text.as_bytes().split_at(at);
        self.escape = match (self.escape, rest) {
            (_, [b'>', ..]) if self.is_escaped() && before.ends_with(b"--") => Escape::None,
            (Escape::DoubleEscaped, [b'<', b'/', ..]) if self.names_script(text, at + 2) => {
                Escape::Escaped
            }
            (Escape::DoubleEscaped, _) => return false,
            (_, [b'<', b'/', tag @ ..]) => return self.is_own_name(tag),
            (Escape::None, [b'<', b'!', b'-', b'-', ..]) => Escape::Escaped,
            (Escape::Escaped, [b'<', ..]) if self.names_script(text, at + 1) => {
                Escape::DoubleEscaped
            }
            _ => return false,
        };
        false
    }

    /// Whether an element that holds this text would end at its own end tag, and no sooner.
    pub fn can_hold(mut self, text: &str) -> bool {
        let mut angles = memchr::memchr2_iter(b'<', b'>', text.as_bytes());
        !angles.any(|at| self.ends_at(text, at)) && self.escape != Escape::DoubleEscaped
    }

    /// The standard's "appropriate end tag token".
    #[inline]
    fn is_own_name(&self, tag: &[u8]) -> bool {
        !self.name.is_empty()
            && tag.get(self.name.len()).is_some_and(|&byte| ends_name(byte))
            && has_word(tag, 0, self.name)
    }

    /// Whether the name of a script element, and nothing more, stands at `at`.
    fn names_script(&self, text: &str, at: usize) -> bool {
        let end = skip(text.as_bytes(), at, |byte| !ends_name(byte) && byte != b'<');
        let is_script = |row| self.table.row(row).rule == Rule::Script;
        text.as_bytes().get(end).is_some_and(|&byte| ends_name(byte))
            && self.table.find(&text[at..end]).is_some_and(is_script)
    }
}
