//! The second pass: makes nodes from the pairs, and from the markup between them.
//!
//! A *scope* is a node whose end is known when it starts, such as a parameter or a heading.
//! A *frame* is a node that is open until something closes it, such as bold text or a cell.
//! Frames close with the scope that they are in.

mod inline;
mod lines;
mod paired;
mod quotes;
mod tables;

use std::ops::Range;

use super::kind::Kind;
use super::namespaces::Namespaces;
use super::pairs::{Level, Pair};
use super::scan::find_any;
use super::stored::Record;
use super::tags::Tag;

pub fn build(source: &str, pairs: &[Pair], namespaces: &Namespaces) -> Vec<Record> {
    let text = source.as_bytes();
    let mut builder = Builder {
        source,
        text,
        namespaces,
        at: 0,
        level: Level { text, pairs, next: 0 },
        records: Vec::with_capacity(pairs.len() * 4 + 8),
        scope: Scope::new(0, text.len(), text.len(), Mode::Full),
        outer_scopes: Vec::new(),
        frames: Vec::new(),
        innermost: Vec::new(),
        line_start: 0,
    };
    builder.add(Kind::Root, 0..text.len(), 0..text.len());
    builder.start_page();
    builder.run();
    builder.records
}

/// The markup that counts in a scope. Pairs count in all of them.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Full,
    /// The label of an external link, which cannot hold another.
    Label,
    Entities,
    /// What follows a template's name: one parameter after another.
    Parameters,
}

struct Scope {
    record: usize,
    end: usize,
    /// Where to go on afterwards, past the closing delimiter.
    resume: usize,
    mode: Mode,
    /// How many frames belong to outer scopes.
    floor: usize,
    /// How many names, targets and headings this scope is in.
    titles: u8,
    /// The kind of cell that began this line, after which `||` begins another.
    cell_line: Option<Kind>,
    /// A search for the `]` of an external link has failed here, so none before it can succeed.
    no_bracket_until: usize,
    /// The end of the line whose quotes were last counted.
    quotes_counted_until: usize,
    /// The `'''` on that line that stands for an apostrophe and `''`.
    split_quote: Option<usize>,
}

impl Scope {
    fn new(record: usize, end: usize, resume: usize, mode: Mode) -> Self {
        Self {
            record,
            end,
            resume,
            mode,
            floor: 0,
            titles: 0,
            cell_line: None,
            no_bracket_until: 0,
            quotes_counted_until: 0,
            split_quote: None,
        }
    }
}

/// What a frame is found by.
#[derive(Clone, Copy)]
enum Role {
    Other,
    Bold,
    Italic,
    OutermostList,
    Table,
    Tag(Tag),
}

impl Role {
    fn index(self) -> usize {
        match self {
            Role::Other => 0,
            Role::Bold => 1,
            Role::Italic => 2,
            Role::OutermostList => 3,
            Role::Table => 4,
            Role::Tag(tag) => 5 + tag.index(),
        }
    }
}

struct Frame {
    record: usize,
    role: Role,
    /// The depth of the next frame outwards with the same role.
    shadows: Option<usize>,
}

struct Builder<'a> {
    source: &'a str,
    text: &'a [u8],
    namespaces: &'a Namespaces,
    at: usize,
    level: Level<'a>,
    records: Vec<Record>,
    scope: Scope,
    outer_scopes: Vec<Scope>,
    frames: Vec<Frame>,
    /// For each role, the depth of the innermost frame that has it.
    innermost: Vec<Option<usize>>,
    line_start: usize,
}

impl<'a> Builder<'a> {
    fn run(&mut self) {
        loop {
            let pair = self.level.pair_before(self.scope.end);
            let stop = pair.map_or(self.scope.end, |pair| pair.span.start.max(self.at));
            let (text, at) = (self.text, self.at);
            self.at = match self.scope.mode {
                Mode::Parameters => at,
                Mode::Entities => find_any(text, at, stop, *b"&"),
                Mode::Label => find_any(text, at, stop, *b"&'<"),
                Mode::Full if self.scope.cell_line.is_some() => {
                    find_any(text, at, stop, *b"&'<\n:[_|!")
                }
                Mode::Full => find_any(text, at, stop, *b"&'<\n:[_"),
            };
            if self.at < stop {
                self.markup();
            } else if let Some(pair) = pair {
                self.pair(pair);
            } else if !self.leave_scope() {
                return;
            }
        }
    }

    fn markup(&mut self) {
        let recognised = match self.text[self.at] {
            b'|' if self.scope.mode == Mode::Parameters => return self.parameter(),
            b'\n' => return self.line_break(),
            b'\'' => return self.quotes(),
            b'&' => self.entity(),
            b'<' => self.html_tag(),
            b'[' => self.bracketed_url(),
            b':' => self.bare_url().or_else(|| self.inline_definition()),
            b'_' => self.switch(),
            _ => self.inline_cell(),
        };
        if recognised.is_none() {
            self.at += 1;
        }
    }

    /// The text from `at` to the end of the scope.
    fn rest(&self, at: usize) -> &'a [u8] {
        &self.text[at..self.scope.end]
    }

    /// Looks ahead in this scope for one of `needles`, outside any pair.
    #[inline(always)]
    fn find<const N: usize>(&self, from: usize, needles: [u8; N]) -> usize {
        let mut level = self.level;
        level.find(from, self.scope.end, needles)
    }

    #[inline]
    fn add(&mut self, kind: Kind, span: Range<usize>, inner: Range<usize>) -> usize {
        let index = self.records.len();
        self.records.push(Record { kind, tag: None, span, inner, after: index + 1 });
        index
    }

    /// Adds a node without content, from here to `end`, and steps over it.
    fn leaf(&mut self, kind: Kind, end: usize) -> usize {
        let start = std::mem::replace(&mut self.at, end);
        self.add(kind, start..end, end..end)
    }

    /// Makes `record` the scope, and goes on at the start of `range`.
    #[inline]
    fn enter(&mut self, record: usize, range: Range<usize>, resume: usize, mode: Mode) {
        let is_title =
            matches!(self.records[record].kind, Kind::Name | Kind::Target | Kind::Heading(_));
        let scope = Scope {
            floor: self.frames.len(),
            titles: self.scope.titles + u8::from(is_title),
            ..Scope::new(record, range.end, resume, mode)
        };
        self.outer_scopes.push(std::mem::replace(&mut self.scope, scope));
        self.at = range.start;
    }

    /// Adds and enters a node without delimiters of its own: a name, a target or attributes.
    #[inline]
    fn enter_part(&mut self, kind: Kind, range: Range<usize>, resume: usize, mode: Mode) {
        let record = self.add(kind, range.clone(), range.clone());
        let is_plain = mode == Mode::Entities
            && self.level.pair_before(range.end).is_none()
            && find_any(self.text, range.start, range.end, *b"&") == range.end;
        if is_plain {
            self.at = resume;
        } else {
            self.enter(record, range, resume, mode);
        }
    }

    /// Enters the attributes in `range`, unless it is blank.
    fn attributes(&mut self, range: Range<usize>, resume: usize) {
        if self.text[range.clone()].trim_ascii_start().is_empty() {
            self.at = resume;
        } else {
            self.enter_part(Kind::Attributes, range, resume, Mode::Entities);
        }
    }

    /// Returns whether there is an outer scope to go on with.
    fn leave_scope(&mut self) -> bool {
        self.close_from(self.scope.floor, self.scope.end);
        self.records[self.scope.record].after = self.records.len();
        self.at = self.scope.resume;
        self.outer_scopes.pop().map(|outer| self.scope = outer).is_some()
    }

    /// Opens a frame whose opening delimiter is `opener`.
    fn open(&mut self, kind: Kind, role: Role, opener: Range<usize>) -> usize {
        let content = opener.end..opener.end;
        let record = self.add(kind, opener, content);
        if self.innermost.len() <= role.index() {
            self.innermost.resize(role.index() + 8, None);
        }
        let shadows = self.innermost[role.index()].replace(self.frames.len());
        self.frames.push(Frame { record, role, shadows });
        record
    }

    /// The depth of the innermost frame with this role. The scope and any table hide those outside.
    fn depth_of(&self, role: Role) -> Option<usize> {
        let innermost = |role: Role| self.innermost.get(role.index()).copied().flatten();
        let floor = self.scope.floor.max(innermost(Role::Table).unwrap_or(0));
        innermost(role).filter(|&depth| depth >= floor)
    }

    fn kind_at(&self, depth: usize) -> Option<Kind> {
        self.frames.get(depth).map(|frame| self.records[frame.record].kind)
    }

    /// Closes the frame at `depth` and all inside it, none with a delimiter.
    #[inline]
    fn close_from(&mut self, depth: usize, at: usize) {
        while self.frames.len() > depth
            && let Some(frame) = self.frames.pop()
        {
            self.innermost[frame.role.index()] = frame.shadows;
            let after = self.records.len();
            let record = &mut self.records[frame.record];
            record.after = after;
            record.span.end = at;
            // Between the items of a list there are only line breaks, which are its markup.
            if !matches!(record.kind, Kind::List(_)) {
                record.inner.end = at;
            }
        }
    }

    /// Closes the frame at `depth` with the delimiter `closer`, and steps over that.
    fn close_with(&mut self, depth: usize, closer: Range<usize>) {
        let record = self.frames[depth].record;
        self.close_from(depth, closer.start);
        self.records[record].span.end = closer.end;
        self.at = closer.end;
    }
}
