//! The events that the parser has reported and the reader has yet to deliver.
//!
//! Their order never depends on where a read or a batch happened to end.

use std::ops::Range;

use super::Event;
use crate::base::diagnostic::{Diagnostic, Position, Span};
use crate::store::Store;
use crate::store::token::{Oddity, RawToken, TokenKind};
use crate::store::view::{Instruction, Tag, Text, Token};

pub(super) enum Queued {
    /// It points into the store, and so lasts for one batch.
    Token(RawToken),
    Owned(Box<Owned>),
    Diagnostic(Box<(Diagnostic, Option<Position>)>),
    EndOfInput,
}

/// Text, code, a comment or an instruction that outlives the window.
pub(super) struct Owned {
    pub kind: TokenKind,
    pub target: String,
    pub text: String,
    pub span: Option<Span>,
    /// The parts of the text that are a template's code.
    pub code: Vec<Range<usize>>,
    /// Whether XML text was written with a character reference.
    pub holds_reference: bool,
}

impl Owned {
    pub fn new(store: &Store, token: RawToken) -> Box<Owned> {
        let (target, text) = match Token::new(store, token) {
            Token::Instruction(instruction) => (instruction.target(), instruction.data()),
            _ => ("", store.text(token.data.text())),
        };
        let span = store.span(token.extent);
        let has_text = token.kind != TokenKind::Instruction;
        let code = if has_text { store.code_in(token.data.text()).collect() } else { Vec::new() };
        let (kind, holds_reference) = (token.kind, token.oddity == Oddity::HoldsReference);
        Box::new(Owned {
            kind,
            target: target.into(),
            text: text.into(),
            span,
            code,
            holds_reference,
        })
    }

    pub fn size(&self) -> usize {
        size_of::<Owned>() + self.target.len() + self.text.len()
    }

    fn event(&self) -> Event<'_> {
        let Owned { kind, target, text, span, .. } = self;
        match kind {
            TokenKind::Instruction => {
                Event::Instruction(Instruction { target, data: text, span: *span })
            }
            TokenKind::Comment => Event::Comment(Text { text, span: *span }),
            TokenKind::Code => Event::Code(Text { text, span: *span }),
            _ => Event::Text(Text { text, span: *span }),
        }
    }
}

impl Queued {
    #[inline(always)]
    pub fn event<'a>(&'a self, store: &'a Store) -> Event<'a> {
        match self {
            &Queued::Token(token) => match token.kind {
                TokenKind::StartTag => Event::Start(Tag { store, token }),
                TokenKind::EndTag => Event::End(Tag { store, token }),
                TokenKind::Text => Event::Text(Text::new(store, token)),
                _ => Event::of(Token::new(store, token)),
            },
            Queued::Owned(owned) => owned.event(),
            Queued::Diagnostic(placed) => Event::Diagnostic(&placed.0, placed.1),
            Queued::EndOfInput => Event::EndOfInput,
        }
    }

    pub fn diagnostic(store: &Store, diagnostic: Diagnostic) -> Queued {
        let position = store.position(diagnostic.span());
        Queued::Diagnostic(Box::new((diagnostic, position)))
    }

    #[inline(always)]
    pub fn is_text(&self) -> bool {
        match self {
            Queued::Token(token) => token.kind == TokenKind::Text,
            Queued::Owned(owned) => owned.kind == TokenKind::Text,
            _ => false,
        }
    }

    /// The bytes that it takes up, as [`Limit::Token`](crate::Limit::Token) counts them.
    pub fn length(&self, store: &Store) -> u64 {
        match self {
            Queued::Token(token) => {
                store.span(token.extent).map_or(0, |span| span.end() - span.start())
            }
            Queued::Owned(owned) => owned.text.len() as u64,
            _ => 0,
        }
    }

    /// Makes text independent of the store.
    fn own(&mut self, store: &Store) {
        if let Queued::Token(token) = *self {
            *self = Queued::Owned(Owned::new(store, token));
        }
    }
}

/// Empties a batch. Dropping would be a call for each token, which owns nothing.
pub(super) fn clear(batch: &mut Vec<Queued>) {
    batch.drain(..).filter(|event| matches!(event, Queued::Token(_))).for_each(std::mem::forget);
}

#[derive(Default)]
pub(super) struct Queue {
    events: Vec<Queued>,
    /// How many of the store's diagnostics have been seen.
    seen: usize,
    /// Diagnostics from the last window, for a token that had not been reached yet.
    waiting: Vec<Queued>,
    /// The length of the longest text that was joined from pieces.
    pub longest_joined: usize,
}

impl Queue {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Whether the last event is text, to which more may yet be added.
    #[inline(always)]
    pub fn ends_in_text(&self) -> bool {
        self.events.last().is_some_and(Queued::is_text)
    }

    #[inline(always)]
    fn has_news(&self, store: &Store) -> bool {
        store.diagnostics().len() + self.waiting.len() != self.seen
    }

    fn collect_news(&mut self, store: &Store) {
        let news = store.diagnostics().iter().skip(self.seen).cloned();
        self.waiting.extend(news.map(|diagnostic| Queued::diagnostic(store, diagnostic)));
        self.seen = store.diagnostics().len();
    }

    #[cold]
    #[inline(never)]
    fn push_news(&mut self, store: &Store) {
        self.collect_news(store);
        self.events.append(&mut self.waiting);
    }

    /// Adds an event, after the diagnostics that led up to it.
    #[inline(always)]
    pub fn push(&mut self, store: &Store, event: Queued) {
        if self.has_news(store) {
            self.push_news(store);
        }
        self.events.push(event);
    }

    #[inline(always)]
    pub fn push_token(&mut self, store: &Store, token: RawToken) {
        self.push(store, Queued::Token(token.by_field()));
    }

    /// Adds the diagnostics so far, and `extra`, without breaking a run of text.
    pub fn interject(&mut self, store: &Store, extra: Option<Queued>) {
        let text = self.events.pop_if(|last| last.is_text());
        self.push_news(store);
        self.events.extend(extra.into_iter().chain(text));
    }

    /// Adds text, and says whether it went on a run that had already begun.
    #[inline(always)]
    pub fn push_text(&mut self, store: &Store, text: &RawToken) -> bool {
        let joins = self.ends_in_text() && text.kind == TokenKind::Text;
        if joins {
            self.join(store, text.by_field());
        } else {
            self.push_token(store, *text);
        }
        joins
    }

    #[inline(never)]
    fn join(&mut self, store: &Store, text: RawToken) {
        self.interject(store, None);
        let Some(last) = self.events.last_mut() else { return };
        last.own(store);
        if let Queued::Owned(run) = last {
            let (code, length) = (store.code_in(text.data.text()), run.text.len());
            run.code.extend(code.map(|piece| length + piece.start..length + piece.end));
            run.text.push_str(store.text(text.data.text()));
            run.holds_reference |= text.oddity == Oddity::HoldsReference;
            let end = store.span(text.extent);
            run.span = run.span.map(|start| end.map_or(start, |end| start.through(end)));
            self.longest_joined = self.longest_joined.max(run.text.len());
        }
    }

    /// Moves the events to the empty `batch`. Unless `is_last`, an unfinished run of text stays.
    pub fn hand_over(&mut self, store: &mut Store, batch: &mut Vec<Queued>, is_last: bool) {
        if is_last {
            self.push_news(store);
        }
        self.collect_news(store);
        store.truncate_diagnostics(0);
        self.seen = 0;
        std::mem::swap(&mut self.events, batch);
        if let Some(mut text) = batch.pop_if(|last| !is_last && last.is_text()) {
            text.own(store);
            self.events.push(text);
        }
    }
}
