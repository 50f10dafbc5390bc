//! A document's text, and the protocol's positions in it.

use std::ops::Range;

use lsp_types::Position;

/// How many bytes lie between two counts of UTF-16 units. A minified page is one line, which must
/// not be counted from its start for each position.
const BLOCK: usize = 128;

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
    /// The UTF-16 units before each block. It is empty if a unit is a byte throughout.
    units_before: Vec<usize>,
}

/// The UTF-16 units of the characters that start in these bytes.
fn units(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}

impl Text {
    pub fn new(whole: String, unit: Unit) -> Text {
        let bytes = whole.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        let mut units_before = Vec::new();
        if unit == Unit::Utf16 && !whole.is_ascii() {
            units_before.push(0);
            bytes.chunks(BLOCK).for_each(|block| {
                units_before.push(units_before[units_before.len() - 1] + units(block))
            });
        }
        let skipped = whole.len() - whole.trim_start_matches('\u{FEFF}').len();
        Text { whole, skipped, unit, line_starts, units_before }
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
        self.range(span.start() as usize..span.end() as usize)
    }

    fn units_up_to(&self, at: usize) -> usize {
        let rest = || units(&self.whole.as_bytes()[at - at % BLOCK..at]);
        self.units_before.get(at / BLOCK).map_or(at, |before| before + rest())
    }

    fn in_whole(&self, position: Position) -> usize {
        let line = position.line as usize;
        let Some(&start) = self.line_starts.get(line) else { return self.whole.len() };
        let end = self.line_starts.get(line + 1).map_or(self.whole.len(), |&next| next);
        let (content, column) =
            (self.whole[start..end].trim_end_matches(['\r', '\n']), position.character as usize);
        if self.units_before.is_empty() {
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
