//! CommonMark with GFM's tables, task lists and strikethrough, by what the table says of each element.

mod blocks;
mod emphasis;
mod escape;
mod inline;
mod office;
mod styles;
mod tables;

use self::blocks::{Blocks, Count, Owner};
use self::escape::Setting;
use self::inline::Inline;
use super::buffer::Buffer;
use super::flow::{self, Listing, Look, Sight, Step, Steps};
use crate::base::error::Result;
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::tree::Node;
use crate::tree::views::{Field, Heading, List, Table};

pub(super) fn write(sight: Sight<'_>, keeps_data_urls: bool, out: &mut Buffer<'_>) -> Result<()> {
    let mut markdown = Markdown {
        sight,
        blocks: Blocks::new(out),
        inline: Inline::new(keeps_data_urls),
        office: office::Lists::default(),
        office_marker: None,
        table: None,
        places: 0,
    };
    let mut steps = Steps::new(sight.asked, sight);
    while let Some(step) = steps.next() {
        match step {
            Step::Enter(look) => markdown.enter(&look, &mut steps)?,
            Step::Leave(look) => markdown.leave(&look, steps.depth() + 1)?,
            Step::Text(text) => markdown.text(&text)?,
            Step::ScriptMark(mark) => markdown.inline.push_script_mark(mark),
        }
    }
    markdown.end_paragraph()
}

struct Markdown<'a, 'o, 'b> {
    sight: Sight<'a>,
    blocks: Blocks<'o, 'b>,
    inline: Inline<'a>,
    office: office::Lists,
    /// The bullet or number that is still to come in the text of one of Word's items.
    office_marker: Option<&'a str>,
    /// The open table of data, and whether its rows have been written.
    table: Option<(Table<'a>, bool)>,
    /// What the tables so far have used of the limit on cells.
    places: u64,
}

/// Markdown has these kinds only as blocks, whatever their `htext`.
fn is_block(look: &Look<'_>) -> bool {
    use Kind::{
        Cell, HeaderCell, Heading, Item, List, OrderedList, Preformatted, Quote, Row, Rule, Table,
    };
    look.is_block
        || matches!(
            look.kind,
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
}

impl<'a> Markdown<'a, '_, '_> {
    fn enter(&mut self, look: &Look<'a>, steps: &mut Steps<'a>) -> Result<()> {
        if is_block(look) || self.inline.has_blank_line() {
            self.end_paragraph()?;
        }
        let (node, owner) = (look.node, Owner::Element(steps.depth()));
        let may_be_item =
            look.display == Display::OfficeParagraph && self.office.item_depth.is_none();
        match may_be_item.then(|| office::Item::of(node)).flatten() {
            Some(item) => {
                self.office.open_item(&item, steps.depth(), &mut self.blocks);
                self.office_marker = item.marker;
            }
            None => self.office.interrupt(&mut self.blocks),
        }
        self.inline.enter(look);
        match look.kind {
            Kind::Heading => node.view().map_or(Ok(()), |it| self.heading(it, steps))?,
            Kind::Preformatted => {
                steps.skip_children();
                node.view().map_or(Ok(()), |it| self.fenced(Listing::of(it, self.sight)))?;
            }
            Kind::Rule => self.blocks.rule()?,
            Kind::Quote => self.blocks.open_quote(owner),
            Kind::Item => self.blocks.open_item(owner, node.integer("value")),
            Kind::List | Kind::OrderedList => self.blocks.open_list(owner, self.count(look)),
            Kind::Field if self.inline.is_empty() => {
                node.view().into_iter().for_each(|it| self.field(it))
            }
            Kind::Table => node.view().map_or(Ok(()), |it| self.open_table(it, steps))?,
            Kind::Row => {
                if let Some((table, is_written)) = self.table {
                    steps.skip_children();
                    self.table = Some((table, true));
                    if !is_written {
                        self.rows(table)?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn text(&mut self, text: &str) -> Result<()> {
        if self.inline.has_blank_line() {
            self.end_paragraph()?;
        }
        if self.office.is_between_items() && !text.trim_start().is_empty() {
            self.office.interrupt(&mut self.blocks);
        }
        if self.office_marker.take_if(|marker| *marker == text).is_none() {
            self.inline.push_text(text);
        }
        Ok(())
    }

    fn leave(&mut self, look: &Look<'a>, depth: usize) -> Result<()> {
        self.inline.leave(look.node);
        self.office.interrupt(&mut self.blocks);
        if is_block(look) {
            self.end_paragraph()?;
            self.blocks.close(Owner::Element(depth));
            self.table.take_if(|(table, _)| **table == look.node);
        }
        if self.office.item_depth.take_if(|own| *own == depth).is_some() {
            self.office_marker = None;
        }
        Ok(())
    }

    fn end_paragraph(&mut self) -> Result<()> {
        let text = self.inline.take();
        if text.is_empty() { Ok(()) } else { self.blocks.paragraph(&text) }
    }

    /// The rest of the element that is open as one line, for the blocks that can hold no others.
    fn line(&mut self, steps: &mut Steps<'a>, setting: Setting) -> String {
        self.inline.setting = setting;
        let outer_depth = steps.depth().saturating_sub(1);
        while let Some(step) = steps.next() {
            match &step {
                Step::Enter(look) => self.inline.enter(look),
                Step::Leave(look) => self.inline.leave(look.node),
                Step::Text(text) => self.inline.push_text(text),
                Step::ScriptMark(mark) => self.inline.push_script_mark(mark),
            }
            if matches!(&step, Step::Enter(look) | Step::Leave(look) if is_block(look)) {
                self.inline.push_blank(' ');
            }
            if steps.depth() == outer_depth {
                break;
            }
        }
        let line = self.inline.take();
        self.inline.setting = Setting::Paragraph;
        line
    }

    fn heading(&mut self, heading: Heading<'a>, steps: &mut Steps<'a>) -> Result<()> {
        let text = self.line(steps, Setting::Heading);
        if text.is_empty() {
            return Ok(());
        }
        self.blocks.block(&format!("{} {text}", &"######"[..usize::from(heading.level())]))
    }

    fn fenced(&mut self, Listing { code, language }: Listing<'_>) -> Result<()> {
        if code.trim_start().is_empty() {
            return Ok(());
        }
        let is_plain =
            |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || "+-#._".contains(c));
        let language = language.filter(is_plain).unwrap_or_default();
        let fence = escape::fence_for(&code, 3);
        self.blocks.block(&format!("{fence}{language}\n{code}\n{fence}"))
    }

    /// How a list numbers its items (HTML 4.4.5).
    fn count(&self, look: &Look<'a>) -> Option<Count> {
        let list: List<'a> = look.node.view()?;
        let list_type = list.attribute("list-type").filter(|_| look.display == Display::TypedList);
        let is_typed = list_type.is_some_and(|name| {
            name == "order" || name.starts_with("alpha") || name.starts_with("roman")
        });
        if !list.is_ordered() && !is_typed {
            return None;
        }
        let start = list.integer("start");
        if list.attribute("reversed").is_none() {
            return Some(Count { next: start.unwrap_or(1), step: 1 });
        }
        let length = || list.items().filter(|&item| self.sight.has_place(item)).count() as i64;
        Some(Count { next: start.unwrap_or_else(length), step: -1 })
    }

    fn field(&mut self, field: Field<'_>) {
        if field.field_type().is_some_and(|given| given.eq_ignore_ascii_case("checkbox")) {
            self.blocks.make_task(field.is_checked());
        }
    }

    fn open_table(&mut self, table: Table<'a>, steps: &mut Steps<'a>) -> Result<()> {
        if let Some(listing) = Listing::beside_gutter(table, self.sight) {
            steps.skip_children();
            return self.fenced(listing);
        }
        self.table = tables::holds_data(table).then_some((table, false));
        Ok(())
    }

    fn rows(&mut self, table: Table<'a>) -> Result<()> {
        let grid = flow::grid(table, self.sight, &mut self.places)?;
        let mut cell = |cell: Node<'a>| self.line(&mut Steps::new(cell, self.sight), Setting::Cell);
        let mut lines = tables::lines(&grid, &mut cell);
        lines.next().map_or(Ok(()), |header| self.blocks.block(&header))?;
        lines.try_for_each(|line| self.blocks.line(&line))
    }
}
