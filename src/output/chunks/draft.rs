//! A chunk as it is put together, and the joining of those that are too small.

use std::sync::Arc;

use super::outline::Section;
use crate::output::markdown::Frame;

/// A chunk is small if it has less than this fraction of the room, and tiny below the second.
const SMALL: usize = 4;
const TINY: usize = 10;

#[derive(Default)]
pub(super) struct Draft {
    pub text: String,
    /// The length of `text` in characters.
    pub size: usize,
    pub section: Arc<Section>,
    pub line: Option<u64>,
    /// The level of the heading that it starts with, or one more than that of the one it is under.
    pub level: u8,
    /// Whether it has more than headings.
    pub has_body: bool,
    /// The first block whose start it holds. The items that opened before that do not show in it.
    pub first_block: usize,
    /// How many such items its last block stood in.
    hidden_items: usize,
}

/// Where a piece of a block goes.
#[derive(Clone, Copy)]
pub(super) struct Placing<'p> {
    pub block: usize,
    pub frames: &'p [Frame],
    /// What comes before the text of the block's first piece. It is `None` for any other.
    pub lead: Option<&'p str>,
    pub is_tight: bool,
}

impl Placing<'_> {
    /// The most characters that come before each line.
    pub fn indent(&self) -> usize {
        self.frames.iter().map(|frame| frame.marker.len()).sum()
    }

    /// The most characters that the text takes, with what comes before its lines.
    pub fn cost(&self, text: &str) -> usize {
        let lines = 1 + text.matches('\n').count();
        text.chars().count() + lines * self.indent() + self.lead.map_or(0, str::len)
    }
}

impl Draft {
    pub fn is_small(&self, most: usize) -> bool {
        self.size < most / SMALL
    }

    /// The most that the [cost](Placing::cost) of another piece may be.
    pub fn room(&self, placing: &Placing<'_>, most: usize) -> usize {
        let gap = if self.text.is_empty() { 0 } else { "\n\n".len() + placing.indent() };
        most.saturating_sub(self.size + gap)
    }

    pub fn push(&mut self, text: &str, placing: &Placing<'_>) {
        let (start, first_block) = (self.text.len(), self.first_block);
        let is_shown = |frame: &&Frame| frame.is_quote || frame.first_block >= first_block;
        let opens = |frame: &Frame| frame.first_block == placing.block && placing.lead.is_some();
        let prefix = |frames: &mut dyn Iterator<Item = &Frame>, is_first: bool| -> String {
            let marker = |frame: &Frame| match frame.is_quote || (is_first && opens(frame)) {
                true => frame.marker.clone(),
                false => " ".repeat(frame.marker.len()),
            };
            frames.filter(is_shown).map(marker).collect()
        };
        let hidden_items = placing.frames.iter().filter(|frame| !is_shown(frame)).count();
        if start > 0 {
            self.text.push('\n');
            if !placing.is_tight || placing.lead.is_none() || hidden_items < self.hidden_items {
                let outer = &mut placing.frames.iter().filter(|frame| !opens(frame));
                self.text.extend([prefix(outer, false).trim_end(), "\n"]);
            }
        }
        self.text.push_str(&prefix(&mut placing.frames.iter(), true));
        self.text.push_str(placing.lead.unwrap_or_default());
        let (indent, mut lines) = (prefix(&mut placing.frames.iter(), false), text.split('\n'));
        self.text.extend(lines.next());
        for line in lines {
            self.text.extend([
                "\n",
                if line.is_empty() { indent.trim_end() } else { &indent },
                line,
            ]);
        }
        self.size += self.text[start..].chars().count();
        self.hidden_items = hidden_items;
    }
}

/// Joins each small chunk to a neighbour, within the same outer section if it can.
pub(super) fn join_small(drafts: Vec<Draft>, most: usize) -> Vec<Draft> {
    let (mut joined, mut drafts) = (Vec::<Draft>::new(), drafts.into_iter().peekable());
    while let Some(draft) = drafts.next() {
        let fits = |one: &Draft, other: &Draft| one.size + "\n\n".len() + other.size <= most;
        let is_tiny = |draft: &Draft| draft.size < most / TINY;
        let next = drafts.peek().filter(|next| fits(&draft, next));
        let belongs = |last: &&mut Draft| match draft.level < last.level {
            // It leaves the section of the last, or has sections of its own to join.
            true => is_tiny(last) || (is_tiny(&draft) && next.is_none()),
            false if next.is_some_and(|next| next.level > draft.level) => last.is_small(most),
            false => last.is_small(most) || draft.is_small(most),
        };
        match joined.last_mut().filter(|last| fits(last, &draft)).filter(belongs) {
            Some(last) => {
                last.text.extend(["\n\n", &draft.text]);
                last.size += "\n\n".len() + draft.size;
            }
            None => joined.push(draft),
        }
    }
    joined
}
