//! Tables. An open table is a frame, with that of its row or caption next, and then its cell's.

use super::super::Kind;
use super::super::scan::{count_while, is_blank, run_of};
use super::{Builder, Role};

impl Builder<'_> {
    fn after_blanks(&self) -> usize {
        self.at + count_while(self.rest(self.at), is_blank)
    }

    /// `{| attributes`
    pub(super) fn table_start(&mut self) {
        let start = self.after_blanks();
        if self.rest(start).starts_with(b"{|") {
            self.open_with_attribute_line(Kind::Table, Role::Table, start, 2);
        }
    }

    pub(super) fn table_line(&mut self, previous_end: usize) {
        let Some(table) = self.depth_of(Role::Table) else {
            return self.table_start();
        };
        let start = self.after_blanks();
        match self.rest(start) {
            [b'|', b'}', ..] => {
                self.close_from(table + 1, previous_end);
                self.close_with(table, start..start + 2);
            }
            [b'|', dashes @ ..] if dashes.starts_with(b"-") => {
                self.close_from(table + 1, previous_end);
                let width = 1 + run_of(dashes, b'-');
                self.open_with_attribute_line(Kind::Row, Role::Other, start, width);
            }
            [b'|', b'+', ..] => {
                self.close_from(table + 1, previous_end);
                self.cell(Kind::Caption, start, 2);
            }
            [marker @ (b'|' | b'!'), ..] => {
                if self.kind_at(table + 1) == Some(Kind::Row) {
                    self.close_from(table + 2, previous_end);
                } else {
                    self.close_from(table + 1, previous_end);
                    self.open(Kind::Row, Role::Other, start..start);
                }
                let kind = if *marker == b'|' { Kind::Cell } else { Kind::HeaderCell };
                self.scope.cell_line = Some(kind);
                self.cell(kind, start, 1);
            }
            _ => self.table_start(),
        }
    }

    /// `||`, or `!!` on a line of header cells
    pub(super) fn inline_cell(&mut self) -> Option<()> {
        let kind = self.scope.cell_line.filter(|&kind| self.separates_cells(self.at, kind))?;
        let table = self.depth_of(Role::Table)?;
        self.close_from(table + 2, self.at);
        self.cell(kind, self.at, 2);
        Some(())
    }

    fn separates_cells(&self, at: usize, kind: Kind) -> bool {
        let rest = self.rest(at);
        rest.starts_with(b"||") || (kind == Kind::HeaderCell && rest.starts_with(b"!!"))
    }

    fn open_with_attribute_line(&mut self, kind: Kind, role: Role, start: usize, width: usize) {
        let end = self.find(start + width, *b"\n");
        self.open(kind, role, start..end);
        self.attributes(start + width..end, end);
    }

    /// `| content` or `| attributes | content`. A link cannot be among attributes.
    fn cell(&mut self, kind: Kind, start: usize, width: usize) {
        let (from, mut level) = (start + width, self.level);
        let mut end = level.find(from, self.scope.end, *b"|!\n");
        while self.rest(end).starts_with(b"!") && !self.separates_cells(end, kind) {
            end = level.find(end + 1, self.scope.end, *b"|!\n");
        }
        let has_attributes = self.rest(end).starts_with(b"|")
            && !self.separates_cells(end, kind)
            && !self.has_link_before(end);
        if has_attributes {
            self.open(kind, Role::Other, start..end + 1);
            self.attributes(from..end, end + 1);
        } else {
            self.open(kind, Role::Other, start..from);
            self.at = from;
        }
    }

    fn has_link_before(&self, end: usize) -> bool {
        let mut level = self.level;
        while let Some(pair) = level.pair_before(end) {
            if self.text[pair.span.start] == b'[' {
                return true;
            }
            level.next = pair.after;
        }
        false
    }
}
