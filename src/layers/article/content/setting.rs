//! What each block takes from the elements around it.

use super::super::hints::{Fingerprint, Hint, HintSet};
use super::super::page::Page;
use super::tally::Tally;
use crate::Kind;

/// A cell of data has no more blocks than this, and they are no longer on average.
const MOST_IN_CELL: usize = 3;
const LONGEST_CELL: f32 = 150.0;

/// What a block takes from the elements around it.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// The hints of all of them, but for those of an element that wraps the whole page.
    pub hints: HintSet,
    /// The hints of those that do not hold the headline.
    pub side_hints: HintSet,
    /// The hints of those that hold little else.
    pub close_hints: HintSet,
    /// Whether the nearest that is not hText is a paragraph.
    pub is_paragraph: bool,
    pub in_form: bool,
    pub in_item: bool,
    pub in_quote: bool,
    /// Whether all its text is emphasised.
    pub is_emphasised: bool,
    /// Whether an element with little other text holds it and a picture.
    pub is_pictured: bool,
    /// The row of a table around it, if that holds data and not the columns of a page.
    pub row: Option<usize>,
    /// The list around it, if that has one block in each item.
    pub plain_list: Option<usize>,
    /// The styles of the nearest three.
    pub styles: [Fingerprint; 3],
}

/// Which of a [`Setting`]'s sets of hints is meant.
#[derive(Clone, Copy)]
pub enum Reach {
    In,
    Side,
    Close,
}

/// One of those sets for each block, and the hints that are in any.
pub struct HintColumn {
    pub each: Vec<HintSet>,
    pub any: HintSet,
}

/// A column for each [`Reach`].
pub fn columns(settings: &[Setting]) -> [HintColumn; 3] {
    [0, 1, 2].map(|reach| {
        let sets = settings.iter().map(|it| [it.hints, it.side_hints, it.close_hints][reach]);
        let each = Vec::from_iter(sets);
        HintColumn { any: each.iter().copied().fold(HintSet::default(), HintSet::with), each }
    })
}

pub fn settings(page: &Page<'_>, length: &Tally, headline: Option<usize>) -> Vec<Setting> {
    let whole = length.sum(&(0..page.blocks.len()));
    page.inherit(Setting::default(), |setting, index| {
        let part = &page.parts[index];
        let length = length.sum(&part.blocks);
        if length < 0.95 * whole {
            setting.hints |= part.hints;
        } else if part.hints.has(Hint::Always) {
            setting.hints |= HintSet::of(&[Hint::Always]);
        }
        if length < 0.8 * whole && headline.is_none_or(|headline| !part.blocks.contains(&headline))
        {
            setting.side_hints |= part.hints;
        } else if part.hints.has(Hint::Consent)
            && headline.is_some_and(|at| !part.blocks.contains(&at))
        {
            // A notice about cookies can be most of a page's text.
            setting.side_hints |= HintSet::of(&[Hint::Dialog, Hint::Consent]);
        }
        if part.blocks.len() <= 3 {
            setting.close_hints |= part.hints;
            setting.is_pictured |= part.has_picture && part.kind != Some(Kind::Paragraph);
        }
        match part.kind {
            Some(Kind::Form) => setting.in_form |= length < 0.5 * whole,
            Some(Kind::Quote) => setting.in_quote = true,
            Some(Kind::Emphasis) => setting.is_emphasised = true,
            Some(Kind::Item) => setting.in_item = true,
            Some(Kind::List | Kind::OrderedList) => {
                let is_plain = page.children(index).all(|item| item.blocks.len() <= 1);
                setting.plain_list = is_plain.then_some(index);
            }
            Some(Kind::Row) => {
                let holds_data = page.children(index).all(|cell| cell.blocks.len() <= MOST_IN_CELL)
                    && length <= LONGEST_CELL * part.blocks.len() as f32;
                setting.row = holds_data.then_some(index);
            }
            _ => {}
        }
        if !part.is_inline {
            setting.styles = [part.style, setting.styles[0], setting.styles[1]];
            setting.is_paragraph = part.kind == Some(Kind::Paragraph);
        }
    })
}
