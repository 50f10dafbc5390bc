//! The HTML standard's tree construction, §13.2.6. The numbers in this module are its sections.
//!
//! The rules match on what a row says, never on a name: where the standard lists elements, the
//! code has a [`Rule`] or one of the [`Facts`].

mod added;
mod adoption;
mod build;
mod deferred;
mod error;
mod foreign;
mod formatting;
mod fragment;
mod modes;
mod open;
mod report;
mod select;

mod text;

use self::deferred::Deferred;
pub(crate) use self::error::Unfit;
use self::formatting::FormattingList;
pub(super) use self::fragment::Context;
use self::modes::Mode;
use self::open::{BOTTOM, Element, OpenElements};
use self::select::Select;
use crate::base::diagnostic::html as codes;
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::dtd::index::Traits;
use crate::dtd::quirks::QuirksMode;
use crate::dtd::rule::{Facts, Rule};
use crate::scanner::Scanner;
use crate::scanner::states::html::{Html, TextMode};
use crate::store::Store;
use crate::store::reading::integration::Inside;
use crate::store::sink::findings::Findings;
use crate::store::sink::{Progress, Repairs, Rules};
use crate::store::token::{Extent, RawToken, Slice, TokenKind};

/// The rules of the elements whose start tags the parser may imply. A table needs a row for each.
const SUPPLIED: [Rule; 6] =
    [Rule::Root, Rule::Head, Rule::Body, Rule::ColumnGroup, Rule::Section, Rule::Row];

pub(super) struct HtmlParser<K: Repairs> {
    scanner: Scanner<Html>,
    sink: K,
    open: OpenElements<K::Node>,
    formatting: FormattingList,
    deferred: Deferred<K::Node>,
    mode: Mode,
    /// The mode to go back to after raw text.
    original_mode: Mode,
    template_modes: Vec<Mode>,
    selects: Vec<Select<K::Node>>,
    /// §13.2.4.4, the element pointers.
    head: Option<K::Node>,
    form: Option<K::Node>,
    /// The rule of the context element, if a fragment is being parsed.
    context: Option<Rule>,
    /// Whether the fragment has no context element, so each top-level tag picks the mode it needs.
    takes_any_fragment: bool,
    scripting: bool,
    frameset_ok: bool,
    /// Whether foster parenting is on: a node that would go directly into a table goes before it.
    foster_parenting: bool,
    /// Whether the current start tag has opened an element, rather than being dropped or merged.
    has_opened: bool,
    has_table: bool,
    /// Whether a template's code comes first, and may well write the DOCTYPE.
    starts_with_code: bool,
    /// Where the current token is in the source.
    extent: Extent,
    /// The offset just after a start tag such as `<pre>`, at which a line feed is dropped.
    leading_newline: u32,
    /// The end tags of the root and of the body, which close nothing until the input ends.
    late_ends: [Option<Extent>; 2],
    most_depth: u64,
    findings: Findings,
}

/// The sort of a token, as the insertion modes match on it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Start(Rule),
    End(Rule),
    Text,
    /// A comment; or a processing instruction or a template's code, which goes where a comment would.
    Comment,
    Doctype,
    EndOfInput,
}

#[derive(Clone, Copy)]
struct Token {
    class: Class,
    raw: RawToken,
    traits: Traits,
}

impl Token {
    #[inline(always)]
    fn other(class: Class, raw: RawToken) -> Token {
        Token {
            class,
            raw: raw.by_field(),
            traits: Traits { identity: 0, facts: Facts::NONE, rule: Rule::Ordinary, bounds: 0 },
        }
    }
}

impl<K: Repairs> HtmlParser<K> {
    pub fn new(store: Store, sink: K, scripting: bool, context: Context<'_>) -> Result<Box<Self>> {
        if let Some(rule) =
            SUPPLIED.iter().find(|&&rule| store.names().index().members(rule).is_empty())
        {
            return Err(Unfit::MissingRule(*rule).into());
        }
        let mut parser = Box::new(HtmlParser {
            open: OpenElements::new(sink.root(), store.names().len()),
            deferred: Deferred::new(sink.root()),
            most_depth: store.limits().get(Limit::Depth),
            scanner: Scanner::new(store, Html::default()),
            sink,
            formatting: FormattingList::new(),
            mode: Mode::Initial,
            original_mode: Mode::Initial,
            template_modes: Vec::new(),
            selects: Vec::new(),
            head: None,
            form: None,
            context: None,
            takes_any_fragment: false,
            scripting,
            frameset_ok: true,
            foster_parenting: false,
            has_opened: false,
            has_table: false,
            starts_with_code: false,
            extent: Extent::NONE,
            leading_newline: u32::MAX,
            late_ends: [None; 2],
            findings: Findings::default(),
        });
        parser.enter_context(context)?;
        parser.note_foreign_content();
        Ok(parser)
    }

    /// Tells the scanner whether the next token is in foreign content.
    #[inline]
    fn note_foreign_content(&mut self) {
        self.scanner.states.is_foreign = self.open[self.open.top()].inside != Inside::Html;
    }

    /// Handles a token by the standard's rules, and says whether the tree is still within its depth.
    #[inline(never)]
    fn dispatch(&mut self, token: RawToken) -> bool {
        if self.leaf_deferring(token) {
            return true;
        }
        self.stop_deferring();
        match token.kind {
            TokenKind::StartTag => self.start_tag(token),
            TokenKind::EndTag => self.end_tag(token),
            TokenKind::Text | TokenKind::Cdata => self.text(token),
            TokenKind::Doctype => self.process(&mut Token::other(Class::Doctype, token)),
            _ => self.process(&mut Token::other(Class::Comment, token)),
        }
        self.note_foreign_content();
        self.resume_deferring();
        u64::from(self.open.depth()) <= self.most_depth
    }

    #[inline(always)]
    fn start_tag(&mut self, raw: RawToken) {
        let traits = self.scanner.store.names().traits(raw.name);
        let mut tag = Token { class: Class::Start(traits.rule), raw: raw.by_field(), traits };
        self.has_opened = false;
        self.process(&mut tag);
        if (raw.is_self_closing() || traits.facts.has(Facts::VOID | Facts::CDATA | Facts::RCDATA))
            && self.has_opened
        {
            self.settle(raw.is_self_closing());
        }
    }

    /// Ends the element just opened if it has no content, or reads its content as text.
    fn settle(&mut self, is_self_closing: bool) {
        let element = self.open[self.open.top()];
        let facts = element.traits.facts;
        self.has_opened = false;
        let can_self_close = facts.has(Facts::SELF_CLOSING) || element.traits.is_foreign();
        if facts.has(Facts::VOID) || (is_self_closing && can_self_close) {
            return self.close_empty();
        }
        if is_self_closing {
            self.report_tag(
                codes::NON_VOID_HTML_ELEMENT_START_TAG_WITH_TRAILING_SOLIDUS,
                "`/>` does not end `",
                element.name,
                "`",
            );
        }
        self.read_as(TextMode::of(element.traits, false));
    }

    /// Reads the content of the element just opened in `mode`.
    fn read_as(&mut self, mode: TextMode) {
        let Element { name, formatting, .. } = self.open[self.open.top()];
        self.scanner.states.enter(mode, name);
        // If the element were reconstructed later, ordinary text would pass for its raw text.
        if mode != TextMode::Data && formatting != 0 {
            self.unlist(formatting);
        }
        if !matches!(mode, TextMode::Data | TextMode::PlainText) && self.mode != Mode::Text {
            self.original_mode = std::mem::replace(&mut self.mode, Mode::Text);
        }
    }

    #[inline(always)]
    fn end_tag(&mut self, raw: RawToken) {
        let traits = self.scanner.store.names().traits(raw.name);
        self.process(&mut Token { class: Class::End(traits.rule), raw: raw.by_field(), traits });
    }

    #[inline(always)]
    fn text(&mut self, mut raw: RawToken) {
        if raw.extent.start != self.leading_newline || self.drop_leading_newline(&mut raw) {
            self.process(&mut Token::other(Class::Text, raw));
        }
    }

    /// §13.2.7, the end.
    fn finish(&mut self) {
        self.stop_deferring();
        self.extent = Extent::new(self.scanner.at, self.scanner.at);
        self.process(&mut Token::other(
            Class::EndOfInput,
            RawToken::new(TokenKind::Text, Slice::EMPTY, self.extent),
        ));
        let floor = u32::from(self.context.is_some());
        while self.open.depth() > floor {
            match self.late_ends.get(self.open.depth() as usize - 1).copied().flatten() {
                Some(end_tag) if !K::FORGETS && self.mode.is_after_body() => {
                    self.close_top(end_tag)
                }
                _ => self.pop(),
            }
        }
        self.findings.dropped_table_parts &= !self.has_table;
    }

    /// Prepares to return to a stream, which empties the store before the parser goes on.
    fn stop(&mut self, progress: Progress) -> Progress {
        self.stop_deferring();
        self.formatting.copy_attributes(&self.scanner.store);
        progress
    }

    #[cold]
    fn too_deep(&self) -> Error {
        self.scanner.store.locate(Error::limit(Limit::Depth, self.most_depth), self.extent)
    }
}

impl<K: Repairs> Rules<K> for HtmlParser<K> {
    fn advance(&mut self) -> Result<Progress> {
        let input = self.scanner.store.input();
        let input = input.as_str();
        while let Some(token) = self.scanner.next_token(input) {
            let is_handled = match token.kind {
                TokenKind::StartTag => self.start_deferring(token),
                // Such an end tag adds no node, so the sink has nothing new to attend to.
                TokenKind::EndTag if self.end_deferring(token) => {
                    self.extent = token.extent;
                    continue;
                }
                TokenKind::Text => self.text_deferring(token),
                _ => false,
            };
            self.extent = token.extent;
            if !is_handled && !self.dispatch(token.by_field()) {
                return Err(self.too_deep());
            }
            let store = &self.scanner.store;
            if self.sink.needs_attention(store) && self.sink.attend(store, self.extent)? {
                return Ok(self.stop(Progress::Paused));
            }
        }
        if !self.scanner.store.is_last() {
            return Ok(self.stop(Progress::Starved));
        }
        self.finish();
        debug_assert!(self.context.is_some() || self.open.top() == BOTTOM);
        Ok(Progress::Done)
    }

    fn release_window(&mut self) -> usize {
        let used = std::mem::take(&mut self.scanner.at);
        self.leading_newline = if self.leading_newline as usize == used { 0 } else { u32::MAX };
        used
    }

    fn parts(&self) -> (&Store, &K) {
        (&self.scanner.store, &self.sink)
    }

    fn parts_mut(&mut self) -> (&mut Store, &mut K) {
        (&mut self.scanner.store, &mut self.sink)
    }

    fn quirks_mode(&self) -> QuirksMode {
        self.findings.quirks_mode
    }

    fn into_parts(self: Box<Self>) -> (Store, K, Findings) {
        (self.scanner.store, self.sink, self.findings)
    }
}
