//! Reads a value from left to right, for the grammars that need to look no further ahead.

use super::flaw::{Flaw, Verdict};

pub(super) struct ValueCursor<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> ValueCursor<'a> {
    /// Reads all of `text` by `grammar`.
    pub fn read_all(text: &'a str, grammar: impl FnOnce(&mut Self) -> Verdict) -> Verdict {
        let mut cursor = ValueCursor { text, at: 0 };
        let verdict = grammar(&mut cursor);
        if !cursor.is_done() && verdict.as_ref().err().is_none_or(|flaw| flaw.is_doubt) {
            return Err(Flaw::at(cursor.at..text.len(), "it should have ended here"));
        }
        verdict
    }

    pub fn is_done(&self) -> bool {
        self.at == self.text.len()
    }

    pub fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.find(|each| !fits(each)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub fn digits(&mut self) -> &'a str {
        self.take_while(|each| each.is_ascii_digit())
    }

    /// Passes the next character if it is one of `these`.
    pub fn take(&mut self, these: &str) -> Option<char> {
        self.take_if(|next| these.contains(next))
    }

    pub fn take_if(&mut self, fits: impl Fn(char) -> bool) -> Option<char> {
        let next = self.text[self.at..].chars().next().filter(|&next| fits(next))?;
        self.at += next.len_utf8();
        Some(next)
    }

    pub fn expect(&mut self, wanted: char) -> Verdict {
        match self.take_if(|next| next == wanted) {
            Some(_) => Ok(()),
            None => Err(self.lacks(&format!("`{wanted}`"))),
        }
    }

    /// The flaw that `what` should have come next.
    pub fn lacks(&self, what: &str) -> Flaw {
        match self.text[self.at..].chars().next() {
            Some(next) => {
                Flaw::at(self.at..self.at + next.len_utf8(), format!("{what} should stand here"))
            }
            None => Flaw::whole(self.text, format!("it ends where {what} should follow")),
        }
    }
}
