//! The HTML scanner by itself, for users who want tokens and no tree.

use std::fmt;
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::error::Error;
use crate::base::limits::{Limit, Limits};
use crate::dtd::{Dtd, Syntax};
use crate::parser::html::Unfit;
use crate::scanner::Scanner;
use crate::scanner::states::html::{Html, TextMode};
use crate::store::Store;
use crate::store::sources::Source;
use crate::store::token::TokenKind;
use crate::store::view::Token;

/// The HTML standard's tokenizer. It gives tags as they are written: none is implied or dropped.
///
/// After a start tag it reads the text as the element's row says, so a script is one token. A
/// parser knows more, such as whether a `title` is in an `svg`; [`Tokenizer::set_mode`] lets the
/// caller say so.
///
/// ```
/// use pleach::{Dtd, Token, Tokenizer};
///
/// let mut tokens = Tokenizer::new(&Dtd::html(), "<a href=/tea>Tea &amp; cake")?;
/// let Some(Token::Start(tag)) = tokens.next_token() else { panic!() };
/// assert_eq!((tag.name(), tag.span().unwrap().range()), ("a", 0..13));
/// let Some(Token::Text(text)) = tokens.next_token() else { panic!() };
/// assert_eq!(text.as_str(), "Tea & cake");
/// # Ok::<(), pleach::Error>(())
/// ```
pub struct Tokenizer {
    scanner: Scanner<Html>,
    input: Arc<String>,
}

impl Tokenizer {
    /// A tokenizer at the start of `text`.
    ///
    /// # Errors
    ///
    /// Text of a gigabyte or more is past [`Limit::Size`]. A table that is not one of HTML is
    /// [`Unsupported`](crate::ErrorKind::Unsupported): [stream](crate::Parser::stream) those.
    pub fn new(dtd: &Dtd, text: &str) -> Result<Tokenizer, Error> {
        if dtd.syntax() != Syntax::Html {
            return Err(Unfit::NotHtml(dtd.syntax()).into());
        }
        // One token can decode to three times its length, and both must fit in 32-bit offsets.
        const MOST: u64 = (1 << 30) - 1;
        if text.len() as u64 > MOST {
            return Err(Error::limit(Limit::Size, MOST));
        }
        let store = Store::new(Source::new(text.to_owned()), dtd.clone(), Limits::default(), true);
        Ok(Tokenizer { input: store.input(), scanner: Scanner::new(store, Html::default()) })
    }

    /// Reads what follows as the content of `element`, in the given mode.
    pub fn set_mode(&mut self, mode: TextMode, element: &str) {
        let element = self.scanner.store.names_mut().intern(element);
        self.scanner.states.enter(mode, element);
    }

    /// The next token, or `None` at the end.
    pub fn next_token(&mut self) -> Option<Token<'_>> {
        let store = &mut self.scanner.store;
        store.forget_tokens();
        store.truncate_diagnostics(0);
        let token = self.scanner.next_token(&self.input)?;
        if token.kind == TokenKind::StartTag {
            let traits = self.scanner.store.names().traits(token.name);
            self.scanner.states.enter(TextMode::of(traits, token.is_self_closing()), token.name);
        }
        Some(Token::new(&self.scanner.store, token))
    }

    /// The errors that the last call of [`Tokenizer::next_token`] met.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.scanner.store.diagnostics()
    }
}

impl fmt::Debug for Tokenizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tokenizer").field("at", &self.scanner.at).finish_non_exhaustive()
    }
}
