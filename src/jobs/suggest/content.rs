//! Sums up what an element holds, in a form that adds up from its children in constant time.

use super::words::WORDS;

/// Stands for a text, whatever its blanks, its letter case and its style of quotes and dashes. It is
/// a polynomial hash, so the print of two texts joined follows from their prints.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Print {
    hash: u64,
    power: u64,
    /// How many characters are not blank.
    pub length: usize,
}

impl Default for Print {
    fn default() -> Print {
        Print { hash: 0, power: 1, length: 0 }
    }
}

impl Print {
    pub fn of(text: &str) -> Print {
        let characters = text.chars().filter_map(as_typed).flat_map(char::to_lowercase);
        characters.fold(Print::default(), |print, character| {
            print.then(Print { hash: character.into(), power: 0x9E37_79B9_7F4A_7C15, length: 1 })
        })
    }

    pub fn then(self, next: Print) -> Print {
        Print {
            hash: self.hash.wrapping_mul(next.power).wrapping_add(next.hash),
            power: self.power.wrapping_mul(next.power),
            length: self.length + next.length,
        }
    }
}

/// What someone types who sees this character. Blanks and invisible ones count for nothing.
fn as_typed(character: char) -> Option<char> {
    match character {
        '‘' | '’' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '\u{2010}'..='\u{2015}' => Some('-'),
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        other => (!other.is_whitespace()).then_some(other),
    }
}

/// What a reader sees in and under an element.
#[derive(Clone, Copy, Default)]
pub(super) struct Content {
    pub text: Print,
    /// How many runs of text there are.
    pub runs: u32,
    /// How many short runs name a currency.
    pub prices: u32,
    pub has_digit: bool,
    pub links: u32,
    pub images: u32,
    pub headings: u32,
    pub controls: u32,
    /// Whether the page's headline is here.
    pub has_headline: bool,
    /// A bit for each sort of element, so that like structures have like bits.
    pub shape: u128,
}

impl Content {
    pub fn of_text(run: &str) -> Content {
        let text = Print::of(run);
        let is_price = (1..30).contains(&text.length)
            && WORDS.currencies.iter().any(|sign| run.contains(sign.as_str()));
        Content {
            text,
            runs: (text.length > 0).into(),
            prices: is_price.into(),
            has_digit: run.contains(char::is_numeric),
            ..Content::default()
        }
    }

    pub fn add(&mut self, next: Content) {
        self.text = self.text.then(next.text);
        self.runs += next.runs;
        self.prices += next.prices;
        self.has_digit |= next.has_digit;
        self.links += next.links;
        self.images += next.images;
        self.headings += next.headings;
        self.controls += next.controls;
        self.has_headline |= next.has_headline;
        self.shape |= next.shape;
    }

    pub fn has_price(&self) -> bool {
        self.prices > 0 && self.has_digit
    }
}
