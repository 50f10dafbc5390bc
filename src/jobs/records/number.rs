//! Reads the one number in a text such as `$1,299.00` or `1.299,00 €`, and never guesses.

use super::fault::Unfinished;
use crate::output::currency::is_currency;

/// An `f64` holds any number of this many digits exactly.
const MOST_DIGITS: usize = 15;

/// The zero of each script whose digits are read: ASCII, Arabic, Persian, Devanagari, Bengali,
/// Thai and the full-width forms.
const ZEROS: [char; 7] = ['0', '٠', '۰', '०', '০', '๐', '０'];

/// Words that multiply the number before them.
const SCALES: &str = "k bn mn mio mrd mln mld tsd mil thousand tausend lakh lakhs crore crores \
    тыс млн млрд";
const STEMS_OF_SCALES: [&str; 13] = [
    "million", "millón", "millon", "milion", "milh", "milliard", "billion", "trillion", "千", "万",
    "萬", "億", "亿",
];

/// `decimal_mark` gives that of the page's language, and is asked only where it matters.
pub(super) fn read(
    text: &str,
    mut decimal_mark: impl FnMut() -> Option<char>,
) -> Result<f64, Unfinished> {
    let (mut found, mut at) = (None, 0);
    while let Some(start) = text[at..].find(|each| digit(each).is_some()) {
        let written = Written::at(text, at + start);
        let number = written.magnitude(&mut decimal_mark)? * written.sign()?;
        // A page often repeats a price for screen readers.
        if found.replace(number).is_some_and(|earlier| earlier != number) {
            return Err(Unfinished::SeveralNumbers);
        }
        at = text.len() - written.after.len();
    }
    found.ok_or(Unfinished::NoNumber)
}

fn digit(character: char) -> Option<char> {
    let value = |&zero: &char| u32::from(character).checked_sub(zero.into()).filter(|&it| it < 10);
    char::from_digit(ZEROS.iter().find_map(value)?, 10)
}

fn is_minus(character: char) -> bool {
    matches!(character, '-' | '−' | '–' | '－')
}

/// A separator as `.`, as `,` or, if it can only group digits, as a space.
fn separator(character: char) -> Option<char> {
    match character {
        '.' | '．' | '٫' => Some('.'),
        ',' | '，' => Some(','),
        ' ' | '\u{A0}' | '\u{2009}' | '\u{202F}' | '\'' | '’' | '٬' => Some(' '),
        _ => None,
    }
}

/// One run of digits and separators, with the text around it.
struct Written<'t> {
    before: &'t str,
    /// In ASCII.
    digits: String,
    after: &'t str,
}

impl<'t> Written<'t> {
    fn at(text: &'t str, start: usize) -> Written<'t> {
        let (mut before, mut after, mut digits) = (&text[..start], &text[start..], String::new());
        // `$.99` has no zero, but the point of `No.5` ends a word.
        if let Some(earlier) = before.strip_suffix('.')
            && !earlier.ends_with(|each: char| each.is_alphanumeric() || each == '.')
        {
            (before, digits) = (earlier, "0.".to_owned());
        }
        while let Some(first) = after.chars().next() {
            let rest = &after[first.len_utf8()..];
            let run = || rest.chars().take(4).map_while(digit).count();
            let goes_on = |mark: &char| match mark {
                ' ' => run() == 3 && !digits.contains(['.', ',']),
                _ => run() > 0,
            };
            let Some(next) = digit(first).or_else(|| separator(first).filter(goes_on)) else {
                break;
            };
            digits.push(next);
            after = rest;
            if digits.len() > 4 * MOST_DIGITS {
                break;
            }
        }
        Written { before, digits, after }
    }

    fn magnitude(&self, of_page: &mut impl FnMut() -> Option<char>) -> Result<f64, Unfinished> {
        if self.is_scaled() {
            return Err(Unfinished::Scaled);
        }
        let (whole, fraction) = self.split(of_page)?;
        let plain = whole.replace(['.', ',', ' '], "");
        let significant = format!("{plain}{}", fraction.trim_end_matches('0'));
        if significant.trim_start_matches('0').len() > MOST_DIGITS {
            return Err(Unfinished::TooLong);
        }
        let number = format!("{plain}.{fraction}").parse().ok().filter(|_| is_grouped_well(whole));
        number.ok_or(Unfinished::Malformed)
    }

    /// What stands before the decimal mark, and what after it.
    fn split(
        &self,
        of_page: &mut impl FnMut() -> Option<char>,
    ) -> Result<(&str, &str), Unfinished> {
        let Some(at) = self.digits.rfind(['.', ',']) else { return Ok((&self.digits, "")) };
        let (whole, fraction) = (&self.digits[..at], &self.digits[at + 1..]);
        let mark = char::from(self.digits.as_bytes()[at]);
        let could_group = fraction.len() == 3
            && whole.len() <= 3
            && !whole.starts_with('0')
            && !whole.contains(['.', ',', ' ']);
        let is_decimal = match could_group {
            true => of_page().ok_or(Unfinished::UnclearSeparator)? == mark,
            false => !whole.contains(mark),
        };
        Ok(if is_decimal { (whole, fraction) } else { (&self.digits, "") })
    }

    fn is_scaled(&self) -> bool {
        let rest = self.after.trim_start();
        let letters = rest.chars().take_while(|each| each.is_alphabetic()).take(16);
        let word: String = letters.collect();
        let (lower, is_attached) = (word.to_lowercase(), rest.len() == self.after.len());
        // `5m` is a length, unless it is an amount of money.
        let is_money = self.before.trim_end().ends_with(is_currency);
        SCALES.split(' ').any(|scale| scale == lower)
            || STEMS_OF_SCALES.iter().any(|stem| lower.starts_with(stem))
            || lower.starts_with(['만', '억'])
            || matches!(&*word, "M" | "B") && is_attached
            || matches!(&*lower, "m" | "b") && is_money
    }

    fn sign(&self) -> Result<f64, Unfinished> {
        // A minus may stand before the currency, as in `-US$ 5`.
        let bare = self
            .before
            .trim_end()
            .strip_suffix(is_currency)
            .map(|earlier| earlier.trim_end_matches(|each: char| each.is_ascii_uppercase()));
        let lead = bare.unwrap_or(self.before);
        // The dash of `A-12` joins two words.
        let is_sign = |earlier: &str| !earlier.ends_with(char::is_alphanumeric);
        let trailing = self.after.strip_prefix(is_minus);
        if lead.strip_suffix(is_minus).is_some_and(is_sign)
            || self.digits.contains(['.', ',']) && trailing.is_some_and(str::is_empty)
        {
            return Ok(-1.0);
        }
        let is_dashed = lead.trim().strip_prefix(is_minus).is_some_and(str::is_empty);
        let is_bracketed = bare.is_some() && lead.trim() == "(" && self.after.trim() == ")";
        if is_dashed || is_bracketed { Err(Unfinished::UnclearSign) } else { Ok(1.0) }
    }
}

/// Whether one separator parts it into thousands, or into lakhs as in India.
fn is_grouped_well(whole: &str) -> bool {
    let Some(mark) = whole.chars().find(|each| !each.is_ascii_digit()) else { return true };
    let groups: Vec<&str> = whole.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && first.len() <= 3
        && !first.starts_with('0')
        && last.len() == 3
        && (all_have(3) || all_have(2) && first.len() <= 2 && mark == ',')
}
