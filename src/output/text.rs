//! The text that a reader sees: paragraphs on lines, and cells between tabs.

use super::buffer::Buffer;
use super::flow::{Break, Flow, Sight};
use crate::base::error::Result;
use crate::dtd::Kind;

pub(super) fn write(sight: Sight<'_>, headline: Option<&str>, out: &mut Buffer<'_>) -> Result<()> {
    let (mut flow, mut gap, mut has_written) =
        (Flow::new(sight.asked, sight), Gap::default(), false);
    if let Some(headline) = headline {
        out.push(headline);
        (gap.of_rows, has_written) = (2, true);
    }
    while let Some(Break { text, kind, is_start, .. }) = flow.advance() {
        if !text.is_empty() {
            if has_written {
                out.push(&"\n\n"[..gap.line_ends()]);
            }
            (0..gap.tabs).for_each(|_| out.push("\t"));
            out.push(text);
            out.spill()?;
            (gap, has_written) = (Gap { lists: gap.lists, ..Gap::default() }, true);
        }
        gap.cross(kind, is_start);
    }
    if has_written {
        out.push("\n");
    }
    Ok(())
}

/// What has come between two paragraphs.
#[derive(Default)]
struct Gap {
    /// The line ends that blocks ask for. At the edge of a cell they do not count.
    of_blocks: usize,
    /// Those that rows and tables ask for.
    of_rows: usize,
    tabs: usize,
    is_at_cell: bool,
    is_after_cell: bool,
    /// How many lists are open.
    lists: usize,
}

impl Gap {
    fn cross(&mut self, kind: Kind<'_>, is_entry: bool) {
        let line_ends = match kind {
            Kind::Cell | Kind::HeaderCell => {
                self.tabs += usize::from(is_entry && self.is_after_cell);
                (self.is_at_cell, self.is_after_cell) = (true, !is_entry);
                1
            }
            Kind::Row | Kind::Table => {
                self.of_rows = self.of_rows.max(if kind == Kind::Row { 1 } else { 2 });
                (self.tabs, self.is_after_cell) = (0, false);
                1
            }
            Kind::List | Kind::OrderedList => {
                self.lists = if is_entry { self.lists + 1 } else { self.lists.saturating_sub(1) };
                if self.lists > usize::from(is_entry) { 1 } else { 2 }
            }
            Kind::Paragraph | Kind::Heading | Kind::Quote | Kind::Preformatted | Kind::Rule => 2,
            _ => 1,
        };
        self.of_blocks = self.of_blocks.max(line_ends);
    }

    fn line_ends(&self) -> usize {
        let is_within_table = self.is_at_cell && (self.tabs > 0 || self.of_rows > 0);
        if is_within_table { self.of_rows } else { self.of_blocks.max(self.of_rows) }
    }
}
