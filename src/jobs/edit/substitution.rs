//! Replaces what a regular expression finds in a value.

use std::ops::Range;

use regex::Regex;

use super::refusal::Refusal;
use super::value::{Pen, Rewriter, Spelled};

#[derive(Clone, Debug)]
pub(super) struct Substitution {
    pattern: Regex,
    replacement: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Group(usize),
}

impl Substitution {
    pub fn new(pattern: &str, replacement: &str) -> Result<Substitution, Refusal> {
        let compiled = Regex::new(pattern).map_err(|error| {
            // The library draws the pattern over several lines, and ends with the cause.
            let text = error.to_string();
            let cause = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Refusal::BadPattern { pattern: pattern.to_owned(), cause: cause.to_owned() }
        })?;
        Ok(Substitution { replacement: parts(&compiled, replacement)?, pattern: compiled })
    }

    /// The new value, or `None` if the pattern is not found. Code is opaque to the pattern: a
    /// wildcard can take a whole piece, and nothing else matches in one.
    pub fn apply(&self, old: &Spelled, pen: Pen<'_>) -> Option<Spelled> {
        let mut masked = old.text.clone();
        for piece in &old.code {
            masked.replace_range(piece.clone(), &"\0".repeat(piece.len()));
        }
        let is_in_code = |at: usize| {
            let next = old.code.partition_point(|piece| piece.end <= at);
            old.code.get(next).is_some_and(|piece| piece.start < at)
        };
        let cuts_code = |range: Range<usize>| is_in_code(range.start) || is_in_code(range.end);
        let found = self.pattern.captures_iter(&masked);
        let mut found =
            found.filter(|all| !all.iter().flatten().any(|it| cuts_code(it.range()))).peekable();
        found.peek()?;
        let (mut out, mut done) = (Rewriter::new(old, pen), 0);
        for groups in found {
            let whole = groups.get(0)?.range();
            out.keep(std::mem::replace(&mut done, whole.end)..whole.start);
            for part in &self.replacement {
                match part {
                    Part::Text(text) => out.write(text),
                    Part::Group(number) => {
                        out.keep(groups.get(*number).map_or(0..0, |it| it.range()))
                    }
                }
            }
        }
        out.keep(done..masked.len());
        Some(out.new)
    }
}

/// Reads `$1`, `$name`, `${name}` and `$$`. The library's own reader takes an unknown group for an
/// empty one, by which `$1px` would erase what it was meant to keep.
fn parts(pattern: &Regex, mut rest: &str) -> Result<Vec<Part>, Refusal> {
    let is_group = |digit: &char| {
        digit.to_digit(10).is_some_and(|it| (1..pattern.captures_len()).contains(&(it as usize)))
    };
    if let Some(digit) = rest.split('\\').skip(1).filter_map(|it| it.chars().next()).find(is_group)
    {
        return Err(Refusal::BackslashGroup(digit));
    }
    let (mut parts, mut text) = (Vec::new(), String::new());
    while let Some((before, after)) = rest.split_once('$') {
        text += before;
        let length = after.find(|each: char| !each.is_alphanumeric() && each != '_');
        let braced = after.strip_prefix('{').and_then(|it| it.split_once('}'));
        let name;
        (name, rest) = braced.unwrap_or_else(|| after.split_at(length.unwrap_or(after.len())));
        if name.is_empty() {
            text.push('$');
            rest = after.strip_prefix('$').unwrap_or(after);
            continue;
        }
        let by_number = name.parse().ok().filter(|&number| number < pattern.captures_len());
        let number = by_number.or_else(|| pattern.capture_names().position(|it| it == Some(name)));
        let number = number.ok_or_else(|| Refusal::NoSuchGroup(name.to_owned()))?;
        parts.extend([Part::Text(std::mem::take(&mut text)), Part::Group(number)]);
    }
    parts.push(Part::Text(text + rest));
    Ok(parts)
}
