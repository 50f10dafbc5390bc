//! Tells which pieces of a template's code open, divide and close blocks.
//!
//! pleach runs none of these languages, but they mark their blocks in a few shared ways: `x` and
//! `endx`, `#x` and `/x`, a keyword and `end`, or braces. The answer only decides how careful an
//! edit is, so a piece that is in doubt counts as dividing a block.

use std::collections::HashMap;

/// First words of the blocks that a bare `end` closes, in Ruby and in Go.
const CLOSED_BY_END: &[&str] =
    &["if", "unless", "while", "until", "for", "case", "begin", "range", "with", "block", "define"];
const DIVIDERS: &[&str] = &["else", "elif", "elsif", "elseif", "when", "empty", "plural", "rescue"];
/// Openers of JSP's expressions and comments, and of ERB's comments, which have no part in a block.
const INERT: &[&str] = &["${", "#{", "<%--", "<%#"];

/// How many blocks a piece closes, and how many it then opens. An `else` does one of each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Step {
    pub closes: usize,
    pub opens: usize,
}

impl Step {
    const DIVIDE: Step = Step { closes: 1, opens: 1 };
}

/// The step of each piece, given all of them in order.
pub(super) fn steps(pieces: &[&str]) -> Vec<Step> {
    let is_inert = |piece: &str| INERT.iter().any(|opener| piece.starts_with(opener));
    let pieces =
        Vec::from_iter(pieces.iter().map(|&piece| if is_inert(piece) { "" } else { piece }));
    let mut steps: Vec<Step> = pieces.iter().map(|piece| by_braces(piece)).collect();
    // By the delimiter and the word that would close them: the pieces that may have opened a block.
    let mut open: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    for (place, piece) in pieces.iter().enumerate() {
        let (Start { delimiter, sigil, word }, end) = (Start::of(piece), last_words(piece));
        let closed = match sigil {
            _ if steps[place] != Step::default() => continue,
            // Its receiver may start with anything, as in `@teas.each do` and `3.times do`.
            Some(_) if delimiter == "<%" && ends_with_do(end) => (delimiter, word),
            Some('#' | '^') if !word.is_empty() => {
                open.entry(("#", word)).or_default().push(place);
                continue;
            }
            Some('/') => ("#", word),
            Some(':') => ("", "else"),
            Some(_) => continue,
            None => (delimiter, word.strip_prefix("end").unwrap_or(word)),
        };
        let is_closer = sigil == Some('/') || (word.starts_with("end") && !ends_with_do(end));
        if let Some(opener) = open.get_mut(&closed).filter(|_| is_closer).and_then(Vec::pop) {
            (steps[opener].opens, steps[place].closes) = (1, 1);
        } else if DIVIDERS.contains(&closed.1) || (is_closer && is_surely_a_block(closed.1)) {
            steps[place] = Step::DIVIDE;
        } else if !end.ends_with([';', '}']) {
            open.entry((delimiter, word)).or_default().push(place);
            if CLOSED_BY_END.contains(&word) || ends_with_do(end) {
                open.entry((delimiter, "")).or_default().push(place);
            }
        }
    }
    steps
}

fn is_surely_a_block(word: &str) -> bool {
    matches!(word, "" | "foreach") || CLOSED_BY_END.contains(&word)
}

/// The braces of delimiters such as `{{` and `}}` cancel out.
fn by_braces(piece: &str) -> Step {
    piece.bytes().fold(Step::default(), |Step { closes, opens }, byte| match byte {
        b'{' => Step { closes, opens: opens + 1 },
        b'}' if opens > 0 => Step { closes, opens: opens - 1 },
        b'}' => Step { closes: closes + 1, opens },
        _ => Step { closes, opens },
    })
}

/// How a piece starts.
struct Start<'a> {
    delimiter: &'a str,
    /// A mark such as `#` before the word.
    sigil: Option<char>,
    word: &'a str,
}

impl<'a> Start<'a> {
    fn of(piece: &'a str) -> Start<'a> {
        let piece = piece.strip_prefix("<?php").map_or((piece, None), |rest| (rest, Some("<?")));
        let rest = piece.0.trim_start_matches(|each: char| !each.is_alphabetic());
        let marks = piece.0[..piece.0.len() - rest.len()].trim_end();
        let length = rest.find(|each: char| !each.is_alphanumeric() && each != '_');
        Start {
            delimiter: piece.1.or(marks.get(..2)).unwrap_or(marks),
            sigil: marks.chars().next_back().filter(|&mark| !"{[%?=-+~_".contains(mark)),
            word: &rest[..length.unwrap_or(rest.len())],
        }
    }
}

/// A piece without its closing delimiter.
fn last_words(piece: &str) -> &str {
    let inner = piece.trim_end_matches(['>', '}']).trim_end_matches(['%', '?', '-', '+', '~']);
    inner.trim_end()
}

/// Ruby's `do`, or `do |tea|`.
fn ends_with_do(text: &str) -> bool {
    let before_parameters = text.strip_suffix('|').and_then(|rest| rest.rsplit_once('|'));
    before_parameters.map_or(text, |(before, _)| before.trim_end()).ends_with(" do")
}
