//! Dates as people and programs write them.

use std::fmt;
use std::ops::RangeInclusive;

use super::super::hints::Hints;
use super::super::page::letters;

/// Other numbers of four digits are no years of publication.
const YEARS: RangeInclusive<u32> = 1900..=2099;

/// No more of a text is searched, in bytes.
const LONGEST_TEXT: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    pub year: u32,
    month: u32,
    day: u32,
}

impl Day {
    fn new(year: u32, month: u32, day: u32) -> Option<Day> {
        let is_leap = year.is_multiple_of(4) && year != 1900;
        let days = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        let last = *days.get(month.checked_sub(1)? as usize)?;
        // The first day of Unix time is what a program writes when it has no date.
        let is_real = YEARS.contains(&year)
            && (1..=last).contains(&day)
            && (year, month, day) != (1970, 1, 1);
        is_real.then_some(Day { year, month, day })
    }

    /// Whether one is the day after the other.
    pub fn is_beside(self, other: Day) -> bool {
        let Day { year, month, day } = self.min(other);
        let next = [(year, month, day + 1), (year, month + 1, 1), (year + 1, 1, 1)];
        next.into_iter().find_map(|(year, month, day)| Day::new(year, month, day))
            == Some(self.max(other))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// A run of digits or of letters, and where it starts.
type Token<'t> = (usize, &'t str);

/// Reads dates for one page.
pub struct Calendar<'h> {
    pub hints: &'h Hints,
    /// Whether `01/02/2024` is in January, if the page's language tells.
    pub is_month_first: Option<bool>,
}

impl Calendar<'_> {
    /// The dates in a text, each with the place where it starts.
    pub fn days(&self, text: &str) -> Vec<(usize, Day)> {
        if letters::digits(text) < 4 {
            return Vec::new();
        }
        let tokens = tokens(&text[..text.floor_char_boundary(LONGEST_TEXT)]);
        let (mut days, mut at) = (Vec::new(), 0);
        while at < tokens.len() {
            let day = self.day(text, &tokens[at..]);
            days.extend(day.map(|day| (tokens[at].0, day)));
            at += if day.is_some() { 3 } else { 1 };
        }
        days
    }

    /// The date in a value that is meant for programs, which may also be `20240201`.
    pub fn declared(&self, value: &str) -> Option<Day> {
        let packed = || {
            let digits = value
                .trim()
                .split(['T', ' '])
                .next()
                .filter(|digits| matches!(digits.len(), 8 | 12 | 14))?;
            Day::new(
                digits.get(..4)?.parse().ok()?,
                digits.get(4..6)?.parse().ok()?,
                digits.get(6..8)?.parse().ok()?,
            )
        };
        self.days(value).first().map(|&(_, day)| day).or_else(packed)
    }

    fn day(&self, text: &str, tokens: &[Token<'_>]) -> Option<Day> {
        let &[(start, first), (middle, second), (end, third), ..] = tokens else { return None };
        let year = |token: &str| token.parse().ok().filter(|_| token.len() == 4);
        let small = |token: &str| token.parse::<u32>().ok().filter(|_| token.len() <= 2);
        let marks =
            (text[start + first.len()..middle].trim(), text[middle + second.len()..end].trim());
        let is_numeric = matches!(marks, ("-", "-") | ("/", "/") | (".", "."));
        match (small(first), small(second)) {
            (None, Some(month)) if year(first).is_some() => {
                let has_units = marks.0.ends_with(['年', '년']);
                Day::new(year(first)?, month, small(third).filter(|_| is_numeric || has_units)?)
            }
            (Some(one), Some(other)) if is_numeric => {
                let is_month_first = match (one, other) {
                    _ if marks.0 == "." && other <= 12 => false,
                    (13.., _) => false,
                    (_, 13..) => true,
                    _ if one == other => true,
                    _ => self.is_month_first?,
                };
                let (month, day) = if is_month_first { (one, other) } else { (other, one) };
                // As in `14.05.13`. With fewer digits it may be the number of a version.
                let is_full = marks.0 == "." && [first, second, third].map(str::len) == [2; 3];
                let short_year =
                    small(third).filter(|&year| is_full && year < 50).map(|year| 2000 + year);
                Day::new(year(third).or(short_year)?, month, day)
            }
            (Some(day), None) => Day::new(year(third)?, self.hints.month(second)?, day),
            (None, Some(day)) => Day::new(year(third)?, self.hints.month(first)?, day),
            _ => Day::new(year(first)?, self.hints.month(second)?, small(third)?),
        }
    }
}

/// The numbers and the words. Those of one or two letters are left out, as in `3rd of May` and `3 de mayo`.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let sort = |c: char| (c.is_ascii_digit(), c.is_lowercase() || c.is_uppercase());
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let (run, after) =
            rest.split_at(rest.find(|c| sort(c) != sort(first)).unwrap_or(rest.len()));
        if first.is_ascii_digit() || (sort(first).1 && run.chars().count() > 2) {
            tokens.push((text.len() - rest.len(), run));
        }
        rest = after;
    }
    tokens
}
