//! The string functions that are more than one call (section 4.2), and `has-class`.

use std::collections::HashMap;

use super::value::{is_space, round};

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

pub(super) fn normalize_space(text: &str) -> String {
    words(text).collect::<Vec<_>>().join(" ")
}

/// Characters are counted from 1. No position compares well with NaN, so that gives nothing.
pub(super) fn substring(text: &str, start: f64, length: Option<f64>) -> String {
    let start = round(start);
    let end = length.map_or(f64::INFINITY, |length| start + round(length));
    let numbered = text.chars().zip((1_u64..).map(|position| position as f64));
    let wanted = numbered.take_while(|&(_, at)| at < end).filter(|&(_, at)| at >= start);
    wanted.map(|(character, _)| character).collect()
}

pub(super) fn translate(text: &str, from: &str, to: &str) -> String {
    let (mut replacements, mut to) = (HashMap::new(), to.chars());
    for character in from.chars() {
        replacements.entry(character).or_insert(to.next());
    }
    text.chars().filter_map(|own| replacements.get(&own).copied().unwrap_or(Some(own))).collect()
}

/// As in Scrapy, `wanted` may be several classes that stand together in this order.
pub(super) fn has_class(classes: &str, wanted: &str) -> bool {
    let own = classes.split_ascii_whitespace();
    if !wanted.contains(' ') {
        return own.clone().any(|own| own == wanted);
    }
    format!(" {} ", own.collect::<Vec<_>>().join(" ")).contains(&format!(" {wanted} "))
}
