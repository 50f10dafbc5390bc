//! CommonMark with GFM's tables, task lists and strikethrough, by what the table says of each element.

mod blocks;
mod cells;
mod composer;
mod emphasis;
mod escape;
mod inline;
mod math;
mod office;
mod parts;
mod phrase;
mod signs;
mod styles;
mod tables;

use self::blocks::{Blocks, Count, Owner, Sink};
use self::composer::{Composer, is_block};
pub(super) use self::escape::Setting;
use self::inline::Content;
pub(super) use self::inline::Options;
pub(super) use self::parts::{Body, Frame, Part, fences};
pub(super) use self::phrase::{Manner, Phrase};
pub(super) use self::tables::{Row, Sheet};
use super::buffer::Buffer;
use super::flow::{self, Header, Listing, Look, Repeats, Sight, Step, Steps};
use crate::base::error::Result;
use crate::dtd::Kind;
use crate::dtd::display::Display;
use crate::tree::Node;
use crate::tree::views::{Field, Heading, List, Table};

pub(super) fn write(
    sight: Sight<'_>,
    options: Options,
    headline: Option<&str>,
    out: &mut Buffer<'_>,
) -> Result<()> {
    convert(sight, options, headline, Sink::Text(out))
}

/// The blocks that [`write`] would write, for chunks.
pub(super) fn parts<'a>(
    sight: Sight<'a>,
    options: Options,
    headline: Option<&str>,
) -> Result<Vec<Part<'a>>> {
    let mut parts = Vec::new();
    convert(sight, options, headline, Sink::Parts(&mut parts))?;
    Ok(parts)
}

fn convert<'a>(
    sight: Sight<'a>,
    options: Options,
    headline: Option<&str>,
    sink: Sink<'a, '_, '_>,
) -> Result<()> {
    let mut markdown = Markdown {
        sight,
        words: Composer::new(options, matches!(sink, Sink::Parts(_))),
        blocks: Blocks::new(sink),
        near: sight.asked,
        office: office::Lists::default(),
        office_marker: None,
        table: None,
        places: 0,
        repeats: Repeats::default(),
    };
    headline.map_or(Ok(()), |text| markdown.headline(text))?;
    let mut steps = Steps::new(sight.asked, sight);
    while let Some(step) = steps.next() {
        match step {
            Step::Enter(look) => markdown.enter(&look, &mut steps)?,
            Step::Leave(look) => markdown.leave(&look, steps.depth() + 1)?,
            words => markdown.text(&words, steps.source())?,
        }
    }
    markdown.end_paragraph()
}

struct Markdown<'a, 'o, 'b> {
    sight: Sight<'a>,
    blocks: Blocks<'a, 'o, 'b>,
    words: Composer<'a>,
    /// The last block of the document itself that was entered, or the parent of one that was left.
    near: Node<'a>,
    office: office::Lists,
    /// The bullet or number that is still to come in the text of one of Word's items.
    office_marker: Option<&'a str>,
    /// The open table of data, and whether its rows have been written.
    table: Option<(Table<'a>, bool)>,
    /// What the tables so far have used of the limit on cells.
    places: u64,
    repeats: Repeats,
}

impl<'a> Markdown<'a, '_, '_> {
    fn enter(&mut self, look: &Look<'a>, steps: &mut Steps<'a>) -> Result<()> {
        if is_block(look) || self.words.inline.has_blank_line() {
            self.end_paragraph()?;
            self.approach(look.node);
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
        self.words.enter(look);
        match look.kind {
            Kind::Heading => node.view().map_or(Ok(()), |it| self.heading(it, steps))?,
            Kind::Preformatted => {
                steps.skip_children();
                node.view().map_or(Ok(()), |it| self.fenced(Listing::of(it, self.sight)))?;
            }
            Kind::Rule => self.write(self.blocks.rule())?,
            Kind::Quote => self.blocks.open_quote(owner),
            Kind::Item => self.blocks.open_item(owner, node.integer("value")),
            Kind::List | Kind::OrderedList => self.blocks.open_list(owner, self.count(look)),
            Kind::Field if self.words.inline.is_empty() => {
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

    fn text(&mut self, step: &Step<'a>, source: Node<'a>) -> Result<()> {
        if self.words.inline.has_blank_line() {
            self.end_paragraph()?;
        }
        let text = if let Step::Text(text) = step { Some(&**text) } else { None };
        if self.office.is_between_items() && text.is_none_or(|text| !text.trim_start().is_empty()) {
            self.office.interrupt(&mut self.blocks);
        }
        if self.office_marker.take_if(|marker| Some(*marker) == text).is_none() {
            self.words.step(step, source);
        }
        Ok(())
    }

    fn leave(&mut self, look: &Look<'a>, depth: usize) -> Result<()> {
        self.words.inline.leave(look.node);
        self.office.interrupt(&mut self.blocks);
        if is_block(look) {
            self.end_paragraph()?;
            self.blocks.close(Owner::Element(depth));
            self.approach(look.node.parent().unwrap_or(look.node));
            self.table.take_if(|(table, _)| **table == look.node);
        }
        if self.office.item_depth.take_if(|own| *own == depth).is_some() {
            self.office_marker = None;
        }
        Ok(())
    }

    fn approach(&mut self, node: Node<'a>) {
        if std::ptr::eq(node.document, self.sight.asked.document) {
            self.near = node;
        }
    }

    fn write(&mut self, body: Body<'a>) -> Result<()> {
        self.blocks.write(body, self.near)
    }

    #[inline]
    fn end_paragraph(&mut self) -> Result<()> {
        self.words.take().map_or(Ok(()), |phrase| self.write(Body::Paragraph(phrase)))
    }

    fn headline(&mut self, text: &str) -> Result<()> {
        self.words.inline.setting = Setting::Heading;
        self.words.push(Content::Text, text, None);
        let phrase = self.words.take();
        self.words.inline.setting = Setting::Paragraph;
        phrase.map_or(Ok(()), |phrase| self.write(Body::Heading(1, phrase, None)))
    }

    fn heading(&mut self, heading: Heading<'a>, steps: &mut Steps<'a>) -> Result<()> {
        let phrase = self.words.line(steps, Setting::Heading, self.sight);
        phrase.map_or(Ok(()), |it| self.write(Body::Heading(heading.level(), it, Some(*heading))))
    }

    fn fenced(&mut self, listing: Listing<'a>) -> Result<()> {
        if listing.code.trim_start().is_empty() { Ok(()) } else { self.write(Body::Code(listing)) }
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
        let Markdown { words, repeats, sight, .. } = self;
        let sheet = Sheet::new(
            &grid,
            &Header::of(&grid, *sight),
            &mut |cell| words.line(&mut Steps::new(cell, *sight), Setting::Cell, *sight),
            &mut |bytes| repeats.add(bytes, table),
        )?;
        if sheet.rows.is_empty() { Ok(()) } else { self.write(Body::Table(sheet)) }
    }
}
