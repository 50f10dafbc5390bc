//! Finds the pieces of a template's code in a text, without interpreting any of them.

use std::ops::Range;

use super::code::{LONGEST_NAME, Site, escape_end, opener, opener_end, spellings};
use super::code_end::{self, Call, end_of_any, ends_line, is_in_word, stands};
use crate::base::search::skip;
use crate::dtd::Str;
use crate::dtd::code::CodeData;
use crate::dtd::table::Table;

/// After so many openers of one sort were never closed, the first closer ends each of the rest.
/// Otherwise every one of them could be followed to the end of the input.
const MOST_UNCLOSED: u8 = 16;

/// What starts at some offset.
pub(crate) enum Found {
    Nothing,
    Piece(Piece),
    /// More input is needed to tell.
    Cut,
}

/// A stretch of the input in which nothing is markup.
#[derive(Clone)]
pub(crate) struct Piece {
    pub range: Range<usize>,
    pub role: Role,
}

#[derive(Clone)]
pub(crate) enum Role {
    /// Code of the sort with this index in the table. It may start a raw block.
    Code { sort: usize, then: Option<RawBlock> },
    /// An opener that is never closed, and so is text.
    Unclosed,
    /// One of the table's `escapes`, which is text as it stands.
    Escape,
    /// The language's way to write this text.
    Spelling(Str),
}

/// A stretch in which nothing is code, by the indexes of its sort and of its words in the table.
#[derive(Clone, Copy)]
pub(crate) struct RawBlock {
    sort: usize,
    words: usize,
}

/// What is remembered while one document is searched for code, from its start to its end.
#[derive(Default)]
pub(crate) struct CodeFinder {
    pub raw_block: Option<RawBlock>,
    /// Whether an enclosing element has turned code off, as `v-pre` does.
    pub is_off: bool,
    /// The [`own_tag`](super::code::own_tag) that is being read.
    pub own_tag: Option<usize>,
    /// The pieces that have been passed, and that the scanner has not yet taken.
    pub passed: Vec<Piece>,
    /// How much of a stream has been dropped before the text that is searched.
    pub dropped: u64,
    failures: Vec<Failures>,
}

/// The searches for one sort's closer that failed, which must not be repeated without limit.
#[derive(Clone, Default)]
struct Failures {
    /// At `u8::MAX`, the rest of the input has no closer.
    count: u8,
    /// For code that stays on one line, the last stretch of a line that had no closer.
    line: Range<u64>,
}

/// A search for code in one text.
pub(crate) struct CodeSearch<'a> {
    pub finder: &'a mut CodeFinder,
    pub table: &'a Table,
    pub text: &'a str,
    /// Whether the document ends where the text does.
    pub is_last: bool,
}

impl CodeSearch<'_> {
    #[inline]
    pub fn find(&mut self, at: usize, site: Site) -> Found {
        let may_open = |&byte: &u8| self.table.index().may_open_code(byte);
        if self.text.as_bytes().get(at).is_some_and(may_open) {
            self.look_at(at, site)
        } else {
            Found::Nothing
        }
    }

    /// The first offset from `at` on at which something may be found, or whose byte `stops` picks.
    #[inline]
    pub fn next_suspect(&self, at: usize, stops: impl Fn(u8) -> bool) -> usize {
        let index = self.table.index();
        skip(self.text.as_bytes(), at, |byte| !index.may_open_code(byte) && !stops(byte))
    }

    fn look_at(&mut self, at: usize, site: Site) -> Found {
        let CodeSearch { table, text, .. } = *self;
        let bytes = text.as_bytes();
        if self.is_near_cut(at) {
            return Found::Cut;
        }
        let piece = |end, role| Found::Piece(Piece { range: at..end, role });
        let is_on = !self.finder.is_off || (site.is_value() && self.finder.own_tag.is_some());
        let mut spellings = spellings(table, site, self.finder.own_tag).filter(|_| is_on);
        if let Some(pair) = spellings.find(|pair| stands(&pair.close, bytes, at)) {
            piece(at + pair.close.len(), Role::Spelling(pair.open.clone()))
        } else if self.finder.is_off {
            Found::Nothing
        } else if let Some(end) = escape_end(table, text, at, site) {
            piece(end, Role::Escape)
        } else if let Some((sort, start)) = opener(table, text, at, site) {
            self.code(sort, at..start, site)
        } else {
            Found::Nothing
        }
    }

    /// The piece of code that starts at `at`, if one does. The outer `None` asks for more input.
    pub fn code_at(&mut self, at: usize, site: Site) -> Option<Option<Piece>> {
        match self.find(at, site) {
            Found::Cut => None,
            Found::Piece(piece @ Piece { role: Role::Code { .. }, .. }) => Some(Some(piece)),
            _ => Some(None),
        }
    }

    /// Goes past a piece, and gives its end.
    pub fn pass(&mut self, piece: Piece) -> usize {
        if let Role::Code { then, .. } = piece.role {
            self.finder.raw_block = then;
        }
        let end = piece.range.end;
        self.finder.passed.push(piece);
        end
    }

    /// The first offset outside code that `stops` picks, or the end of the document. `None` if a
    /// stream's window ends first.
    pub fn outside_code(
        &mut self,
        mut at: usize,
        site: Site,
        mut stops: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        let index = self.table.index();
        while let Some(&byte) = self.text.as_bytes().get(at) {
            let found =
                if index.may_open_code(byte) { self.look_at(at, site) } else { Found::Nothing };
            at = match found {
                Found::Nothing if stops(at) => return Some(at),
                Found::Nothing => at + 1,
                Found::Piece(piece) => self.pass(piece),
                Found::Cut => return None,
            };
        }
        self.is_last.then_some(at)
    }

    /// As [`Self::outside_code`], but it also stops where code starts.
    pub fn before_code(
        &mut self,
        mut at: usize,
        site: Site,
        stops: impl Fn(u8) -> bool,
    ) -> Option<usize> {
        while let Some(&byte) = self.text.as_bytes().get(at) {
            at = match self.find(at, site) {
                Found::Piece(Piece { role: Role::Code { .. }, .. }) => return Some(at),
                Found::Nothing if stops(byte) => return Some(at),
                Found::Nothing => self.next_suspect(at + 1, &stops),
                Found::Piece(piece) => self.pass(piece),
                Found::Cut => return None,
            };
        }
        self.is_last.then_some(at)
    }

    fn is_near_cut(&self, at: usize) -> bool {
        !self.is_last && at + self.table.index().longest_mark + LONGEST_NAME > self.text.len()
    }

    /// The piece that this opener of this sort starts.
    fn code(&mut self, sort: usize, opener: Range<usize>, site: Site) -> Found {
        let CodeSearch { table, text, is_last, .. } = *self;
        let (code, (word, word_end)) = (&table.code[sort], first_word(text, opener.end));
        let ends_raw = |raw: RawBlock| raw.sort == sort && code.raw_blocks[raw.words].close == word;
        if !is_last && word_end == text.len() {
            return Found::Cut;
        } else if self.finder.raw_block.is_some_and(|raw| !ends_raw(raw)) {
            return Found::Nothing;
        }
        self.finder.failures.resize(table.code.len(), Failures::default());
        let failures = self.finder.failures[sort].count;
        let end = match code.directive.then(|| code_end::call(code, text.as_bytes(), opener.end)) {
            Some(Call::Bare { seen, .. }) if self.is_near_cut(seen) => return Found::Cut,
            Some(Call::Bare { end, .. }) if code.close.contains(&Str::Borrowed("")) => Some(end),
            Some(Call::Bare { .. }) => return Found::Nothing,
            Some(Call::Arguments(_)) if failures >= MOST_UNCLOSED => return Found::Nothing,
            Some(Call::Arguments(start)) => code_end::arguments(code, text, start, is_last),
            None if code.single_line => return self.code_in_line(sort, opener, site),
            None if failures < MOST_UNCLOSED => code_end::piece(code, text, opener.end, is_last),
            None if failures == u8::MAX => None,
            None => first_closer(code, text.as_bytes(), opener.end),
        };
        self.finish(sort, opener, end)
    }

    /// Code that must end on its line. Styles and scripts are full of what looks like its opener.
    fn code_in_line(&mut self, sort: usize, opener: Range<usize>, site: Site) -> Found {
        let (code, bytes) = (&self.table.code[sort], self.text.as_bytes());
        let (dropped, failed) = (self.finder.dropped, &mut self.finder.failures[sort].line);
        if !failed.contains(&(dropped + opener.end as u64)) {
            let stops =
                |&at: &usize| ends_line(bytes[at]) || end_of_any(&code.close, bytes, at).is_some();
            let stop = (opener.end..bytes.len()).find(stops).unwrap_or(bytes.len());
            match end_of_any(&code.close, bytes, stop) {
                Some(end) => return self.finish(sort, opener, Some(end)),
                None if stop == bytes.len() && !self.is_last => return Found::Cut,
                None => *failed = dropped + opener.end as u64..dropped + stop as u64,
            }
        }
        match site {
            Site::RawText => Found::Nothing,
            _ => Found::Piece(Piece { range: opener, role: Role::Unclosed }),
        }
    }

    /// Extends code that ends at `end` through the block that it opens, or notes that it has no end.
    fn finish(&mut self, sort: usize, opener: Range<usize>, end: Option<usize>) -> Found {
        let CodeSearch { table, text, .. } = *self;
        let (code, (word, _)) = (&table.code[sort], first_word(text, opener.end));
        let failures = self.finder.failures[sort].count;
        let whole = match (end, code.blocks.iter().find(|words| words.open == word)) {
            (Some(end), Some(words)) if failures < MOST_UNCLOSED => {
                block_end(table, code, text, end, &words.close)
            }
            _ => end,
        };
        if !self.is_last && whole.is_none_or(|end| self.is_near_cut(end)) {
            return Found::Cut;
        } else if whole.is_none() {
            let count = if failures < MOST_UNCLOSED { failures + 1 } else { u8::MAX };
            self.finder.failures[sort].count = count;
        }
        let words = code.raw_blocks.iter().position(|words| words.open == word);
        let role = Role::Code { sort, then: words.map(|words| RawBlock { sort, words }) };
        Found::Piece(match whole.or(end).or(code.open_ended.then_some(text.len())) {
            Some(end) => Piece { range: opener.start..end, role },
            None => Piece { range: opener, role: Role::Unclosed },
        })
    }
}

/// The word after an opener, past any blanks and marks that trim them, and its end. It may start
/// with a `/`, as the closer of a block does in some languages.
fn first_word(text: &str, at: usize) -> (&str, usize) {
    let bytes = text.as_bytes();
    // A run of such marks could be a run of openers, so it is not followed far.
    let marks = skip(&bytes[..bytes.len().min(at + 2)], at, |byte| b"-+~".contains(&byte));
    let start = skip(bytes, marks, |byte| byte.is_ascii_whitespace());
    let near = &bytes[..bytes.len().min(start + LONGEST_NAME)];
    let end = skip(near, start + usize::from(bytes.get(start) == Some(&b'/')), is_in_word);
    (&text[start..end], end)
}

fn first_closer(code: &CodeData, bytes: &[u8], from: usize) -> Option<usize> {
    (from..=bytes.len()).find_map(|at| end_of_any(&code.close, bytes, at))
}

/// The end of the next piece whose first word is `word`.
fn block_end(table: &Table, code: &CodeData, text: &str, from: usize, word: &str) -> Option<usize> {
    let mut starts = (from..text.len()).filter_map(|at| opener_end(table, code, text, at));
    first_closer(code, text.as_bytes(), starts.find(|&start| first_word(text, start).0 == word)?)
}
