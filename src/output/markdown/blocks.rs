//! Writes finished blocks inside the quotes and list items that are open.

use crate::error::Result;
use crate::output::buffer::Buffer;
use crate::tree::NodeId;

/// Deeper quotes and items are written at this depth, which keeps the output linear.
const MOST_CONTAINERS: usize = 16;
/// CommonMark allows nine digits.
const HIGHEST_NUMBER: i64 = 999_999_999;

/// A quote or an item. It shows only once a block is written in it.
struct Container {
    element: NodeId,
    /// What starts its first line.
    marker: String,
    is_quote: bool,
    /// Whether it needs no blank line before it.
    is_tight: bool,
}

struct OpenList {
    element: NodeId,
    next_number: Option<i64>,
    /// What follows each number.
    delimiter: char,
    /// How many containers stand around its items.
    depth: usize,
    /// When its last item ended: how many blocks had been written, and that item's indentation.
    last_item: Option<(usize, usize)>,
}

pub(super) struct Blocks<'a, 'b> {
    out: &'a mut Buffer<'b>,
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

impl<'a, 'b> Blocks<'a, 'b> {
    pub fn new(out: &'a mut Buffer<'b>) -> Blocks<'a, 'b> {
        let (containers, lists) = (Vec::new(), Vec::new());
        Blocks {
            out,
            containers,
            started: 0,
            lists,
            written: 0,
            last_number: None,
            is_after_paragraph: false,
        }
    }

    pub fn open_quote(&mut self, element: NodeId) {
        self.open(Container { element, marker: "> ".into(), is_quote: true, is_tight: false });
    }

    pub fn open_list(&mut self, element: NodeId, start: Option<i64>) {
        // Pages often put an inner list after its item, not inside it.
        if let Some(width) = self.item_just_ended() {
            self.open(Container {
                element,
                marker: " ".repeat(width),
                is_quote: false,
                is_tight: false,
            });
            (self.started, self.is_after_paragraph) = (self.containers.len(), true);
        }
        // Only another delimiter keeps two lists in a row from being numbered as one.
        let follows_list = self.last_number == Some((self.written, self.containers.len(), '.'));
        self.lists.push(OpenList {
            element,
            delimiter: if follows_list { ')' } else { '.' },
            next_number: start,
            depth: self.containers.len(),
            last_item: None,
        });
    }

    pub fn open_item(&mut self, element: NodeId) {
        let number = self.lists.last_mut().and_then(|list| {
            let number = list.next_number?.clamp(0, HIGHEST_NUMBER);
            list.next_number = Some(number + 1);
            Some(number)
        });
        // Only a bullet or a 1 can interrupt a paragraph.
        let is_under_item = self.containers.last().is_some_and(|outer| !outer.is_quote);
        let interrupts =
            is_under_item && self.is_after_paragraph && matches!(number, None | Some(1));
        let delimiter = self.lists.last().map_or('.', |list| list.delimiter);
        let marker = number.map_or("- ".into(), |number| format!("{number}{delimiter} "));
        let is_tight = interrupts || self.item_just_ended().is_some();
        self.open(Container { element, marker, is_quote: false, is_tight });
    }

    /// The indentation of the innermost list's last item, if nothing has been written since.
    fn item_just_ended(&self) -> Option<usize> {
        let (written, width) =
            self.lists.last().filter(|list| list.depth == self.containers.len())?.last_item?;
        (written == self.written).then_some(width)
    }

    fn open(&mut self, container: Container) {
        if self.containers.len() < MOST_CONTAINERS {
            self.containers.push(container);
        }
    }

    pub fn close(&mut self, element: NodeId) {
        self.lists.pop_if(|list| list.element == element);
        let Some(closed) = self.containers.pop_if(|each| each.element == element) else { return };
        if self.started > self.containers.len() {
            self.started = self.containers.len();
            self.is_after_paragraph = false;
            if let Some(list) =
                self.lists.last_mut().filter(|list| list.depth == self.started && !closed.is_quote)
            {
                list.last_item = Some((self.written, closed.marker.len()));
                self.last_number =
                    list.next_number.map(|_| (self.written, list.depth, list.delimiter));
            }
        }
    }

    pub fn paragraph(&mut self, text: &str) -> Result<()> {
        if !text.is_empty() {
            self.block(text)?;
            self.is_after_paragraph = true;
        }
        Ok(())
    }

    pub fn rule(&mut self) -> Result<()> {
        // After a bullet, hyphens would make a rule of the bullet too.
        self.block(if self.started < self.containers.len() { "***" } else { "---" })
    }

    pub fn block(&mut self, text: &str) -> Result<()> {
        let is_tight = self.containers.get(self.started).is_some_and(|first| first.is_tight);
        if self.written > 0 && !is_tight {
            self.write_line("", self.started);
        }
        (self.written, self.is_after_paragraph) = (self.written + 1, false);
        text.split('\n').try_for_each(|line| self.line(line))
    }

    /// Adds a line to the last block.
    pub fn line(&mut self, line: &str) -> Result<()> {
        self.write_line(line, self.containers.len());
        self.started = self.containers.len();
        self.out.spill()
    }

    fn write_line(&mut self, line: &str, depth: usize) {
        let mut prefix = String::new();
        for (place, container) in self.containers[..depth].iter().enumerate() {
            if container.is_quote || place >= self.started {
                prefix.push_str(&container.marker);
            } else {
                prefix.extend(container.marker.chars().map(|_| ' '));
            }
        }
        self.out.push_all([if line.is_empty() { prefix.trim_end() } else { &prefix }, line, "\n"]);
    }
}
