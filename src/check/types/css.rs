//! The values that HTML borrows from CSS: media queries, source sizes and colours.
//!
//! The names of media types, features and units are types of the table.

use std::ops::Range;

use cssparser::{ParseError, Parser, Token, color};

use super::flaw::{Flaw, Verdict, Vocabulary};
use crate::check::report::short;

/// How deep brackets may nest. It bounds the recursion in this file.
const DEEPEST: usize = 32;

/// A token, or a pair of brackets with the pieces between them.
struct Piece<'a> {
    token: Token<'a>,
    range: Range<usize>,
    inside: Vec<Piece<'a>>,
}

impl Piece<'_> {
    fn is_word(&self, word: &str) -> bool {
        matches!(&self.token, Token::Ident(own) if own.eq_ignore_ascii_case(word))
    }

    fn is_comparison(&self) -> bool {
        matches!(self.token, Token::Delim('<' | '>' | '='))
    }

    fn flaw(&self, reason: &'static str) -> Flaw {
        Flaw::at(self.range.clone(), reason)
    }
}

fn pieces<'a>(parser: &mut Parser<'a>, depth: usize) -> Verdict<Vec<Piece<'a>>> {
    let mut all = Vec::new();
    loop {
        parser.skip_whitespace();
        let start = parser.position().byte_index();
        let Ok(token) = parser.next().cloned() else { return Ok(all) };
        let mut inside = Ok(Vec::new());
        if matches!(token, Token::ParenthesisBlock | Token::Function(_)) {
            inside = Err(Flaw::at(start..parser.position().byte_index(), "brackets nest too deep"));
            let _: Result<(), ParseError<()>> = parser.parse_nested_block(|parser| {
                if depth < DEEPEST {
                    inside = pieces(parser, depth + 1);
                }
                Ok(())
            });
        }
        let range = start..parser.position().byte_index();
        if token.is_parse_error() {
            return Err(Flaw::at(range, "a bracket or a quote has no partner"));
        }
        all.push(Piece { token, range, inside: inside? });
    }
}

pub(super) struct CssValue<'a> {
    text: &'a str,
    vocabulary: Vocabulary<'a>,
    pieces: Vec<Piece<'a>>,
}

impl<'a> CssValue<'a> {
    pub fn new(text: &'a str, vocabulary: Vocabulary<'a>) -> Verdict<CssValue<'a>> {
        Ok(CssValue { text, vocabulary, pieces: pieces(&mut Parser::new(text), 0)? })
    }

    fn text_of(&self, pieces: &[Piece<'_>]) -> &'a str {
        match (pieces.first(), pieces.last()) {
            (Some(first), Some(last)) => &self.text[first.range.start..last.range.end],
            _ => self.text,
        }
    }

    fn flaw(&self, pieces: &[Piece<'_>], reason: &'static str) -> Flaw {
        Flaw::of_part(self.text, self.text_of(pieces), reason)
    }

    /// Judges some pieces by a type of the table. A type that the table lacks takes anything.
    fn judge(&self, type_name: &str, pieces: &[Piece<'_>]) -> Verdict {
        // A comment may stand between the parts of a ratio, so the pieces are joined anew.
        let joined: String = pieces.iter().map(|each| &self.text[each.range.clone()]).collect();
        let part = self.text_of(pieces);
        let verdict = (self.vocabulary)(type_name, &joined).unwrap_or(Ok(()));
        verdict.map_err(|flaw| Flaw::of_part(self.text, part, flaw.reason))
    }

    /// `<media-query-list>` (Media Queries 4, section 3).
    pub fn media_queries(&self) -> Verdict {
        if self.pieces.is_empty() {
            return Ok(());
        }
        self.pieces.split(|each| each.token == Token::Comma).try_for_each(|query| {
            let is_word = |place: usize| {
                query.get(place).is_some_and(|each| matches!(each.token, Token::Ident(_)))
            };
            let typed = match query {
                [] => return Err(Flaw::whole(self.text, "a query is missing beside a comma")),
                [first, rest @ ..]
                    if is_word(1) && (first.is_word("not") || first.is_word("only")) =>
                {
                    rest
                }
                [first, ..] if is_word(0) && !first.is_word("not") => query,
                _ => return self.condition(query, true),
            };
            self.judge("media-type", &typed[..1])?;
            match &typed[1..] {
                [] => Ok(()),
                [and, rest @ ..] if and.is_word("and") && !rest.is_empty() => {
                    self.condition(rest, false)
                }
                rest => Err(self.flaw(rest, "only `and` and a condition can follow a media type")),
            }
        })
    }

    /// `<media-condition>`, or `<media-condition-without-or>`.
    fn condition(&self, pieces: &[Piece<'_>], takes_or: bool) -> Verdict {
        if let [not, operand] = pieces
            && not.is_word("not")
        {
            return self.in_parentheses(operand);
        }
        let is_or = takes_or && pieces.get(1).is_some_and(|second| second.is_word("or"));
        for (place, piece) in pieces.iter().enumerate() {
            if place % 2 == 0 {
                self.in_parentheses(piece)?;
            } else if !piece.is_word(if is_or { "or" } else { "and" }) || place + 1 == pieces.len()
            {
                return Err(piece.flaw("conditions are joined by `and` or by `or`, between spaces"));
            }
        }
        Ok(())
    }

    /// `<media-in-parens>`.
    fn in_parentheses(&self, piece: &Piece<'_>) -> Verdict {
        let is_closed = self.text[piece.range.clone()].ends_with(')');
        match &piece.inside[..] {
            _ if piece.token != Token::ParenthesisBlock || !is_closed => {
                Err(piece.flaw("a condition stands in parentheses, as `(width > 40em)` does"))
            }
            [] => Err(piece.flaw("these parentheses hold no condition")),
            all @ [first, ..] if first.token == Token::ParenthesisBlock || first.is_word("not") => {
                self.condition(all, true)
            }
            all => self.feature(all),
        }
    }

    /// `<media-feature>`, without its parentheses.
    fn feature(&self, all: &[Piece<'_>]) -> Verdict {
        let is_range = all.iter().any(Piece::is_comparison);
        let mut parts: Vec<&[Piece<'_>]> = match is_range {
            true => all.split(Piece::is_comparison).filter(|part| !part.is_empty()).collect(),
            false => all.splitn(2, |each| each.token == Token::Colon).collect(),
        };
        let is_name = |part: &&[Piece<'_>]| matches!(part, [Piece { token: Token::Ident(_), .. }]);
        let is_whole = parts.iter().all(|part| !part.is_empty())
            && (!is_range || (2..=3).contains(&parts.len()));
        let Some(place) =
            parts.iter().position(is_name).filter(|&it| is_whole && (is_range || it == 0))
        else {
            return Err(self.flaw(all, "a feature is written as `min-width: 40em` is"));
        };
        let written = parts.remove(place);
        let name = self.text_of(written).to_ascii_lowercase();
        // Each browser has features of its own, under its prefix.
        if name.starts_with('-') || name.contains("--") {
            return Ok(());
        }
        let bare = name.strip_prefix("min-").or(name.strip_prefix("max-"));
        let type_name = format!("media:{}", bare.unwrap_or(&name));
        if (self.vocabulary)(&type_name, "").is_none() {
            let reason = format!("there is no media feature `{}`", short(&name));
            return Err(Flaw::of_part(self.text, self.text_of(written), reason));
        }
        if bare.is_some() {
            self.judge("media-range", written)?;
            if is_range || parts.is_empty() {
                return Err(self.flaw(written, "`min-` and `max-` need a colon and a value"));
            }
        }
        parts.into_iter().try_for_each(|value| self.judge(&type_name, value))
    }

    /// `<source-size-list>` (HTML 4.8.4.2.2).
    pub fn sizes(&self) -> Verdict {
        let entries: Vec<_> = self.pieces.split(|each| each.token == Token::Comma).collect();
        for (place, entry) in entries.iter().enumerate() {
            let Some((size, condition)) = entry.split_last() else {
                return Err(Flaw::whole(self.text, "a size is missing"));
            };
            if place == 0 && condition.is_empty() && size.is_word("auto") {
                continue;
            }
            match size.token {
                Token::Number { value: 0.0, .. } => {}
                Token::Dimension { value, .. } if value < 0.0 => {
                    return Err(size.flaw("a size cannot be negative"));
                }
                _ => self.judge("css-length", std::slice::from_ref(size))?,
            }
            if condition.is_empty() && place + 1 < entries.len() {
                return Err(size.flaw("only the last size can go without a condition"));
            }
            self.condition(condition, true)?;
        }
        Ok(())
    }

    /// `<color>` (CSS Color 4, section 4.1). The arguments of a function are not read.
    pub fn color(&self) -> Verdict {
        let [piece] = &self.pieces[..] else { return Err(Flaw::whole(self.text, "")) };
        match &piece.token {
            Token::Hash(digits) | Token::IDHash(digits) => {
                color::parse_hash_color(digits.as_bytes())
                    .map(drop)
                    .map_err(|()| piece.flaw("3, 4, 6 or 8 hexadecimal digits follow `#`"))
            }
            Token::Ident(name) if color::parse_named_color(name).is_ok() => Ok(()),
            _ => self.judge("color-word", &self.pieces).map_err(|_| piece.flaw("")),
        }
    }
}
