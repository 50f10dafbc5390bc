//! Reads an expression's tokens (section 3.7). The parser asks for the ones that may come next,
//! which settles whether `*` or `div` is a name or an operator.

use crate::input::characters::{continues_name, starts_name};
use crate::query::xpath::fault::XPathFault;
use crate::query::xpath::value::{is_space, parse_number};

/// The error is the byte at which something is wrong, and what is.
pub(super) type Result<T> = std::result::Result<T, (usize, XPathFault)>;

/// It always stands at a token or at the end.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    length: usize,
    rest: &'t str,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Cursor<'t> {
        let rest = text.trim_start_matches('\u{FEFF}').trim_start_matches(is_space);
        Cursor { length: text.len(), rest }
    }

    pub fn at(self) -> usize {
        self.length - self.rest.len()
    }

    pub fn peek(self) -> Option<char> {
        self.rest.chars().next()
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (token, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start_matches(is_space);
        token
    }

    /// Takes this symbol or whole word, if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest.starts_with(token)
            && (name_length(token) == 0 || name_length(self.rest) == token.len());
        if is_next {
            self.take(token.len());
        }
        is_next
    }

    /// Takes the first of these tokens that comes next, and gives its meaning.
    pub fn choose<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(token, _)| self.eat(token)).map(|&(_, meaning)| meaning)
    }

    pub fn require(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { self.expected(&format!("`{token}`")) }
    }

    pub fn expected<T>(self, wanted: &str) -> Result<T> {
        let wanted = wanted.to_owned();
        let found = match (&self.rest[..name_length(self.rest)], self.peek()) {
            (_, None) => return Err((self.at(), XPathFault::Incomplete { wanted })),
            ("", Some(symbol @ ('"' | '\''))) => symbol.to_string(),
            ("", Some(symbol)) => symbol.escape_debug().to_string(),
            (name, _) => name.to_owned(),
        };
        Err((self.at(), XPathFault::Unexpected { wanted, found }))
    }

    /// `name`, `prefix:name` or `prefix:*`.
    pub fn name(&mut self) -> Option<&'t str> {
        let first = name_length(self.rest);
        let second = match self.rest[first..].strip_prefix(':') {
            Some(local) if local.starts_with('*') => 1,
            Some(local) => name_length(local),
            None => 0,
        };
        (first > 0).then(|| self.take(if second > 0 { first + 1 + second } else { first }))
    }

    pub fn literal(&mut self) -> Result<Option<&'t str>> {
        let Some(quote @ ('"' | '\'')) = self.peek() else { return Ok(None) };
        match self.rest[1..].find(quote) {
            Some(length) => Ok(Some(&self.take(length + 2)[1..=length])),
            None => Err((self.at(), XPathFault::UnclosedString(quote))),
        }
    }

    pub fn number(&mut self) -> Option<f64> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let whole = digits(self.rest);
        let fraction = self.rest[whole..].strip_prefix('.').map(digits);
        (whole + fraction.unwrap_or(0) > 0)
            .then(|| parse_number(self.take(whole + fraction.map_or(0, |digits| 1 + digits))))
    }
}

/// The length of the name without a colon that starts the text.
fn name_length(text: &str) -> usize {
    let end = text.find(|character| character == ':' || !continues_name(character));
    if text.starts_with(starts_name) { end.unwrap_or(text.len()) } else { 0 }
}
