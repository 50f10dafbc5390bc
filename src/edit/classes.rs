//! Adds and removes classes in a value as it is written.

use super::plan::Plan;
use crate::dtd::table::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Blanks,
    Word,
}

type Piece<'a> = (Sort, &'a str);

/// `spell` gives a class as it is written in this value.
pub(super) fn edited(
    _: &Table,
    value: &str,
    plan: &Plan,
    spell: impl Fn(&str) -> String,
) -> String {
    let mut pieces = split(value);
    for class in plan.remove_classes.iter().flat_map(|each| each.split_ascii_whitespace()) {
        let spelled = spell(class);
        pieces = without(&pieces, |word| word == class || word == spelled);
    }
    let mut value: String = pieces.iter().map(|&(_, text)| text).collect();
    for class in plan.add_classes.iter().flat_map(|each| each.split_ascii_whitespace()) {
        let spelled = spell(class);
        if !value.split_ascii_whitespace().any(|word| word == class || word == spelled) {
            let end = value.trim_ascii_end().len();
            value.insert_str(end, &format!("{}{spelled}", if end == 0 { "" } else { " " }));
        }
    }
    value
}

fn split(mut value: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some(first) = value.bytes().next() {
        let is_blank = first.is_ascii_whitespace();
        let length =
            value.bytes().take_while(|byte| byte.is_ascii_whitespace() == is_blank).count();
        pieces.push((if is_blank { Sort::Blanks } else { Sort::Word }, &value[..length]));
        value = &value[length..];
    }
    pieces
}

fn without<'a>(pieces: &[Piece<'a>], is_class: impl Fn(&str) -> bool) -> Vec<Piece<'a>> {
    let mut kept: Vec<Piece<'a>> = Vec::new();
    let mut rest = pieces.iter().copied().peekable();
    while let Some((sort, text)) = rest.next() {
        if sort != Sort::Word || !is_class(text) {
            kept.push((sort, text));
        } else if kept.iter().all(|&(sort, _)| sort == Sort::Blanks) {
            rest.next_if(|&(sort, _)| sort == Sort::Blanks);
        } else {
            kept.pop_if(|(sort, _)| *sort == Sort::Blanks);
        }
    }
    kept
}
