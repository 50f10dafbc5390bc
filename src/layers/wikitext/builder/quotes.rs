//! Bold and italic, which are both runs of apostrophes and both end with the line.

use super::super::Kind;
use super::super::pairs::Level;
use super::super::scan::run_of;
use super::{Builder, Role};

#[derive(Clone, Copy)]
struct Style {
    kind: Kind,
    role: Role,
    width: usize,
}

const ITALIC: Style = Style { kind: Kind::Italic, role: Role::Italic, width: 2 };
const BOLD: Style = Style { kind: Kind::Bold, role: Role::Bold, width: 3 };

/// How many apostrophes at the end of a run are markup. Those before them are text.
fn markup_width(run: usize) -> usize {
    if run == 4 { 3 } else { run.min(5) }
}

impl<'a> Builder<'a> {
    pub(super) fn quotes(&mut self) {
        let run = run_of(self.rest(self.at), b'\'');
        let end = self.at + run;
        if run == 1 {
            self.at = end;
            return;
        }
        if self.at >= self.scope.quotes_counted_until {
            self.count_quotes();
        }
        let width = if self.scope.split_quote == Some(end) { 2 } else { markup_width(run) };
        self.at = end - width;
        match width {
            2 => self.toggle(ITALIC, BOLD),
            3 => self.toggle(BOLD, ITALIC),
            _ => self.toggle_both(end),
        }
    }

    /// Opens or closes `style`. If `other` was opened inside it, that goes on in a new node.
    fn toggle(&mut self, style: Style, other: Style) {
        let delimiter = self.at..self.at + style.width;
        let Some(depth) = self.depth_of(style.role) else {
            self.at = delimiter.end;
            self.open(style.kind, style.role, delimiter);
            return;
        };
        let is_interrupted = self.depth_of(other.role) > Some(depth);
        self.close_with(depth, delimiter);
        if is_interrupted {
            self.open(other.kind, other.role, self.at..self.at);
        }
    }

    fn toggle_both(&mut self, end: usize) {
        let bold_first = match (self.depth_of(Role::Bold), self.depth_of(Role::Italic)) {
            // The style that closes first goes inside.
            (None, None) => matches!(self.next_run(&mut self.level.clone(), end), (_, 2)),
            (bold, italic) => bold > italic,
        };
        let (first, second) = if bold_first { (BOLD, ITALIC) } else { (ITALIC, BOLD) };
        self.toggle(first, second);
        self.toggle(second, first);
    }

    /// The end and markup width of the next run on this line, or the end of the line and 0.
    fn next_run(&self, level: &mut Level<'a>, mut at: usize) -> (usize, usize) {
        loop {
            at = level.find(at, self.scope.end, *b"'\n");
            let run = run_of(self.rest(at), b'\'');
            at += run;
            if run != 1 {
                return (at, markup_width(run));
            }
        }
    }

    /// When a line leaves both styles open, one `'''` is an apostrophe and `''`, as in
    /// `''Hamlet'''s`. MediaWiki prefers one after a one-letter word, then after any word.
    fn count_quotes(&mut self) {
        let (mut level, mut at) = (self.level, self.at);
        let (mut bold, mut italic) = (false, false);
        let mut best: Option<(u8, usize)> = None;
        loop {
            let width;
            (at, width) = self.next_run(&mut level, at);
            if width == 0 {
                break;
            }
            italic ^= width != 3;
            bold ^= width != 2;
            if width == 3 {
                let rank = match self.text[..at - 3] {
                    [.., b' '] => 2,
                    [.., b' ', _] => 0,
                    _ => 1,
                };
                best = Some(best.map_or((rank, at), |best| best.min((rank, at))));
            }
        }
        self.scope.quotes_counted_until = at;
        self.scope.split_quote = best.filter(|_| bold && italic).map(|(_, end)| end);
    }
}
