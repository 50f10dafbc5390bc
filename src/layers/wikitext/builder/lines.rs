//! Markup at the start of a line: redirects, headings, rules and lists.

use super::super::pairs::PairKind;
use super::super::scan::{count_back_while, count_while, is_blank, run_of};
use super::super::{Kind, ListKind, words};
use super::{Builder, Mode, Role};

/// The list and the item that a marker stands for.
fn list_marker(byte: u8) -> Option<(Kind, Kind)> {
    match byte {
        b'*' => Some((Kind::List(ListKind::Bulleted), Kind::Item)),
        b'#' => Some((Kind::List(ListKind::Numbered), Kind::Item)),
        b';' => Some((Kind::List(ListKind::Definitions), Kind::Term)),
        b':' => Some((Kind::List(ListKind::Definitions), Kind::Definition)),
        _ => None,
    }
}

impl Builder<'_> {
    pub(super) fn start_page(&mut self) {
        self.at = self.source.len() - self.source.trim_start_matches('\u{feff}').len();
        if self.redirect().is_none() {
            self.start_line(self.at);
        }
    }

    /// `#REDIRECT [[Page]]`
    fn redirect(&mut self) -> Option<()> {
        let link = self.level.pairs.first().filter(|pair| pair.kind == PairKind::Link)?;
        let marker = self.source[self.at..link.span.start].trim_ascii_start();
        let word = marker.strip_prefix('#')?.trim_ascii_end();
        let word = word.strip_suffix(':').unwrap_or(word).trim_ascii_end();
        if !words::is_redirect(word) {
            return None;
        }
        let span = link.span.start - marker.len()..link.span.end;
        let record = self.add(Kind::Redirect, span, link.span.clone());
        self.enter(record, link.span.clone(), link.span.end, Mode::Full);
        Some(())
    }

    pub(super) fn line_break(&mut self) {
        let styles = [Role::Bold, Role::Italic].map(|role| self.depth_of(role));
        if let Some(depth) = styles.into_iter().flatten().min() {
            self.close_from(depth, self.at);
        }
        self.scope.cell_line = None;
        self.at += 1;
        self.start_line(self.at - 1);
    }

    /// What the new line closes ends at `previous_end`.
    pub(super) fn start_line(&mut self, previous_end: usize) {
        self.line_start = self.at;
        let rest = self.rest(self.at);
        let markers = count_while(rest, |byte| list_marker(byte).is_some());
        if markers > 0 {
            return self.list_item(&rest[..markers], previous_end);
        }
        if let Some(depth) = self.depth_of(Role::OutermostList) {
            self.close_from(depth, previous_end);
        }
        match rest {
            [b'=', ..] => self.heading(),
            [b'-', b'-', b'-', b'-', ..] => {
                self.leaf(Kind::Rule, self.at + run_of(rest, b'-'));
            }
            _ => self.table_line(previous_end),
        }
    }

    /// `== Title ==`. The shorter side gives the level, and comments may follow.
    fn heading(&mut self) {
        let start = self.at;
        let end = self.end_of_visible_line();
        let line = &self.text[start..end];
        let closing = count_back_while(line, |byte| byte == b'=');
        let level = run_of(line, b'=').min(closing).min((line.len() - 1) / 2).min(6);
        if level > 0 {
            let title = start + level..end - level;
            let record = self.add(Kind::Heading(level as u8), start..end, title.clone());
            self.enter(record, title, end, Mode::Full);
        }
    }

    /// The end of this line, before any blanks and comments that close it.
    fn end_of_visible_line(&self) -> usize {
        let line_end = self.find(self.at, *b"\n");
        let (mut level, mut at, mut end) = (self.level, self.at, self.at);
        loop {
            let pair = level.pair_before(line_end);
            let gap = &self.text[at..pair.map_or(line_end, |pair| pair.span.start)];
            if let visible @ 1.. = gap.len() - count_back_while(gap, is_blank) {
                end = at + visible;
            }
            let Some(pair) = pair else { return end };
            (at, level.next) = (pair.span.end, pair.after);
            if pair.kind != PairKind::Comment {
                end = at;
            }
        }
    }

    /// `*#: item`. The open lists are frames that alternate with their current items.
    fn list_item(&mut self, markers: &[u8], previous_end: usize) {
        let base = self.depth_of(Role::OutermostList).unwrap_or(self.frames.len());
        let levels = markers.iter().filter_map(|&byte| list_marker(byte)).enumerate();
        let continued = levels
            .clone()
            .take_while(|&(level, (list, _))| self.kind_at(base + 2 * level) == Some(list))
            .count();
        let kept_frames = (2 * continued).min(2 * markers.len() - 1);
        self.close_from(base + kept_frames, previous_end);

        let start = self.at;
        self.at += markers.len();
        for (level, (list, item)) in levels.skip(kept_frames / 2) {
            if level >= continued {
                let role = if level == 0 { Role::OutermostList } else { Role::Other };
                self.open(list, role, start..start);
            }
            let content = if level + 1 == markers.len() { self.at } else { start };
            self.open(item, Role::Other, start..content);
        }
        if markers.ends_with(b":") {
            self.table_start();
        }
    }

    /// The colon of `; term : definition`
    pub(super) fn inline_definition(&mut self) -> Option<()> {
        let depth = self.frames.len().checked_sub(1).filter(|&depth| depth >= self.scope.floor)?;
        if self.kind_at(depth) != Some(Kind::Term) {
            return None;
        }
        self.close_from(depth, self.at);
        self.open(Kind::Definition, Role::Other, self.at..self.at + 1);
        self.at += 1;
        Some(())
    }
}
