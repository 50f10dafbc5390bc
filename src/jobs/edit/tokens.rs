//! Adds, removes and renames the words of a value such as `class` or `rel`, which may hold a
//! template's code.

use std::collections::HashSet;
use std::ops::Range;

use super::value::{Pen, Rewriter, Spelled};
use crate::check::language::{Branches, Step};
use crate::dtd::{Dtd, Syntax};
use crate::output::code::code_in;
use crate::query::css::Selector;
use crate::store::reading::code::Site;

pub(super) const CLASS: &str = "class";

/// Tokens, with blanks between them, and the attribute that they are meant for.
#[derive(Clone, Debug)]
pub(super) struct TokenList {
    pub attribute: String,
    tokens: String,
    /// Whether HTML reads this attribute's value in any letter case, as it does that of `rel`.
    folds_in_html: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Blanks,
    /// Text, or code that prints some.
    Word,
    /// Code that opens, divides or closes a block.
    Control(Step),
}

type Piece = (Sort, Range<usize>);

impl TokenList {
    pub fn new(attribute: String, tokens: String) -> TokenList {
        // Selectors know these attributes, and an edit must find the tokens that they found.
        let probe = || {
            let document = crate::parser::parse(&format!("<a {attribute}=A>")).ok()?;
            Selector::new(&format!("[{attribute}=a]"))
                .ok()?
                .select(document.root())
                .next()
                .map(drop)
        };
        let folds_in_html = attribute != CLASS && probe().is_some();
        TokenList { attribute, tokens, folds_in_html }
    }

    fn is_same(&self, dtd: &Dtd, one: &str, other: &str) -> bool {
        one == other
            || (self.folds_in_html
                && dtd.syntax() == Syntax::Html
                && one.eq_ignore_ascii_case(other))
    }

    pub fn add_to(&self, old: &Spelled, dtd: &Dtd, pen: Pen<'_>) -> Option<Spelled> {
        let mut own = tokens_in(&old.text, &split(dtd, &old.text, &old.code));
        let count = own.len();
        for token in given(dtd, &self.tokens) {
            if !own.iter().any(|own| self.is_same(dtd, own, token)) {
                own.push(token);
            }
        }
        let new = own.get(count..).filter(|new| !new.is_empty())?;
        let (mut out, end) = (Rewriter::new(old, pen), old.text.trim_ascii_end().len());
        out.keep(0..end);
        out.write(&[if end == 0 { "" } else { " " }, &new.join(" ")].concat());
        out.keep(end..old.text.len());
        Some(out.new)
    }

    pub fn remove_from(&self, old: &Spelled, dtd: &Dtd, pen: Pen<'_>) -> Option<Spelled> {
        let unwanted = given(dtd, &self.tokens);
        let is_unwanted = |word: &str| unwanted.iter().any(|it| self.is_same(dtd, it, word));
        replaced(old, &split(dtd, &old.text, &old.code), pen, |word| {
            is_unwanted(word).then(String::new)
        })
    }
}

/// Renames classes all at once, so that the new name of one is never taken for the old name of
/// another. A class that the value has anyway is not repeated.
pub(super) fn renamed(
    old: &Spelled,
    names: &[(&str, &str)],
    dtd: &Dtd,
    pen: Pen<'_>,
) -> Option<Spelled> {
    let pieces = split(dtd, &old.text, &old.code);
    let new_name = |word: &str| names.iter().rfind(|(old, _)| *old == word).map(|(_, new)| *new);
    let staying = tokens_in(&old.text, &pieces).into_iter().filter(|own| new_name(own).is_none());
    let staying: HashSet<&str> = staying.collect();
    replaced(old, &pieces, pen, |word| {
        let new = given(dtd, new_name(word)?).into_iter().filter(|new| !staying.contains(new));
        Some(Vec::from_iter(new).join(" "))
    })
}

/// Puts what `replace` gives in the place of each whole token. A token that is replaced by nothing
/// goes with the blanks on one side, unless they keep two other things apart.
fn replaced(
    old: &Spelled,
    pieces: &[Piece],
    pen: Pen<'_>,
    replace: impl Fn(&str) -> Option<String>,
) -> Option<Spelled> {
    let changes =
        wholes(pieces).filter_map(|at| Some((at, replace(&old.text[pieces[at].1.clone()])?)));
    let (mut changes, mut kept) = (changes.peekable(), Vec::new());
    changes.peek()?;
    let mut rest = pieces.iter().enumerate().peekable();
    while let Some((place, (sort, range))) = rest.next() {
        let new = changes.next_if(|(at, _)| *at == place).map(|(_, new)| new);
        if new.as_deref() != Some("") {
            kept.push((*sort, range, new));
        } else if matches!(kept[..], [] | [(Sort::Blanks, ..)]) {
            rest.next_if(|(_, (sort, _))| *sort == Sort::Blanks);
        } else if rest.peek().is_none_or(|(_, (sort, _))| *sort == Sort::Blanks) {
            kept.pop_if(|(sort, ..)| *sort == Sort::Blanks);
        }
    }
    let mut out = Rewriter::new(old, pen);
    for (_, range, new) in kept {
        match new {
            Some(new) => out.write(&new),
            None => out.keep(range.clone()),
        }
    }
    Some(out.new)
}

/// The tokens of a list that the user gave. Blanks in what looks like code part none.
fn given<'a>(dtd: &Dtd, list: &'a str) -> Vec<&'a str> {
    let code = Vec::from_iter(code_in(dtd.table(), list, Site::Value));
    tokens_in(list, &split(dtd, list, &code))
}

fn split(dtd: &Dtd, text: &str, code: &[Range<usize>]) -> Vec<Piece> {
    let runs = |range: Range<usize>| {
        let is_alike = |a: &u8, b: &u8| a.is_ascii_whitespace() == b.is_ascii_whitespace();
        text.as_bytes()[range.clone()].chunk_by(is_alike).scan(range.start, |at, run| {
            let sort = if run[0].is_ascii_whitespace() { Sort::Blanks } else { Sort::Word };
            *at += run.len();
            Some((sort, *at - run.len()..*at))
        })
    };
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (piece, step) in Branches::in_text(dtd, text, code.iter().cloned()).pieces() {
        pieces.extend(runs(std::mem::replace(&mut done, piece.end)..piece.start));
        pieces
            .push((if step == Step::default() { Sort::Word } else { Sort::Control(step) }, piece));
    }
    pieces.extend(runs(done..text.len()));
    pieces
}

/// What stands between the blanks that are in no code and no block.
fn tokens_in<'a>(text: &'a str, pieces: &[Piece]) -> Vec<&'a str> {
    let (mut tokens, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (sort, range) in pieces {
        match sort {
            Sort::Control(step) => depth = depth.saturating_sub(step.closes) + step.opens,
            Sort::Blanks if depth == 0 => {
                tokens.push(&text[std::mem::replace(&mut start, range.end)..range.start]);
            }
            _ => {}
        }
    }
    tokens.push(&text[start..]);
    tokens.retain(|token| !token.is_empty());
    tokens
}

/// The places of the words that are whole tokens, as `b` is and `a` is not in `a{% if %}-x b`.
fn wholes(pieces: &[Piece]) -> impl Iterator<Item = usize> {
    let sorts = || pieces.iter().map(|(sort, _)| *sort);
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
