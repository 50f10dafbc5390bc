//! CommonMark with GFM's tables and strikethrough, by kind and htext alone.

mod blocks;
mod emphasis;
mod escape;
mod inline;

use std::collections::HashSet;

use self::blocks::Blocks;
use self::escape::Setting;
use self::inline::Inline;
use super::buffer::Buffer;
use crate::dtd::Kind;
use crate::error::Result;
use crate::tree::paragraphs::Shown;
use crate::tree::views::{Heading, List, Preformatted, Table};
use crate::tree::{Edge, Node, NodeType};

/// A cell with more paragraphs, items and breaks than this is a column of the page.
const MOST_LINES_IN_CELL: usize = 12;

pub(super) fn write(top: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let mut markdown =
        Markdown { blocks: Blocks::new(out), inline: Inline::default(), table: None, places: 0 };
    let mut walk = top.shown();
    while let Some(edge) = walk.next() {
        match edge {
            Edge::Enter(node) => markdown.enter(node, &mut walk)?,
            Edge::Leave(node) => markdown.leave(node)?,
        }
    }
    markdown.end_paragraph()
}

struct Markdown<'a, 'o, 'b> {
    blocks: Blocks<'o, 'b>,
    inline: Inline<'a>,
    /// The open table of data, and whether its rows have been written.
    table: Option<(Table<'a>, bool)>,
    /// What the tables so far have used of the limit on cells.
    places: u64,
}

/// Markdown has these kinds only as blocks, whatever their `htext`.
fn is_block(node: Node<'_>) -> bool {
    use Kind::{
        Cell, HeaderCell, Heading, Item, List, OrderedList, Preformatted, Quote, Row, Rule, Table,
    };
    !node.is_htext()
        || matches!(
            node.kind(),
            Some(
                Heading
                    | Quote
                    | Preformatted
                    | Rule
                    | List
                    | OrderedList
                    | Item
                    | Table
                    | Row
                    | Cell
                    | HeaderCell
            )
        )
}

impl<'a> Markdown<'a, '_, '_> {
    fn enter(&mut self, node: Node<'a>, walk: &mut Shown<'a>) -> Result<()> {
        if is_block(node) || self.inline.has_blank_line() {
            self.end_paragraph()?;
        }
        match node.kind() {
            Some(Kind::Heading | Kind::Preformatted) => walk.skip_children(),
            Some(Kind::Row) if self.table.is_some() => walk.skip_children(),
            _ => self.enter_inline(node),
        }
        match node.kind() {
            Some(Kind::Heading) => node.view().map_or(Ok(()), |heading| self.heading(heading))?,
            Some(Kind::Preformatted) => node.view().map_or(Ok(()), |code| self.fenced(code))?,
            Some(Kind::Rule) => self.blocks.rule()?,
            Some(Kind::Quote) => self.blocks.open_quote(node.id()),
            Some(Kind::Item) => self.blocks.open_item(node.id()),
            Some(Kind::List | Kind::OrderedList) => {
                self.blocks.open_list(node.id(), node.view().and_then(List::start));
            }
            Some(Kind::Table) => {
                self.table =
                    node.view().filter(|&table| holds_data(table)).map(|table| (table, false));
            }
            Some(Kind::Row) => {
                if let Some((table, false)) = self.table {
                    self.table = Some((table, true));
                    self.rows(table)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn enter_inline(&mut self, node: Node<'a>) {
        match (node.kind(), node.value()) {
            (Some(kind), _) => self.inline.enter(node, kind),
            (_, Some(text)) if node.node_type() == NodeType::Text => self.inline.push_text(text),
            _ => {}
        }
    }

    fn leave(&mut self, node: Node<'a>) -> Result<()> {
        self.inline.leave(node);
        if is_block(node) {
            self.end_paragraph()?;
            self.blocks.close(node.id());
            self.table.take_if(|(table, _)| **table == node);
        }
        Ok(())
    }

    fn end_paragraph(&mut self) -> Result<()> {
        self.blocks.paragraph(&self.inline.take())
    }

    /// All under a node as one line, for the blocks that can hold no others.
    fn line(&mut self, top: Node<'a>, setting: Setting) -> String {
        self.inline.setting = setting;
        for edge in top.shown() {
            let (Edge::Enter(node) | Edge::Leave(node)) = edge;
            match edge {
                Edge::Enter(_) => self.enter_inline(node),
                Edge::Leave(_) => self.inline.leave(node),
            }
            if is_block(node) {
                self.inline.push_blank(' ');
            }
        }
        let line = self.inline.take();
        self.inline.setting = Setting::Paragraph;
        line
    }

    fn heading(&mut self, heading: Heading<'a>) -> Result<()> {
        let text = self.line(*heading, Setting::Heading);
        if text.is_empty() {
            return Ok(());
        }
        self.blocks.block(&format!("{} {text}", &"######"[..usize::from(heading.level())]))
    }

    fn fenced(&mut self, element: Preformatted<'a>) -> Result<()> {
        let code = element.code();
        if code.is_empty() {
            return Ok(());
        }
        let is_plain =
            |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || "+-#._".contains(c));
        let language = element.language().filter(is_plain).unwrap_or_default();
        let fence = escape::fence_for(&code, 3);
        self.blocks.block(&format!("{fence}{language}\n{code}\n{fence}"))
    }

    /// A cell that covers several places is written in the first. Rows and columns with nothing in
    /// them, which pages use as spacers, are left out.
    fn rows(&mut self, table: Table<'a>) -> Result<()> {
        let grid = table.grid_after(&mut self.places)?;
        let (mut seen, mut is_used) = (HashSet::new(), vec![false; grid.width()]);
        let mut rows: Vec<Vec<(usize, String)>> = Vec::new();
        for row in grid.rows() {
            let cells = row.enumerate().filter_map(|(column, cell)| Some((column, cell?)));
            let cells = cells.filter(|(_, cell)| seen.insert(cell.id()));
            let texts = cells.map(|(column, cell)| (column, self.line(cell, Setting::Cell)));
            let texts: Vec<_> = texts.filter(|(_, text)| !text.is_empty()).collect();
            texts.iter().for_each(|&(column, _)| is_used[column] = true);
            rows.extend((!texts.is_empty()).then_some(texts));
        }
        let columns: Vec<usize> = (0..grid.width()).filter(|&column| is_used[column]).collect();
        let mut lines = rows.into_iter().map(|row| {
            let mut texts = row.into_iter().peekable();
            columns.iter().fold(String::from("|"), |line, column| {
                let text = texts.next_if(|(own, _)| own == column).unwrap_or_default().1;
                line + " " + &text + " |"
            })
        });
        let Some(header) = lines.next() else { return Ok(()) };
        self.blocks.block(&format!("{header}\n|{}", " --- |".repeat(columns.len())))?;
        lines.try_for_each(|line| self.blocks.line(&line))
    }
}

/// Whether each cell fits on a line. Any other table lays out a page, and is written as its blocks.
fn holds_data(table: Table<'_>) -> bool {
    let (mut rows, mut cells, mut lines) = (0, 0, 0);
    for edge in table.shown().skip(1) {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        let step = if edge == Edge::Enter(node) { 1 } else { -1 };
        let is_text = || node.node_type() == NodeType::Text && !node.text_line().is_empty();
        match node.kind() {
            Some(Kind::Table) => return node == *table,
            Some(Kind::Row) => rows += step,
            Some(Kind::Cell | Kind::HeaderCell) => (cells, lines) = (cells + step, 0),
            _ if rows == 0 || step < 0 => {}
            Some(Kind::Heading | Kind::Preformatted | Kind::Quote) => return false,
            Some(Kind::Paragraph | Kind::Item | Kind::Break) => lines += 1,
            None if cells == 0 && is_text() => return false,
            _ => {}
        }
        if lines > MOST_LINES_IN_CELL || rows > 1 {
            return false;
        }
    }
    true
}
