//! Writes TeX between dollar signs, so that a reader that knows no formulas finds no HTML in it.

use super::escape::Setting;
use crate::output::flow::printable;

/// Adds a formula. Each change to its TeX is one that TeX does not see.
pub(super) fn push(text: &mut String, tex: &str, is_displayed: bool, setting: Setting) {
    let fence = if is_displayed { "$$" } else { "$" };
    text.push_str(fence);
    let (mut characters, mut braces) = (tex.trim().chars().peekable(), 0_usize);
    while let Some(each) = characters.next() {
        let escaped =
            if each == '\\' { characters.next_if(|it| "\\{}$|".contains(*it)) } else { None };
        let next = characters.peek().copied();
        let opens_tag = next.is_some_and(|it| it.is_ascii_alphabetic() || "/!?".contains(it));
        match (each, escaped) {
            // A bar would end the cell, and readers disagree on how to escape one in a formula.
            ('\\', Some('|')) if setting == Setting::Cell => text.push_str("\\Vert{}"),
            ('|', _) if setting == Setting::Cell => text.push_str("\\vert{}"),
            (_, Some(escaped)) => text.extend([each, escaped]),
            ('\\', _) if next.is_none() => {}
            ('<', _) if opens_tag => text.push_str("< "),
            (']', _) if matches!(next, Some('(' | ':')) => text.push_str("] "),
            // A backtick would pair with that of a later code span, and let out what is in it.
            ('`', _) => text.push('‘'),
            ('$', _) if braces == 0 => text.push_str("\\$"),
            _ => {
                braces =
                    (braces + usize::from(each == '{')).saturating_sub(usize::from(each == '}'));
                text.push(printable(each));
            }
        }
    }
    text.push_str(fence);
}
