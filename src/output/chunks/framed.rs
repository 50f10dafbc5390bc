//! Splits code and tables, each piece of which repeats the fences or the header.

use std::ops::Range;

use super::cut::{self, Joint};
use super::packer::Packer;
use super::pieces::{next_piece, skip_blanks, tabbed, text_row};
use crate::output::flow::Listing;
use crate::output::markdown::{self, Phrase, Row, Setting, Sheet};

/// What each piece repeats, a header or a fence, must leave at least this part of the chunk.
const BODY_SHARE: usize = 8;

/// Lines that go into chunks between a head and a tail, as code does between its fences.
struct Framed {
    head: String,
    tail: String,
    lines: Vec<String>,
    /// The [cost](super::draft::Placing::cost) of the piece that they make.
    cost: usize,
    /// The line of the source on which the first of `lines` stands.
    line: Option<u64>,
}

impl<'a> Packer<'_, 'a> {
    /// The room for a line between a head and a tail, if they leave enough to be worth repeating.
    fn room_between(&self, head: &str, tail: &str) -> Option<usize> {
        let room = self.most.checked_sub(self.placing.cost(&[head, tail].concat()))?;
        (room > self.most / BODY_SHARE).then_some(room)
    }

    pub fn split_code(&mut self, listing: &Listing<'a>) {
        let (opening, closing) = markdown::fences(listing);
        let fenced = |opening: &str| (format!("{opening}\n"), format!("\n{closing}"));
        let mut choices =
            [fenced(&opening), fenced(&closing)].into_iter().filter(|_| self.markdown.is_some());
        let fences = choices.find(|(head, tail)| self.room_between(head, tail).is_some());
        if fences.is_none() && self.markdown.is_some() {
            return self.split_phrase(&Phrase::of_text(&listing.code, listing.start));
        }
        let (head, tail) = fences.unwrap_or_default();
        let room = self.room_between(&head, &tail).unwrap_or(self.most);
        let mut framed = Framed { head, tail, lines: Vec::new(), cost: 0, line: None };
        let first = self.line_of_code(listing);
        for (number, mut rest) in (0..).zip(listing.code.split('\n')) {
            // The pieces of a long line each end a chunk, so that none gains a line end.
            while rest.chars().nth(room).is_some() {
                let fits = |range: Range<usize>| rest[range].chars().nth(room).is_none();
                let joint = |at| cut::joint(rest, at).map(|_| Joint::Word);
                let end = cut::best(rest, 0, &fits, &joint).map(|(end, _)| end);
                let (piece, after) =
                    rest.split_at(end.unwrap_or_else(|| cut::reach(rest, 0, &fits)));
                self.add_line(&mut framed, piece, first.map(|line| line + number));
                self.end_piece(&mut framed);
                self.end_chunk();
                rest = after.trim_start();
            }
            if !framed.lines.is_empty() || !rest.trim().is_empty() {
                self.add_line(&mut framed, rest, first.map(|line| line + number));
            }
        }
        self.end_piece(&mut framed);
    }

    pub fn split_table(&mut self, sheet: &Sheet<'a>) {
        let Some((header, rows)) = sheet.rows.split_first() else { return };
        let mut head = self.row(sheet, header) + "\n";
        if self.markdown.is_some() {
            head = head + &sheet.rule() + "\n";
        }
        let room = self.room_between(&head, "");
        let mut framed =
            Framed { head, tail: String::new(), lines: Vec::new(), cost: 0, line: None };
        let mut has_header = false;
        for row in rows {
            let start = row.first().and_then(|(_, phrase)| self.start_of(phrase));
            match room.and_then(|room| self.split_row(sheet, row, room)) {
                Some(lines) => {
                    let first = header.first().filter(|_| !has_header);
                    let start = first.map_or(start, |(_, phrase)| self.start_of(phrase));
                    lines.iter().for_each(|line| self.add_line(&mut framed, line, start));
                }
                None => {
                    self.end_piece(&mut framed);
                    self.dissolve(header.iter().filter(|_| !has_header).chain(row));
                }
            }
            has_header = true;
        }
        self.end_piece(&mut framed);
        self.dissolve(header.iter().filter(|_| !has_header));
    }

    /// Writes cells as paragraphs, where there is no room for a table.
    fn dissolve<'c>(&mut self, cells: impl Iterator<Item = &'c (usize, Phrase<'a>)>)
    where
        'a: 'c,
    {
        cells.for_each(|(_, phrase)| self.split_phrase(phrase));
    }

    fn row(&self, sheet: &Sheet<'a>, row: &Row<'a>) -> String {
        match self.markdown {
            Some(_) => sheet.line(row.iter().map(|(column, it)| (*column, &*it.markdown))),
            None => text_row(row),
        }
    }

    /// A row as lines of at most `room` characters, in which each word stays in its column.
    fn split_row(&self, sheet: &Sheet<'a>, row: &Row<'a>, room: usize) -> Option<Vec<String>> {
        let whole = self.row(sheet, row);
        if whole.chars().nth(room).is_none() {
            return Some(vec![whole]);
        }
        let line = |cells: &[(usize, String)]| match self.markdown {
            Some(_) => sheet.line(cells.iter().map(|(column, text)| (*column, &**text))),
            None => tabbed(cells),
        };
        let bars = if self.markdown.is_some() { line(&[]).len() } else { sheet.width };
        let room = room.checked_sub(bars).filter(|&room| room > self.most / BODY_SHARE)?;
        let (mut lines, mut cells, mut used) = (Vec::new(), Vec::<(usize, String)>::new(), 0);
        let (manners, fits) =
            (self.manners(Setting::Cell, room), |text: &str| text.chars().nth(room).is_none());
        for (column, phrase) in row {
            let mut from = skip_blanks(&phrase.words, 0);
            while from < phrase.words.len() {
                let ((text, end), _) = next_piece(phrase, from, &manners, &fits)?;
                let size = text.chars().count();
                if used + size > room || cells.last().is_some_and(|(last, _)| last == column) {
                    lines.push(line(&std::mem::take(&mut cells)));
                    used = 0;
                }
                cells.push((*column, text));
                (used, from) = (used + size, skip_blanks(&phrase.words, end));
            }
        }
        lines.push(line(&cells));
        Some(lines)
    }

    fn add_line(&mut self, framed: &mut Framed, line: &str, number: Option<u64>) {
        let more = line.chars().count() + 1 + self.placing.indent();
        if !framed.lines.is_empty() && framed.cost + more <= self.room() {
            framed.cost += more;
        } else {
            let is_continued = !framed.lines.is_empty();
            self.end_piece(framed);
            framed.cost = self.placing.cost(&[&framed.head, line, &framed.tail].concat());
            framed.line = number;
            if is_continued || framed.cost > self.room() {
                self.end_chunk();
            }
        }
        framed.lines.push(line.to_owned());
    }

    fn end_piece(&mut self, framed: &mut Framed) {
        let lines = std::mem::take(&mut framed.lines).join("\n");
        if !lines.trim().is_empty() {
            self.push(
                &[&framed.head, lines.trim_matches('\n'), &framed.tail].concat(),
                framed.line,
            );
        }
    }
}
