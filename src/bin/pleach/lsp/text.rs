//! A document's text, and the protocol's positions in it.

use std::ops::Range;

use lsp_types::Position;
use pleach::__private::binding::Utf16Offsets;
use pleach::__private::methods::*;

/// What a position's column counts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Utf16,
    Utf8,
}

/// The offsets that it takes and gives count from past any byte order mark, as a parser's do.
pub struct Text {
    whole: String,
    /// The length of the mark.
    skipped: usize,
    unit: Unit,
    line_starts: Vec<usize>,
    /// It is `None` if a unit is a byte throughout.
    utf16: Option<Utf16Offsets>,
}

impl Text {
    pub fn new(whole: String, unit: Unit) -> Text {
        let bytes = whole.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        let utf16 =
            (unit == Unit::Utf16 && !whole.is_ascii()).then(|| Utf16Offsets::new(&whole, 0));
        let skipped = whole.len() - whole.trim_start_matches('\u{FEFF}').len();
        Text { whole, skipped, unit, line_starts, utf16 }
    }

    /// Without the byte order mark.
    pub fn as_str(&self) -> &str {
        &self.whole[self.skipped..]
    }

    /// The text with `new` in the place of a range.
    pub fn replaced(&self, range: lsp_types::Range, new: &str) -> Text {
        let [start, end] = [range.start, range.end].map(|position| self.in_whole(position));
        Text::new([&self.whole[..start], new, &self.whole[end.max(start)..]].concat(), self.unit)
    }

    /// A column past its line's end means that end, and one inside a character means its start.
    pub fn offset(&self, position: Position) -> usize {
        self.in_whole(position).saturating_sub(self.skipped)
    }

    pub fn position(&self, offset: usize) -> Position {
        let at = self.whole.floor_char_boundary(offset.saturating_add(self.skipped));
        let line = self.line_starts.partition_point(|&start| start <= at) - 1;
        let column = self.units_up_to(at) - self.units_up_to(self.line_starts[line]);
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, range: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(range.start), self.position(range.end))
    }

    pub fn span(&self, span: pleach::Span) -> lsp_types::Range {
        self.range(span.offsets())
    }

    fn units_up_to(&self, at: usize) -> usize {
        self.utf16.as_ref().map_or(at, |offsets| offsets.at(&self.whole, at))
    }

    fn in_whole(&self, position: Position) -> usize {
        let line = position.line as usize;
        let Some(&start) = self.line_starts.get(line) else { return self.whole.len() };
        let end = self.line_starts.get(line + 1).map_or(self.whole.len(), |&next| next);
        let (content, column) =
            (self.whole[start..end].trim_end_matches(['\r', '\n']), position.character as usize);
        if self.utf16.is_none() {
            return start + content.floor_char_boundary(column);
        }
        let mut counted = 0;
        let mut characters = content.char_indices();
        let found = characters.find(|(_, each)| {
            counted += each.len_utf16();
            counted > column
        });
        start + found.map_or(content.len(), |(at, _)| at)
    }
}
