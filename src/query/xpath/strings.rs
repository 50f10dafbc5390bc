//! The string functions that are more than one call (section 4.2), and regular expressions.

use std::collections::HashMap;

use regex::{Regex, RegexBuilder};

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

/// A pattern with EXSLT's flags, or why it is wrong.
pub(super) fn regex(pattern: &str, flags: &str) -> Result<Regex, String> {
    let mut builder = RegexBuilder::new(pattern);
    for flag in flags.chars() {
        match flag {
            // It asks for every match, which makes no difference to a test.
            'g' => &mut builder,
            'i' => builder.case_insensitive(true),
            'm' => builder.multi_line(true),
            's' => builder.dot_matches_new_line(true),
            'x' => builder.ignore_whitespace(true),
            _ => return Err(format!("{flag:?} is not one of the flags g, i, m, s and x")),
        };
    }
    builder.build().map_err(|error| {
        // The lines before the last one draw the pattern.
        let error = error.to_string();
        let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
        format!("the regular expression is wrong: {cause}")
    })
}
