//! SGML's tokens.
//!
//! What counts as markup depends on the open elements, so the parser sets the [`Context`] after
//! each token. SGML has tokens that the other syntaxes lack, such as a record end, so its states
//! return a [`Lexeme`]. They only move the scanner, and leave it to the parser to open entities and
//! sections. So a token that a stream's window cuts short can simply be scanned again.

pub(crate) mod entities;
mod lookahead;
mod markup;
mod records;
pub(crate) mod short_references;
mod tag;
mod text;

use std::collections::HashMap;
use std::ops::Range;

use self::entities::{Entities, Frame};
use self::short_references::{MapId, Maps};
pub(crate) use self::tag::Close;
use self::text::StateText;
use crate::base::diagnostic::Code;
use crate::declarations::Status;
use crate::dtd::concrete::Concrete;
use crate::dtd::table::Table;
use crate::scanner::Scanner;
use crate::store::Store;
use crate::store::names::NameId;
use crate::store::reading::tags::sgml::{Specification, skip_separators};
use crate::store::token::Extent;

/// No state looks further than this past its token, unless it says so in [`Sgml::reach`].
const MARGIN: usize = 16;

/// The sort of the token from `scanner.start` to `scanner.at`. All else about the token is kept in
/// [`Details`], so that this fits in a register.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lexeme {
    /// Characters that stand for themselves. A line feed among them is a record end that counts.
    Data,
    RecordStart,
    RecordEnd,
    /// A numeric character reference, such as `&#65;`.
    Character,
    /// A reference such as `&#151;` to a number that the document character set marks as unused.
    UnusedCharacter,
    /// A named character reference such as `&#RE;`, which acts as its character would.
    Function,
    /// A general entity reference, `&name;`.
    Reference,
    ShortReference,
    StartTag,
    EndTag,
    /// The `/` that ends `<tt/x/`.
    NullEndTag,
    Comment,
    Instruction,
    /// The `<!` and keyword of a markup declaration. The parser reads the rest.
    Declaration,
    /// The head of a marked section or, if that is ignored, all of it.
    Section,
    SectionEnd,
    /// Blanks between elements.
    Separator,
    /// The end of an entity or of the document.
    End,
}

/// The details of the last token. Each field is valid only after a token of the sort that sets it.
#[derive(Default)]
pub(crate) struct Details {
    /// The name of a tag. The empty tags `<>` and `</>` have none.
    pub name: Option<NameId>,
    pub close: Close,
    pub specifications: Vec<Specification>,
    /// The range, in the current text, of an entity's name, a keyword, a comment or an instruction.
    pub inner: Range<usize>,
    pub character: char,
    /// The index of a short reference's delimiter.
    pub delimiter: usize,
    pub status: Status,
}

/// The recognition mode of an element's content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Element content, in which blanks only separate.
    #[default]
    Elements,
    Mixed,
    /// Text and references, up to an end tag.
    Rcdata,
    /// Text, up to an end tag.
    Cdata,
}

/// The state of the open elements that decides which delimiters are recognised.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    pub mode: Mode,
    pub map: Option<MapId>,
    /// Whether `/` ends an element.
    pub has_null_end: bool,
}

pub(crate) struct Sgml {
    pub concrete: Concrete,
    pub context: Context,
    /// The mode of the open marked section, if that is CDATA or RCDATA.
    pub section: Option<Mode>,
    pub frame: Frame,
    pub entities: Entities,
    pub maps: Maps,
    pub details: Details,
    /// Whether the document has a fault, reported or not.
    pub has_faults: bool,
    /// A cache of the status that each parameter entity gives a marked section.
    statuses: HashMap<String, Option<Status>>,
    /// For each row, whether a DTD declared it. Such an element's tags follow ISO 8879 strictly.
    pub is_strict: Vec<bool>,
    /// Whether a DTD declared any element.
    pub is_from_dtd: bool,
    /// How far the current token looked ahead, if that is more than [`MARGIN`] past its end.
    reach: usize,
}

impl Sgml {
    /// Makes the scanner's state for a table. `frame` is the document's own.
    pub fn new(table: &Table, frame: Frame) -> Sgml {
        let declared = table.declarations.as_deref();
        let concrete = declared.map_or_else(Concrete::lenient, |it| it.concrete.clone());
        let mut is_strict = vec![false; table.rows.len()];
        for &row in declared.iter().flat_map(|declared| &declared.elements) {
            is_strict[row as usize] = true;
        }
        let mut states = Sgml {
            maps: Maps::new(declared),
            concrete,
            context: Context::default(),
            section: None,
            frame,
            entities: Entities::default(),
            details: Details::default(),
            has_faults: false,
            statuses: HashMap::new(),
            is_from_dtd: is_strict.contains(&true),
            is_strict,
            reach: 0,
        };
        states.settle_line_ends();
        states
    }
}

/// A state object. It consumes `input` from `scanner.at` on.
trait State {
    fn handle(self, scanner: &mut Scanner<Sgml>, input: &str) -> Lexeme;
}

impl Scanner<Sgml> {
    /// Scans the next token. `None` asks for more of the document.
    #[inline(always)]
    pub fn next_lexeme(&mut self, input: &str) -> Option<Lexeme> {
        self.start = self.at;
        if self.is_whole() {
            Some(StateText.handle(self, input))
        } else {
            self.next_in_window(input)
        }
    }

    #[inline(never)]
    fn next_in_window(&mut self, input: &str) -> Option<Lexeme> {
        let (reported, records) = (self.store.diagnostics().len(), self.states.frame.records);
        self.states.reach = 0;
        let lexeme = StateText.handle(self, input);
        if self.at.max(self.states.reach) + MARGIN <= input.len() {
            return Some(lexeme);
        }
        (self.at, self.states.frame.records) = (self.start, records);
        self.store.truncate_diagnostics(reported);
        None
    }

    /// Whether the current text is complete, and not a stream's window with more to come.
    #[inline]
    pub fn is_whole(&self) -> bool {
        self.store.is_last() || !self.states.frame.is_document()
    }

    /// The extent of the current token, for spans and diagnostics.
    #[inline]
    pub fn extent(&self) -> Extent {
        self.states.frame.extent(self.start..self.at)
    }

    /// Records a breach of SGML's rules. `message` runs only if diagnostics are wanted.
    #[cold]
    pub fn fault(&mut self, code: Code, extent: Extent, message: impl FnOnce(&Store) -> String) {
        self.states.has_faults = true;
        self.store.report_with(code, extent, message);
    }

    fn fault_at(&mut self, code: Code, range: Range<usize>, message: &str) {
        self.fault(code, self.states.frame.extent(range), |_| message.to_owned());
    }

    #[inline]
    fn finish(&mut self, lexeme: Lexeme, end: usize) -> Lexeme {
        self.at = end;
        lexeme
    }

    fn finish_around(&mut self, lexeme: Lexeme, inner: Range<usize>, end: usize) -> Lexeme {
        self.states.details.inner = inner;
        self.finish(lexeme, end)
    }

    #[inline]
    fn finish_tag(&mut self, lexeme: Lexeme, name: Option<NameId>, end: usize) -> Lexeme {
        self.states.details.name = name;
        self.finish(lexeme, end)
    }

    /// The end of the name that starts at `at`, if one does.
    #[inline(always)]
    fn name_end(&self, input: &str, at: usize) -> Option<usize> {
        Some(at + self.states.concrete.name(input.get(at..)?)?.len())
    }
}
