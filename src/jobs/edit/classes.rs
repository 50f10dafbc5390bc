//! Adds and removes classes in a value as it is written, which may hold a template's code.

use super::blocks::{self, Step};
use super::plan::Plan;
use crate::dtd::table::Table;
use crate::store::reading::code::Site;
use crate::tree::template::code_in;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Blanks,
    /// Text, or code that prints some.
    Word,
    /// Code that opens, divides or closes a block.
    Control(Step),
}

type Piece<'a> = (Sort, &'a str);

/// `spell` gives a class as it is written in this value.
pub(super) fn edited(
    table: &Table,
    value: &str,
    plan: &Plan,
    spell: impl Fn(&str) -> String,
) -> String {
    let mut value = value.to_owned();
    for class in plan.remove_classes.iter().flat_map(|list| classes_in(table, list)) {
        let (pieces, spelled) = (split(table, &value), spell(&class));
        let places =
            wholes(&pieces).filter(|&place| [&*class, &spelled].contains(&pieces[place].1));
        value = without(&pieces, places);
    }
    for class in plan.add_classes.iter().flat_map(|list| classes_in(table, list)) {
        let spelled = spell(&class);
        if !classes_in(table, &value).iter().any(|own| *own == class || *own == spelled) {
            let end = value.trim_ascii_end().len();
            value.insert_str(end, &format!("{}{spelled}", if end == 0 { "" } else { " " }));
        }
    }
    value
}

fn split<'a>(table: &Table, value: &'a str) -> Vec<Piece<'a>> {
    let code: Vec<_> = code_in(table, value, Site::Value).collect();
    let steps = blocks::steps(&Vec::from_iter(code.iter().map(|piece| &value[piece.clone()])));
    let runs = |text: &'a str| {
        let runs =
            text.as_bytes().chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
        runs.scan(text, |rest, run| {
            let (own, after) = rest.split_at(run.len());
            *rest = after;
            Some((if run[0].is_ascii_whitespace() { Sort::Blanks } else { Sort::Word }, own))
        })
    };
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (piece, step) in code.into_iter().zip(steps) {
        pieces.extend(runs(&value[done..piece.start]));
        done = piece.end;
        pieces.push((
            if step == Step::default() { Sort::Word } else { Sort::Control(step) },
            &value[piece],
        ));
    }
    pieces.extend(runs(&value[done..]));
    pieces
}

/// What stands between the blanks that are in no code and no block.
fn classes_in(table: &Table, list: &str) -> Vec<String> {
    let (mut classes, mut depth) = (vec![String::new()], 0_usize);
    for (sort, text) in split(table, list) {
        if let Sort::Control(step) = sort {
            depth = depth.saturating_sub(step.closes) + step.opens;
        }
        match classes.last_mut() {
            Some(last) if sort != Sort::Blanks || depth > 0 => *last += text,
            _ => classes.push(String::new()),
        }
    }
    classes.retain(|class| !class.is_empty());
    classes
}

/// The places of the words that are whole classes, as `b` is and `a` is not in `a{% if %}-x b`.
fn wholes(pieces: &[Piece<'_>]) -> impl Iterator<Item = usize> {
    let sorts = || pieces.iter().map(|&(sort, _)| sort);
    let backwards = sorts().rev().map(|sort| match sort {
        Sort::Control(Step { closes, opens }) => {
            Sort::Control(Step { closes: opens, opens: closes })
        }
        sort => sort,
    });
    let (is_clear_before, mut is_clear_after) = (clear_before(sorts()), clear_before(backwards));
    is_clear_after.reverse();
    (0..pieces.len()).filter(move |&place| {
        pieces[place].0 == Sort::Word && is_clear_before[place] && is_clear_after[place]
    })
}

/// For each piece: whether a blank or nothing is printed just before it, when the block that ends
/// there has run.
fn clear_before(sorts: impl Iterator<Item = Sort>) -> Vec<bool> {
    let (mut is_clear, mut at_openers) = (true, Vec::new());
    let step = |sort| {
        let was_clear = is_clear;
        match sort {
            Sort::Blanks | Sort::Word => is_clear = sort == Sort::Blanks,
            Sort::Control(Step { closes: 0, .. }) => at_openers.push(is_clear),
            Sort::Control(Step { opens: 0, .. }) => _ = at_openers.pop(),
            Sort::Control(_) => is_clear = at_openers.last().copied().unwrap_or(is_clear),
        }
        was_clear
    };
    sorts.map(step).collect()
}

/// Each word goes with the blanks on one side, unless they keep two other things apart.
fn without(pieces: &[Piece<'_>], places: impl Iterator<Item = usize>) -> String {
    let (mut places, mut kept) = (places.peekable(), Vec::new());
    let mut rest = pieces.iter().copied().enumerate().peekable();
    while let Some((place, piece)) = rest.next() {
        if places.next_if_eq(&place).is_none() {
            kept.push(piece);
        } else if matches!(kept[..], [] | [(Sort::Blanks, _)]) {
            rest.next_if(|(_, (sort, _))| *sort == Sort::Blanks);
        } else if rest.peek().is_none_or(|(_, (sort, _))| *sort == Sort::Blanks) {
            kept.pop_if(|(sort, _)| *sort == Sort::Blanks);
        }
    }
    kept.into_iter().map(|(_, text)| text).collect()
}
