//! The SGML parser. The table says where omitted tags belong, and how to go on after a fault.

mod attributes;
mod elements;
mod omission;
mod prolog;
mod recovery;
mod references;
mod sdata;
mod text;
mod types;

use std::ops::Range;

use self::attributes::AttributeLists;
use self::elements::Open;
use self::references::Referents;
use self::text::{Record, Run};
use self::types::Types;
use super::Parser;
use crate::base::diagnostic::{Code, html, sgml as codes};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::declarations::{Loader, Status, literal};
use crate::scanner::Scanner;
use crate::scanner::states::sgml::entities::Frame;
use crate::scanner::states::sgml::{Details, Lexeme, Mode, Sgml};
use crate::store::Store;
use crate::store::sink::findings::{Findings, Notes, Original};
use crate::store::sink::{Insertion, Progress, Rules, Sink};
use crate::store::token::{Payload, RawAttribute, RawToken, Slice, TokenKind};

/// Which part of the document the parser has reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Start,
    BeforeDoctype,
    BeforeRoot,
    FromRootOn,
    Done,
}

pub(super) struct SgmlRules<K: Sink> {
    scanner: Scanner<Sgml>,
    sink: K,
    loader: Loader,
    stage: Stage,
    is_pedantic: bool,
    has_mixed_line_ends: bool,
    types: Types,
    lists: AttributeLists,
    referents: Referents,
    /// The stack of open elements, with the document at the bottom.
    open: Vec<Open<K::Node>>,
    /// How many elements of each name are open, indexed by the name's id.
    open_counts: Vec<u32>,
    open_at_end: usize,
    most_depth: u64,
    /// How many more open elements failed searches may visit. See [`SgmlRules::search`].
    patience: usize,
    run: Run,
    record: Record,
    /// How many `INCLUDE` marked sections are open. The scanner tracks a CDATA or RCDATA one.
    sections: usize,
    /// The stretches of the tree's text that stand for something else, such as SDATA, for ESIS.
    marks: Vec<(Slice, Original)>,
}

impl<K: Sink> SgmlRules<K> {
    pub fn new(parser: &Parser, store: Store, sink: K) -> Result<SgmlRules<K>> {
        let states = Sgml::new(store.names().table(), Frame::default());
        Ok(SgmlRules {
            loader: parser.loader()?,
            stage: Stage::Start,
            is_pedantic: parser.pedantic,
            has_mixed_line_ends: false,
            types: Types::new(store.names().dtd()),
            lists: AttributeLists::default(),
            referents: Referents::default(),
            open: vec![Open::document(sink.root())],
            open_counts: Vec::new(),
            open_at_end: 0,
            most_depth: store.limits().get(Limit::Depth),
            patience: omission::FIRST_PATIENCE,
            run: Run::default(),
            record: Record::default(),
            sections: 0,
            marks: Vec::new(),
            scanner: Scanner { store, at: 0, start: 0, states },
            sink,
        })
    }

    /// Parses on in the current entity. `None` means that another entity has become current.
    fn read(&mut self, input: &str) -> Result<Option<Progress>> {
        let depth = self.scanner.states.entities.depth();
        while let Some(lexeme) = self.scanner.next_lexeme(input) {
            match lexeme {
                Lexeme::Data => self.data_and_record_end(input)?,
                Lexeme::RecordEnd => self.record_end()?,
                Lexeme::StartTag => self.start_tag(input)?,
                Lexeme::EndTag => self.end_tag(input)?,
                Lexeme::Separator => continue,
                Lexeme::Declaration => {
                    if !self.declaration(input)? {
                        break;
                    }
                }
                Lexeme::End if self.scanner.leave() => return Ok(None),
                Lexeme::End => return Ok(Some(self.finish())),
                rare => self.rare_token(input, rare)?,
            }
            if self.sink.needs_attention(&self.scanner.store)
                && self.sink.attend(&self.scanner.store, self.scanner.extent())?
            {
                return Ok(Some(Progress::Paused));
            } else if self.scanner.states.entities.depth() != depth {
                return Ok(None);
            }
        }
        self.scanner.at = self.scanner.start;
        Ok(Some(Progress::Starved))
    }

    #[inline(never)]
    fn rare_token(&mut self, input: &str, lexeme: Lexeme) -> Result<()> {
        if matches!(lexeme, Lexeme::Reference | Lexeme::Function | Lexeme::Section)
            && self.open.len() == 1
        {
            self.content_at_top()?;
        }
        let Details { ref inner, character, delimiter, status, .. } = self.scanner.states.details;
        let inner = inner.clone();
        match lexeme {
            Lexeme::RecordStart => self.record_start(input)?,
            Lexeme::Character => self.character(character, true)?,
            Lexeme::UnusedCharacter => self.character(character, false)?,
            Lexeme::Function => self.function(character),
            Lexeme::Reference => self.reference(input, inner)?,
            Lexeme::ShortReference => self.short_reference(input, delimiter)?,
            Lexeme::NullEndTag => self.null_end_tag(),
            Lexeme::Comment => self.comment(input, inner),
            Lexeme::Instruction => self.instruction(&literal::with_line_feeds(&input[inner])),
            Lexeme::Section => self.section(status),
            Lexeme::SectionEnd => self.section_end(input)?,
            _ => {}
        }
        Ok(())
    }

    fn leaf(&mut self, kind: TokenKind, data: impl Into<Payload>) {
        let (place, token) = (self.place(), RawToken::new(kind, data, self.scanner.extent()));
        self.sink.leaf(&mut self.scanner.store, place, &token);
        self.record.note_markup();
    }

    fn comment(&mut self, input: &str, text: Range<usize>) {
        self.flush_text();
        let text = match literal::with_line_feeds(&input[text.clone()]) {
            std::borrow::Cow::Borrowed(_) => self.slice(input, text),
            changed => self.scanner.store.write(&changed),
        };
        self.leaf(TokenKind::Comment, text);
    }

    /// Adds a processing instruction, whose first word is its target. ESIS needs it in one stretch.
    fn instruction(&mut self, mut text: &str) {
        if !self.scanner.states.is_from_dtd {
            text = text.strip_suffix('?').unwrap_or(text);
            if self.stage < Stage::BeforeRoot && text.starts_with("xml ") {
                return;
            }
        }
        self.flush_text();
        let store = &mut self.scanner.store;
        let target = text.find(|each: char| each.is_ascii_whitespace()).unwrap_or(text.len());
        let data = text.len() - text[target..].trim_ascii_start().len();
        let whole = store.write(text);
        let pair = RawAttribute::new(whole.split_at(target).0, whole.split_at(data).1);
        let data = store.push_attributes([pair]);
        self.leaf(TokenKind::Instruction, data);
    }

    fn section(&mut self, status: Status) {
        self.record.note_markup();
        match status {
            Status::Include => self.sections += 1,
            Status::Rcdata => self.scanner.states.section = Some(Mode::Rcdata),
            Status::Cdata => self.scanner.states.section = Some(Mode::Cdata),
            Status::Ignore => {}
        }
    }

    fn section_end(&mut self, input: &str) -> Result<()> {
        if self.scanner.states.section.take().is_none() {
            let Some(left) = self.sections.checked_sub(1) else {
                self.fault(codes::BAD_MARKUP, |_| "`]]>` ends no marked section".into());
                return self.data(input);
            };
            self.sections = left;
        }
        self.record.note_markup();
        Ok(())
    }

    fn finish(&mut self) -> Progress {
        // A fault here belongs to the last line, not to the one that its line end would start.
        let length = self.scanner.store.source().text.trim_ascii_end().len();
        (self.scanner.start, self.scanner.at) = (length, length);
        if self.stage < Stage::FromRootOn {
            self.warn(codes::BAD_MARKUP, "the document has no root element".into());
        }
        if self.sections > 0 || self.scanner.states.section.is_some() {
            self.fault(codes::BAD_MARKUP, |_| "a marked section lacks its closing `]]>`".into());
        }
        if let Some(open) = self.open[1..].iter_mut().rfind(|open| !open.omits_end) {
            open.omits_end = true;
            let name = self.scanner.store.names().spelling(open.name);
            let message =
                format!("the input ends inside `{name:.60}`, so it may have been cut short");
            self.warn(html::UNCLOSED_ELEMENT, message);
            self.open_at_end = self.open.len() - 1;
        }
        self.close_down_to(1);
        self.flush_text();
        self.stage = Stage::Done;
        Progress::Done
    }

    /// Records a fault at the current token.
    #[cold]
    fn fault(&mut self, code: Code, message: impl FnOnce(&Store) -> String) {
        self.scanner.fault(code, self.scanner.extent(), message);
    }

    /// Records a fault that even a caller who asks for no diagnostics must be able to learn of.
    #[cold]
    fn warn(&mut self, code: Code, message: String) {
        let extent = self.scanner.extent();
        self.scanner.states.has_faults = true;
        self.scanner.store.record(code, extent, Some(message));
    }

    #[cold]
    fn locate(&self, error: Error) -> Error {
        match error.position() {
            None => self.scanner.store.locate(error, self.scanner.extent()),
            Some(_) => error,
        }
    }

    #[inline]
    fn place(&self) -> Insertion<K::Node> {
        Insertion::In(self.current().node)
    }

    /// Turns a range of `input` into a slice of the store, copying it if `input` is an entity's.
    #[inline(always)]
    fn slice(&mut self, input: &str, range: Range<usize>) -> Slice {
        if self.scanner.states.frame.is_document() {
            Slice::new(range.start, range.end)
        } else {
            self.scanner.store.write(&input[range])
        }
    }
}

impl<K: Sink> Rules<K> for SgmlRules<K> {
    fn advance(&mut self) -> Result<Progress> {
        self.loader.set_read(self.scanner.store.bytes_read());
        if K::FORGETS {
            self.lists.forget_slices();
        }
        if self.stage == Stage::Done {
            return Ok(Progress::Done);
        } else if self.stage == Stage::Start && !self.begin() {
            return Ok(Progress::Starved);
        }
        loop {
            let input = self.scanner.states.frame.text.clone();
            let input = input.unwrap_or_else(|| self.scanner.store.input());
            if let Some(progress) = self.read(&input).map_err(|error| self.locate(error))? {
                return Ok(progress);
            }
        }
    }

    /// Keeps the text that the sink has not had yet, and the whole window while an entity is open.
    fn release_window(&mut self) -> usize {
        if !self.scanner.states.frame.is_document() {
            return 0;
        }
        let length = self.run.release(self.scanner.at);
        self.scanner.at -= length;
        self.scanner.start = self.scanner.at;
        let plain_until = &mut self.scanner.states.frame.records.plain_until;
        *plain_until = plain_until.saturating_sub(length);
        length
    }

    fn parts(&self) -> (&Store, &K) {
        (&self.scanner.store, &self.sink)
    }

    fn parts_mut(&mut self) -> (&mut Store, &mut K) {
        (&mut self.scanner.store, &mut self.sink)
    }

    fn open_at_end(&self) -> usize {
        self.open_at_end
    }

    fn into_parts(self: Box<Self>) -> (Store, K, Findings) {
        let sgml = Notes { has_faults: self.scanner.states.has_faults, marks: self.marks };
        let findings = Findings { sgml, open_at_end: self.open_at_end, ..Findings::default() };
        (self.scanner.store, self.sink, findings)
    }
}
