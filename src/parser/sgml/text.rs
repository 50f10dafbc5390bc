//! Text, and the rules that say which line ends are part of it (ISO 8879, 7.6.1).

use super::SgmlRules;
use super::types::{Child, Fit};
use crate::base::diagnostic::sgml as codes;
use crate::base::error::Result;
use crate::dtd::concrete::RECORD_START;
use crate::scanner::Scanner;
use crate::store::sink::Sink;
use crate::store::sink::findings::Original;
use crate::store::token::{Extent, RawToken, Slice, TokenKind};

/// The state that decides whether a record end (RE) is data. An RE is ignored if it is first or
/// last in its element, or ends a line of markup alone. So each one waits to see what follows.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    is_waiting: bool,
    line: Line,
}

/// What the current record holds so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Line {
    /// The record holds only markup, such as the element's own start tag.
    #[default]
    Markup,
    Nothing,
    Content,
}

impl Record {
    const AFTER_CONTENT: Record = Record { is_waiting: false, line: Line::Content };

    pub fn note_markup(&mut self) {
        if self.line == Line::Nothing {
            self.line = Line::Markup;
        }
    }

    /// The parent's state after a child ends. An inclusion counts as markup, any other as content.
    #[inline]
    pub fn after_element(interrupted: Option<Record>) -> Record {
        let mut record = interrupted.unwrap_or(Record::AFTER_CONTENT);
        record.note_markup();
        record
    }
}

/// The text since the last node. It stays a stretch of the source for as long as it can.
#[derive(Default)]
pub(super) struct Run {
    verbatim: Slice,
    /// The whole text, once it is no longer one stretch of the source.
    copied: String,
    /// The ranges of `copied` that stand for something else, such as SDATA.
    marks: Vec<(Slice, Original)>,
    /// Where the text is in the source, or `None` while there is no text.
    extent: Option<Extent>,
}

impl Run {
    /// Lets go of up to `most` bytes at the start of a stream's window, and returns how many.
    pub fn release(&mut self, most: usize) -> usize {
        let Some(extent) = self.extent.as_mut().filter(|it| it.start as usize <= most) else {
            return most;
        };
        let is_verbatim = !self.verbatim.is_empty();
        let length = if is_verbatim { extent.start.min(self.verbatim.start) } else { extent.start };
        *extent = Extent { start: extent.start - length, end: extent.end - length };
        if is_verbatim {
            self.verbatim.start -= length;
            self.verbatim.end -= length;
        }
        length as usize
    }
}

impl<K: Sink> SgmlRules<K> {
    /// Infers the tags that text needs here, and says whether that changed the active delimiters.
    #[inline(always)]
    pub(super) fn accept_text(&mut self) -> Result<bool> {
        if self.current().is_in_text {
            return Ok(false);
        }
        let before = self.scanner.states.context;
        if let Fit::Model(progress) = self.find_place(Child::TEXT, 0)? {
            let parent = self.current_mut();
            (parent.progress, parent.is_in_text) = (progress, true);
        }
        let after = self.scanner.states.context;
        Ok(before.map != after.map || before.has_null_end != after.has_null_end)
    }

    #[inline(always)]
    pub(super) fn data_and_record_end(&mut self, input: &str) -> Result<()> {
        self.data(input)?;
        if self.scanner.take_record_end(input) {
            self.record = Record { is_waiting: true, line: Line::Nothing };
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn data(&mut self, input: &str) -> Result<()> {
        if self.accept_text()? {
            self.scanner.at = input.ceil_char_boundary(self.scanner.start + 1);
        }
        self.keep_record_end();
        self.record = Record::AFTER_CONTENT;
        let (piece, run) = (Slice::new(self.scanner.start, self.scanner.at), &mut self.run);
        let is_document = self.scanner.states.frame.is_document();
        if is_document && run.extent.is_none() {
            run.verbatim = piece;
        } else if is_document && run.copied.is_empty() && run.verbatim.end == piece.start {
            run.verbatim.end = piece.end;
        } else {
            self.copy(&input[piece.range()]);
        }
        self.extend_run(self.scanner.extent());
        Ok(())
    }

    /// Places and adds text that differs from its source, such as a character reference's.
    pub(super) fn replaced_data(&mut self, text: &str, original: Option<Original>) -> Result<()> {
        self.accept_text()?;
        self.add_text(text, original);
        Ok(())
    }

    /// Adds text to the current element without consulting its content model.
    pub(super) fn add_text(&mut self, text: &str, original: Option<Original>) {
        self.keep_record_end();
        self.record = Record::AFTER_CONTENT;
        self.copy(text);
        if let Some(original) = original.filter(|_| !K::FORGETS) {
            let end = self.run.copied.len();
            self.run.marks.push((Slice::new(end - text.len(), end), original));
        }
        self.extend_run(self.scanner.extent());
    }

    /// Adds the character of a reference. ESIS omits one that is not in the document character set.
    pub(super) fn character(&mut self, character: char, is_in_set: bool) -> Result<()> {
        let original = match character {
            '\n' => Some(RECORD_START.to_string()),
            _ => (!is_in_set).then(String::new),
        };
        let shown = if character == '\r' { '\n' } else { character };
        let original = original.map(|text| Original::Text(text.into()));
        self.replaced_data(shown.encode_utf8(&mut [0; 4]), original)
    }

    #[inline(always)]
    pub(super) fn record_end(&mut self) -> Result<()> {
        self.accept_text()?;
        if self.record.line != Line::Markup {
            self.keep_record_end();
            self.record.is_waiting = true;
        }
        self.record.line = Line::Nothing;
        // Without a short reference map, the record start that follows can change nothing.
        self.scanner.states.frame.records.is_at_start &= self.scanner.states.context.map.is_some();
        Ok(())
    }

    pub(super) fn record_start(&mut self, input: &str) -> Result<()> {
        self.accept_text()?;
        let Scanner { start, at, .. } = &self.scanner;
        // Where the first line ends in CRLF, OpenSP takes a lone LF for no line end at all. That
        // would join the words around it, so after content it ends a line here.
        if self.record.line == Line::Content && &input[*start..*at] == "\n" {
            if self.is_pedantic && !std::mem::replace(&mut self.has_mixed_line_ends, true) {
                self.scanner.store.record(codes::MIXED_LINE_ENDS, self.scanner.extent(), None);
            }
            self.record_end()?;
        }
        self.record.line = Line::Nothing;
        Ok(())
    }

    /// Adds the waiting record end as a line feed, now that content follows it.
    #[inline]
    pub(super) fn keep_record_end(&mut self) {
        if std::mem::take(&mut self.record.is_waiting) {
            self.add_line_feed();
        }
    }

    fn add_line_feed(&mut self) {
        let here = self.scanner.extent().before();
        let (run, source) = (&mut self.run, self.scanner.store.source().text.as_bytes());
        if run.extent.is_none() {
            let before = here.start.saturating_sub(1);
            run.verbatim = Slice { start: before, end: before };
        }
        let Slice { start, end } = run.verbatim;
        if run.copied.is_empty() && source.get(end as usize) == Some(&b'\n') {
            run.verbatim.end += 1;
            self.extend_run(Extent { start, end: end + 1 });
        } else {
            self.copy("\n");
            self.extend_run(here);
        }
    }

    fn copy(&mut self, text: &str) {
        let verbatim = std::mem::take(&mut self.run.verbatim);
        self.run
            .copied
            .push_str(self.scanner.store.source().text.get(verbatim.range()).unwrap_or(""));
        self.run.copied.push_str(text);
    }

    #[inline(always)]
    fn extend_run(&mut self, piece: Extent) {
        let whole = self.run.extent.get_or_insert(piece);
        // An extent cannot span two files, and an external entity's addresses lie past the source.
        let length = self.scanner.store.source().text.len();
        if (piece.end as usize <= length) == (whole.start as usize <= length) {
            whole.end = whole.end.max(piece.end);
        }
    }

    /// Whether the current element has text other than blanks.
    pub(super) fn has_words(&self) -> bool {
        let verbatim = self.scanner.store.source().text.get(self.run.verbatim.range());
        [verbatim.unwrap_or_default(), &self.run.copied]
            .iter()
            .any(|it| !it.trim_ascii().is_empty())
    }

    /// Passes the pending text to the sink. It is called before any node that is not text.
    #[inline(always)]
    pub(super) fn flush_text(&mut self) {
        let Some(extent) = self.run.extent.take() else { return };
        let mut text = std::mem::take(&mut self.run.verbatim);
        if !self.run.copied.is_empty() {
            text = self.store_copy();
        }
        if self.types.table().trims_text {
            let whole = self.scanner.store.text(text);
            let (start, length) =
                (whole.len() - whole.trim_ascii_start().len(), whole.trim_ascii().len());
            text = text.split_at(start).1.split_at(length).0;
        }
        if !text.is_empty() {
            let (place, token) = (self.place(), RawToken::new(TokenKind::Text, text, extent));
            self.sink.text(&mut self.scanner.store, place, &token);
        }
    }

    fn store_copy(&mut self) -> Slice {
        let text = self.scanner.store.write(&self.run.copied);
        self.run.copied.clear();
        let placed = |own: Slice| text.split_at(own.start as usize).1.split_at(own.len()).0;
        let marks = self.run.marks.drain(..).map(|(own, original)| (placed(own), original));
        self.marks.extend(marks);
        text
    }
}
