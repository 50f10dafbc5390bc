//! Instants and time zones.

use std::fmt;

use jiff::civil::Date;

use super::Decimal;

/// An instant. It is displayed in RFC 3339, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(jiff::Timestamp);

impl Timestamp {
    /// Reads seconds since 1970, which ESPI prescribes, or a date and time with an offset.
    pub(super) fn parse(text: &str) -> Option<Self> {
        match Decimal::parse(text) {
            Some(seconds) => Self(jiff::Timestamp::UNIX_EPOCH).plus(seconds),
            None => Self::from_nanoseconds(text.parse::<jiff::Timestamp>().ok()?.as_nanosecond()),
        }
    }

    pub(super) fn plus(self, seconds: Decimal) -> Option<Self> {
        Self::from_nanoseconds(self.0.as_nanosecond().checked_add(seconds.in_units_of(-9)?)?)
    }

    /// RFC 3339 has no years before 0, and no meter is that old.
    fn from_nanoseconds(nanoseconds: i128) -> Option<Self> {
        const YEAR_1: i128 = -62_135_596_800_000_000_000;
        let possible = YEAR_1..=jiff::Timestamp::MAX.as_nanosecond();
        let nanoseconds = possible.contains(&nanoseconds).then_some(nanoseconds)?;
        jiff::Timestamp::from_nanosecond(nanoseconds).ok().map(Self)
    }

    /// Whole seconds since the start of 1970 in UTC.
    pub fn unix_seconds(self) -> i64 {
        self.0.as_second()
    }

    /// This instant in RFC 3339, with the offset that `zone` has at the time.
    pub fn in_zone(self, zone: &TimeZone) -> impl fmt::Display + use<> {
        self.0.display_with_offset(zone.0.to_offset(self.0))
    }

    pub(super) fn date(self, zone: &TimeZone) -> Date {
        zone.0.to_datetime(self.0).date()
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A time zone from the system's database.
///
/// The rules in a Green Button file are never used, since they are often wrong.
#[derive(Clone, Debug)]
pub struct TimeZone(jiff::tz::TimeZone);

impl TimeZone {
    /// Coordinated Universal Time.
    pub fn utc() -> Self {
        Self(jiff::tz::TimeZone::UTC)
    }

    /// The zone with a name such as `America/Toronto`, or a fixed offset such as `-05:00`.
    pub fn named(name: &str) -> Option<Self> {
        let parser = jiff::fmt::temporal::DateTimeParser::new();
        parser.parse_time_zone(name).ok().filter(|zone| !zone.is_unknown()).map(Self)
    }
}
