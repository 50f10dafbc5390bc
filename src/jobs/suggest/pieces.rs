//! Selectors that match only a piece of a name, such as `[class*=Card_title__]`.

use super::words::{Sign, WORDS, stem};

/// A longer name is not searched for pieces, whose number grows with the square of its length.
const LONGEST_NAME: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Piece<'a> {
    pub attribute: &'a str,
    pub operator: &'static str,
    pub text: &'a str,
}

impl<'a> Piece<'a> {
    /// The start of a generated name that a person chose.
    pub fn stem_of(attribute: &'a str, name: &'a str) -> Option<Piece<'a>> {
        let operator = if attribute == "class" { "*=" } else { "^=" };
        Some(Piece { attribute, operator, text: stem(name)? })
    }

    /// The last word, if it is what variants share, as `sale-price` and `full-price` do.
    pub fn ending_of(attribute: &'a str, name: &'a str) -> Option<Piece<'a>> {
        let text = &name[name.rfind(['-', '_'])?..];
        let signs = WORDS.of_name(text);
        let is_telling = signs.has(Sign::Record) || signs.field().is_some();
        is_telling.then_some(Piece { attribute, operator: "$=", text })
    }

    /// Every piece of those two sorts that would match a name, whichever name it was taken from.
    pub fn all_in(attribute: &'a str, name: &'a str) -> Vec<Piece<'a>> {
        let piece = |operator, text| Piece { attribute, operator, text };
        let mut pieces = Vec::new();
        for (at, _) in name.match_indices(['-', '_']).take_while(|it| it.0 < LONGEST_NAME) {
            let start = &name[..=at];
            match attribute {
                "class" => {
                    pieces.extend(start.char_indices().map(|it| piece("*=", &start[it.0..])))
                }
                _ => pieces.extend([piece("^=", start), piece("$=", &name[at..])]),
            }
        }
        pieces
    }
}
