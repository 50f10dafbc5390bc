//! Sets words into lines and paragraphs, and mends the holes that markup leaves.

use std::ops::Range;

use super::scan::find_any;

/// White space that is owed before the next word.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Gap {
    #[default]
    None,
    Space,
    Line,
    Paragraph,
}

#[derive(Default)]
pub struct Typesetter {
    text: String,
    gap: Gap,
    /// Where the current line starts, with the gap before it.
    line_start: usize,
    /// Where the last line that starts with a formula starts.
    formula_line: Option<usize>,
    /// The level of each open section, and the place of its heading in `text`.
    headings: Vec<(u8, Range<usize>)>,
    /// What parts the next words from a digit, if they are a number: the mark of a superscript or a
    /// subscript that has no words yet, or a space.
    pub script: Option<char>,
    /// Whether the source has had nothing but blanks since its last line break.
    pub line_is_blank: bool,
    /// Whether something was left out since the last word.
    pub elided: bool,
    /// How many open tags keep their line breaks.
    pub verbatim: usize,
    /// Whether we are in a table whose end is in a template. The next heading is surely past it.
    pub in_table: bool,
}

impl Typesetter {
    pub fn with_capacity(capacity: usize) -> Typesetter {
        Typesetter { text: String::with_capacity(capacity), ..Typesetter::default() }
    }

    /// One line break joins two lines of a paragraph, and a blank line ends it.
    pub fn lines(&mut self, mut text: &str) {
        loop {
            let end = find_any(text.as_bytes(), 0, text.len(), *b"\n");
            self.words(&text[..end]);
            let Some(rest) = text.get(end + 1..) else { return };
            let stray_row = rest.starts_with(['|', '!']) || self.line_is_stray_row();
            self.separate(if self.line_is_blank {
                Gap::Paragraph
            } else if self.verbatim > 0 || stray_row {
                Gap::Line
            } else {
                Gap::Space
            });
            self.line_is_blank = true;
            text = rest;
        }
    }

    /// Writes part of a line, with each run of blanks as one space.
    pub fn words(&mut self, text: &str) {
        let trimmed = text.trim_ascii_start();
        if trimmed.len() < text.len() {
            self.separate(Gap::Space);
        }
        let words = trimmed.trim_ascii_end();
        if words.is_empty() || self.in_table {
            return;
        }
        self.line_is_blank = false;
        let kept = if self.elided { self.mend_punctuation(words) } else { words };
        if !kept.is_empty() {
            self.mark_script(kept);
            self.pay_gap();
            if has_loose_blanks(kept.as_bytes()) {
                self.text.extend(kept.split_ascii_whitespace().flat_map(|word| [word, " "]));
                self.text.pop();
            } else {
                self.text.push_str(kept);
            }
        }
        if words.len() < trimmed.len() {
            self.separate(Gap::Space);
        }
    }

    /// A formula may start with a `|` and still be no row.
    pub fn formula(&mut self, tex: &str) {
        let (length, line_start) = (self.text.len(), self.line_start);
        self.words(tex.trim_ascii());
        if length == 0 || self.line_start != line_start {
            self.formula_line = Some(self.line_start);
        }
    }

    /// Keeps a raised or lowered number apart from the one before it.
    fn mark_script(&mut self, words: &str) {
        let Some(mark) = self.script.take() else { return };
        let is_sign = |each| mark != ' ' && "+-−–".contains(each);
        let starts_number = words.starts_with(|each: char| each.is_numeric() || is_sign(each));
        if self.gap == Gap::None && starts_number && self.text.ends_with(char::is_numeric) {
            self.text.push(mark);
        }
    }

    pub fn open_heading(&mut self, level: u8) {
        self.in_table = false;
        self.drop_empty_headings(level);
        self.headings.push((level, self.text.len()..self.text.len()));
    }

    pub fn close_heading(&mut self) {
        self.separate(Gap::Paragraph);
        if let Some((_, place)) = self.headings.last_mut() {
            place.end = self.text.len();
        }
    }

    /// Ends the sections of this level and below. One with nothing in it loses its heading.
    fn drop_empty_headings(&mut self, level: u8) {
        self.separate(Gap::Paragraph);
        while let Some((_, place)) = self.headings.pop_if(|(open, _)| *open >= level) {
            if place.end == self.text.len() {
                self.text.truncate(self.text.floor_char_boundary(place.start));
                self.line_start = self.text.len();
            }
        }
    }

    pub fn finish(mut self) -> String {
        self.drop_empty_headings(0);
        self.text
    }

    /// Removes what a missing template leaves behind, as in `Tea ({{IPA|ti}}; {{audio|tea.ogg}}) is`.
    fn mend_punctuation<'a>(&mut self, mut words: &'a str) -> &'a str {
        if self.gap > Gap::Space {
            return words;
        }
        if self.text.ends_with('(') {
            self.gap = Gap::None;
            words = words.trim_start_matches([',', ';', ' ']);
            if let Some(rest) = words.strip_prefix(')') {
                self.text.pop();
                if self.text.ends_with(' ') {
                    self.text.pop();
                }
                return rest;
            }
        } else if words.starts_with([',', '.', ';', ')']) {
            self.gap = Gap::None;
        }
        words
    }

    fn pay_gap(&mut self) {
        self.elided = false;
        let gap = std::mem::take(&mut self.gap);
        if gap >= Gap::Line {
            self.line_start = self.text.len();
        }
        match gap {
            _ if self.text.is_empty() => {}
            Gap::None => {}
            Gap::Space => self.text.push(' '),
            Gap::Line => self.text.push('\n'),
            Gap::Paragraph => self.text.push_str("\n\n"),
        }
    }

    pub fn separate(&mut self, mut gap: Gap) {
        if gap >= Gap::Line && self.line_is_stray_row() {
            if self.text[self.line_start..].starts_with("\n\n") {
                gap = Gap::Paragraph;
            }
            self.text.truncate(self.line_start);
        }
        if gap > self.gap {
            self.gap = gap;
        }
    }

    /// Whether this line belongs to a table whose start is in a template.
    fn line_is_stray_row(&self) -> bool {
        let line = self.text[self.line_start..].trim_ascii_start();
        self.verbatim == 0
            && self.formula_line != Some(self.line_start)
            && (line.starts_with('|') || line.starts_with("! "))
    }
}

/// Whether there is white space other than single spaces. Without an early exit, this vectorises.
fn has_loose_blanks(words: &[u8]) -> bool {
    let neighbours = words.iter().zip(&words[1..]);
    neighbours.fold(false, |found, (&a, &b)| found | (a < b' ') | ((a == b' ') & (b == b' ')))
}
