//! Writes finished blocks inside the quotes and list items that are open.

use super::parts::{Body, Frame, Part};
use crate::base::error::Result;
use crate::output::buffer::Buffer;
use crate::tree::Node;

/// Deeper quotes and items are written at this depth, which keeps the output linear.
const MOST_CONTAINERS: usize = 16;
/// CommonMark allows nine digits.
const HIGHEST_NUMBER: i64 = 999_999_999;

/// What opened a list, an item or a quote, and so what closes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// The element that is open at this depth.
    Element(usize),
    /// Word's lists have levels, and no elements.
    OfficeList(usize),
    OfficeItem(usize),
}

/// How a list numbers its items.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub next: i64,
    pub step: i64,
}

/// What starts a numbered item.
#[derive(Clone, Copy)]
struct Number {
    value: i64,
    delimiter: char,
}

/// A quote or an item. It shows only once a block is written in it.
struct Container {
    owner: Owner,
    frame: Frame,
    number: Option<Number>,
    /// What starts its text, if that is a paragraph.
    lead: String,
    /// Whether it needs no blank line before it.
    is_tight: bool,
}

impl Container {
    fn new(owner: Owner, marker: String) -> Container {
        let frame = Frame { marker, is_quote: false, first_block: 0 };
        Container { owner, frame, number: None, lead: String::new(), is_tight: false }
    }
}

struct OpenList {
    owner: Owner,
    count: Option<Count>,
    /// That of its last item that was written.
    last_number: Option<Number>,
    /// How many containers stand around its items.
    depth: usize,
    /// When its last item ended: how many blocks had been written, and that item.
    last_item: Option<(usize, Frame)>,
}

/// Where finished blocks go.
pub(super) enum Sink<'a, 'o, 'b> {
    Text(&'o mut Buffer<'b>),
    Parts(&'o mut Vec<Part<'a>>),
}

pub(super) struct Blocks<'a, 'o, 'b> {
    sink: Sink<'a, 'o, 'b>,
    containers: Vec<Container>,
    /// How many of the containers have had their first line.
    started: usize,
    lists: Vec<OpenList>,
    written: usize,
    /// When the last numbered item ended: how many blocks had been written, its depth and its delimiter.
    last_number: Option<(usize, usize, char)>,
    /// Whether an inner list could follow the last block as it follows a paragraph.
    is_after_paragraph: bool,
}

impl<'a, 'o, 'b> Blocks<'a, 'o, 'b> {
    pub fn new(sink: Sink<'a, 'o, 'b>) -> Self {
        let (containers, lists) = (Vec::new(), Vec::new());
        Blocks {
            sink,
            containers,
            started: 0,
            lists,
            written: 0,
            last_number: None,
            is_after_paragraph: false,
        }
    }

    pub fn open_quote(&mut self, owner: Owner) {
        let mut quote = Container::new(owner, "> ".into());
        quote.frame.is_quote = true;
        self.open(quote);
    }

    pub fn open_list(&mut self, owner: Owner, count: Option<Count>) {
        // Pages often put an inner list after its item, not inside it.
        if let Some(item) = self.item_just_ended() {
            let frame = Frame { marker: " ".repeat(item.marker.len()), ..*item };
            let number = self.lists.last().and_then(|list| list.last_number);
            self.open(Container { number, frame, ..Container::new(owner, String::new()) });
            (self.started, self.is_after_paragraph) = (self.containers.len(), true);
        }
        let depth = self.containers.len();
        self.lists.push(OpenList { owner, count, last_number: None, depth, last_item: None });
    }

    /// In a list with numbers, the count goes on from `value`.
    pub fn open_item(&mut self, owner: Owner, value: Option<i64>) {
        let value = self.lists.last_mut().and_then(|list| {
            let count = list.count.as_mut()?;
            let value = value.unwrap_or(count.next);
            count.next = value.saturating_add(count.step);
            Some(value)
        });
        let mut item = Container::new(owner, "- ".into());
        let is_sibling = self.item_just_ended().is_some();
        let previous = self.lists.last().and_then(|list| list.last_number).filter(|_| is_sibling);
        let mut goes_on = is_sibling && previous.is_none();
        match value {
            Some(value @ 0..=HIGHEST_NUMBER) => {
                // A reader counts on from the first number. Only another delimiter starts anew.
                let continued = previous.filter(|previous| previous.value + 1 == value);
                let follows_list =
                    self.last_number == Some((self.written, self.containers.len(), '.'));
                let other = if follows_list { ')' } else { '.' };
                let delimiter = continued.map_or(other, |previous| previous.delimiter);
                item.frame.marker = format!("{value}{delimiter} ");
                (item.number, goes_on) = (Some(Number { value, delimiter }), continued.is_some());
            }
            Some(value) => item.lead = format!("{value}. "),
            None => {}
        }
        // Only a bullet or a 1 can interrupt a paragraph.
        let is_under_item = self.containers.last().is_some_and(|outer| !outer.frame.is_quote);
        let may_interrupt = item.number.is_none_or(|number| number.value == 1);
        item.is_tight = goes_on || (is_under_item && self.is_after_paragraph && may_interrupt);
        self.open(item);
    }

    /// Gives a check box to the item that has just been opened, if there is one.
    pub fn make_task(&mut self, is_done: bool) {
        let item = self.containers[self.started..].last_mut();
        if let Some(item) = item.filter(|item| !item.frame.is_quote && item.lead.is_empty()) {
            item.lead = if is_done { "[x] " } else { "[ ] " }.into();
        }
    }

    /// The innermost list's last item, if nothing has been written since.
    fn item_just_ended(&self) -> Option<&Frame> {
        let list = self.lists.last().filter(|list| list.depth == self.containers.len())?;
        let (written, item) = list.last_item.as_ref()?;
        (*written == self.written).then_some(item)
    }

    fn open(&mut self, container: Container) {
        if self.containers.len() < MOST_CONTAINERS {
            self.containers.push(container);
        }
    }

    pub fn close(&mut self, owner: Owner) {
        self.lists.pop_if(|list| list.owner == owner);
        let Some(closed) = self.containers.pop_if(|each| each.owner == owner) else { return };
        if self.started > self.containers.len() {
            self.started = self.containers.len();
            self.is_after_paragraph = false;
            if let Some(list) = self
                .lists
                .last_mut()
                .filter(|list| list.depth == self.started && !closed.frame.is_quote)
            {
                list.last_item = Some((self.written, closed.frame));
                list.last_number = closed.number;
                self.last_number = closed.number.map(|it| (self.written, list.depth, it.delimiter));
            }
        }
    }

    pub fn rule(&self) -> Body<'a> {
        // After a bullet, hyphens would make a rule of the bullet too.
        Body::Rule(if self.started < self.containers.len() { "***" } else { "---" })
    }

    /// Writes a block that stands near this element.
    pub fn write(&mut self, body: Body<'a>, near: Node<'a>) -> Result<()> {
        let (started, is_first) = (self.started, self.written == 0);
        self.containers[started..].iter_mut().for_each(|new| new.frame.first_block = self.written);
        self.is_after_paragraph = matches!(body, Body::Paragraph(_));
        (self.started, self.written) = (self.containers.len(), self.written + 1);

        let (all, new) = (&self.containers[..], &self.containers[started..]);
        let is_tight = new.first().is_some_and(|first| first.is_tight);
        let lead = new.last().filter(|_| self.is_after_paragraph).map_or("", |item| &item.lead);
        let out = match &mut self.sink {
            Sink::Text(out) => out,
            Sink::Parts(parts) => {
                let frames = all.iter().map(|container| container.frame.clone()).collect();
                parts.push(Part { body, frames, lead: lead.into(), is_tight, near });
                return Ok(());
            }
        };
        if !is_first && !is_tight {
            write_line(&all[..started], started, ["", ""], out);
        }
        let markdown = body.markdown();
        // Outside all containers no line has a marker, so the block is written whole.
        let line_end = (!all.is_empty()).then(|| memchr::memchr(b'\n', markdown.as_bytes()));
        let first = line_end.flatten().unwrap_or(markdown.len());
        write_line(all, started, [lead, &markdown[..first]], out);
        for line in markdown.get(first + 1..).into_iter().flat_map(|rest| rest.split('\n')) {
            write_line(all, all.len(), ["", line], out);
            out.spill()?;
        }
        out.spill()
    }
}

/// Writes a line inside containers, of which the first `started` have had a line before.
fn write_line(
    containers: &[Container],
    started: usize,
    [lead, line]: [&str; 2],
    out: &mut Buffer<'_>,
) {
    // A blank line ends with no blanks.
    let is_marked = |place: &usize| containers[*place].frame.is_quote || *place >= started;
    let last = (0..containers.len()).rfind(is_marked).filter(|_| line.is_empty());
    let shown = if line.is_empty() { last.map_or(0, |last| last + 1) } else { containers.len() };
    for (place, Container { frame: Frame { marker, .. }, .. }) in
        containers[..shown].iter().enumerate()
    {
        match is_marked(&place) {
            true if Some(place) == last => out.push(marker.trim_end()),
            true => out.push(marker),
            false => out.push_spaces(marker.len()),
        }
    }
    out.push_all([lead, line, "\n"]);
}
