//! Dates, times and durations (HTML 2.3.5). Each function reads the microsyntax of its name.

use std::ops::RangeInclusive;

use jiff::civil::{Date, ISOWeekDate, Weekday};

use super::cursor::ValueCursor;
use super::flaw::{Flaw, Verdict};

/// A leap year, at the start of one of the calendar's cycles of 400 years.
const CYCLE_START: i16 = 2000;
/// Outside these, a year is more often a slip than meant.
const LIKELY_YEARS: RangeInclusive<u32> = 1000..=2999;
/// The offsets from UTC that are in use, in minutes.
const LIKELY_OFFSETS: RangeInclusive<i32> = -12 * 60..=14 * 60;

/// Reads a value, and holds back any doubt until the whole of it has proved valid.
pub(super) struct Calendar<'c, 'a> {
    cursor: &'c mut ValueCursor<'a>,
    doubt: Option<Flaw>,
}

pub(super) fn read<T>(value: &str, syntax: fn(&mut Calendar<'_, '_>) -> Verdict<T>) -> Verdict {
    ValueCursor::read_all(value, |cursor| {
        let mut calendar = Calendar { cursor, doubt: None };
        syntax(&mut calendar)?;
        calendar.doubt.map_or(Ok(()), Err)
    })
}

impl Calendar<'_, '_> {
    fn two_digits(&mut self, what: &str, range: RangeInclusive<i8>) -> Verdict<i8> {
        let start = self.cursor.at;
        let mut digit = || self.cursor.take_if(|it| it.is_ascii_digit())?.to_digit(10);
        let Some(number) = digit().and_then(|tens| Some((tens * 10 + digit()?) as i8)) else {
            self.cursor.at = start;
            return Err(self.cursor.lacks(&format!("two digits for {what}")));
        };
        if !range.contains(&number) {
            let reason = format!("{what} must be from {:02} to {}", range.start(), range.end());
            return Err(Flaw::at(start..self.cursor.at, reason));
        }
        Ok(number)
    }

    /// Gives a year that has the same calendar, since the one that is written may be of any size.
    pub fn year(&mut self) -> Verdict<i16> {
        let (start, digits) = (self.cursor.at, self.cursor.digits());
        let range = start..self.cursor.at;
        if digits.is_empty() {
            return Err(self.cursor.lacks("a year"));
        } else if digits.len() < 4 || digits.bytes().all(|digit| digit == b'0') {
            return Err(Flaw::at(range, "a year has four digits or more, and is above zero"));
        } else if !digits.parse().is_ok_and(|year| LIKELY_YEARS.contains(&year)) {
            self.doubt = Some(Flaw::at(range, "this year may be mistyped").doubt());
        }
        Ok(CYCLE_START + digits[digits.len() - 4..].parse::<i16>().unwrap_or_default() % 400)
    }

    pub fn month(&mut self) -> Verdict<(i16, i8)> {
        let year = self.year()?;
        self.cursor.expect('-')?;
        Ok((year, self.two_digits("the month", 1..=12)?))
    }

    fn day(&mut self, (year, month): (i16, i8)) -> Verdict {
        self.cursor.expect('-')?;
        let days = Date::new(year, month, 1).map_or(31, Date::days_in_month);
        self.two_digits("the day", 1..=days).map(drop)
    }

    pub fn date(&mut self) -> Verdict {
        let month = self.month()?;
        self.day(month)
    }

    pub fn yearless_date(&mut self) -> Verdict {
        if self.cursor.take("-").is_some() {
            self.cursor.expect('-')?;
        }
        let month = self.two_digits("the month", 1..=12)?;
        self.day((CYCLE_START, month))
    }

    pub fn week(&mut self) -> Verdict {
        let year = self.year()?;
        self.cursor.expect('-')?;
        self.cursor.expect('W')?;
        let weeks = ISOWeekDate::new(year, 1, Weekday::Monday).map_or(53, |it| it.weeks_in_year());
        self.two_digits("the week", 1..=weeks).map(drop)
    }

    pub fn time(&mut self) -> Verdict {
        self.two_digits("the hour", 0..=23)?;
        self.cursor.expect(':')?;
        self.two_digits("the minute", 0..=59)?;
        if self.cursor.take(":").is_some() {
            self.two_digits("the second", 0..=59)?;
            self.fraction()?;
        }
        Ok(())
    }

    /// Tells whether there was one.
    fn fraction(&mut self) -> Verdict<bool> {
        let start = self.cursor.at;
        let is_there = self.cursor.take(".").is_some();
        if is_there && !(1..=3).contains(&self.cursor.digits().len()) {
            return Err(Flaw::at(start..self.cursor.at, "a second has one to three decimals"));
        }
        Ok(is_there)
    }

    pub fn local_date_time(&mut self) -> Verdict {
        self.date()?;
        self.cursor.take("T ").ok_or_else(|| self.cursor.lacks("`T` and a time"))?;
        self.time()
    }

    pub fn time_zone(&mut self) -> Verdict {
        let start = self.cursor.at;
        let sign = match self.cursor.take("Z+-") {
            Some('Z') => return Ok(()),
            Some(sign) => 1 - 2 * i32::from(sign == '-'),
            None => return Err(self.cursor.lacks("`Z` or an offset such as `+01:00`")),
        };
        let hours = self.two_digits("the offset's hours", 0..=23)?;
        self.cursor.take(":");
        let minutes = self.two_digits("the offset's minutes", 0..=59)?;
        let offset = sign * (i32::from(hours) * 60 + i32::from(minutes));
        if !LIKELY_OFFSETS.contains(&offset) || ![0, 30, 45].contains(&minutes) {
            let range = start..self.cursor.at;
            self.doubt = Some(Flaw::at(range, "no time zone has this offset").doubt());
        }
        Ok(())
    }

    pub fn global_date_time(&mut self) -> Verdict {
        self.local_date_time()?;
        self.time_zone()
    }

    pub fn duration(&mut self) -> Verdict {
        if self.cursor.take("P").is_none() {
            return self.spelled_duration();
        }
        let has_days = !self.cursor.digits().is_empty();
        if has_days {
            self.cursor.expect('D')?;
            if self.cursor.is_done() {
                return Ok(());
            }
        }
        self.cursor.expect('T')?;
        let mut units = "HMS";
        loop {
            let has_fraction = self.amount()?;
            let unit = self.cursor.take(if has_fraction { "S" } else { units });
            let unit = unit.ok_or_else(|| self.cursor.lacks("`H`, `M` or `S`, in that order,"))?;
            units = units.split_once(unit).map_or("", |(_, later)| later);
            if units.is_empty() || self.cursor.is_done() {
                return Ok(());
            }
        }
    }

    /// The form `4h 18m 3s`.
    fn spelled_duration(&mut self) -> Verdict {
        let (is_blank, mut seen) = (|each: char| each.is_ascii_whitespace(), String::new());
        self.cursor.take_while(is_blank);
        while seen.is_empty() || !self.cursor.is_done() {
            let has_fraction = self.amount()?;
            self.cursor.take_while(is_blank);
            let units = if has_fraction { "s" } else { "wdhms" };
            let is_new = |unit: char| units.contains(unit) && !seen.contains(unit);
            let unit = self.cursor.take_if(|unit| is_new(unit.to_ascii_lowercase()));
            let unit = unit.ok_or_else(|| self.cursor.lacks("a unit that is not yet used"))?;
            seen.push(unit.to_ascii_lowercase());
            self.cursor.take_while(is_blank);
        }
        Ok(())
    }

    /// Tells whether it has a fraction.
    fn amount(&mut self) -> Verdict<bool> {
        match self.cursor.digits() {
            "" => Err(self.cursor.lacks("a number")),
            _ => self.fraction(),
        }
    }
}
