//! Sums by day or month.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use jiff::civil::Date;

use super::join::whole_seconds;
use super::model::readings;
use super::{
    Decimal, Feed, Flow, IntervalReading, MeterReading, ReadingType, TimeZone, Timestamp, Unit,
    UsagePoint, Warning,
};

/// The stretch of the calendar that one total covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Period {
    /// From one local midnight to the next, which may be 23 or 25 hours.
    Day,
    /// A calendar month.
    Month,
}

impl Period {
    fn longest_hours(self) -> i128 {
        match self {
            Period::Day => 25,
            Period::Month => 31 * 24 + 1,
        }
    }
}

/// Sums of readings, for each meter reading and period.
///
/// A reading counts in the period in which it starts. Units, flows and currencies are never mixed,
/// and only amounts are added up: no registers, voltages, powers, maxima or averages.
#[derive(Clone, Debug)]
pub struct Totals {
    period: Period,
    zone: TimeZone,
    series: IndexMap<Key, Series>,
}

/// All that must be the same for readings to be added up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Key {
    usage_point: Option<String>,
    meter_reading: Option<String>,
    collection: Option<String>,
    unit: Option<Unit>,
    flow: Option<Flow>,
    currency: Option<String>,
}

#[derive(Clone, Debug, Default)]
struct Series {
    sums: BTreeMap<Date, Sum>,
    /// The starts from the feeds so far, to notice downloads that overlap.
    starts: HashSet<Timestamp>,
    /// The readings from those feeds, so that one that is downloaded twice counts once.
    known: HashSet<Identity>,
}

/// A reading's start, duration, value and cost.
type Identity = (Timestamp, Option<i128>, Option<Decimal>, Option<Decimal>);

fn identity(reading: &IntervalReading) -> Option<Identity> {
    Some((reading.start?, reading.duration.and_then(whole_seconds), reading.value, reading.cost))
}

#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    readings: usize,
    value: Option<Decimal>,
    cost: Option<Decimal>,
}

impl Sum {
    fn plus(self, value: Option<Decimal>, cost: Option<Decimal>) -> Option<Self> {
        let add = |sum: Option<Decimal>, term| match (sum, term) {
            (Some(sum), Some(term)) => sum.checked_add(term).map(Some),
            _ => Some(sum.or(term)),
        };
        let (value, cost) = (add(self.value, value)?, add(self.cost, cost)?);
        Some(Self { readings: self.readings + 1, value, cost })
    }
}

impl Totals {
    /// Totals of nothing yet, by the calendar of `zone`.
    pub fn new(period: Period, zone: TimeZone) -> Self {
        Self { period, zone, series: IndexMap::new() }
    }

    /// Adds the readings of a feed, and says which were left out or make a total doubtful.
    #[must_use = "the warnings say which readings were left out"]
    pub fn add(&mut self, feed: &Feed) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for series in feed.meter_readings().iter().filter(|series| !series.readings.is_empty()) {
            warnings.extend(self.add_series(series).into_iter().map(|doubt| series.warning(doubt)));
        }
        warnings
    }

    /// The totals of each meter reading in turn, in the order of time.
    pub fn iter(&self) -> impl Iterator<Item = Total<'_>> {
        let period = self.period;
        self.series.iter().flat_map(move |(key, series)| {
            series.sums.iter().map(move |(&first_day, sum)| Total { key, period, first_day, sum })
        })
    }

    fn add_series(&mut self, source: &MeterReading) -> Vec<String> {
        let reading_type = source.reading_type().cloned().unwrap_or_default();
        if reading_type.register().is_some() {
            return vec![format!(
                "{} left out of the totals: they do not add up",
                readings(source.readings.len())
            )];
        }
        let objection = why_no_sum(&reading_type).map(|cause| {
            format!(
                "the values of {} are left out of the totals: {cause}",
                readings(source.readings.len())
            )
        });
        // What they cost still adds up.
        if objection.is_some() && source.readings.iter().all(|reading| reading.cost.is_none()) {
            return Vec::from_iter(objection);
        }
        let series = self.series.entry(Key::new(source, reading_type)).or_default();

        let (mut left_out, mut too_long, mut seen_before, mut repeated) = (0, 0, 0, 0);
        for reading in &source.readings {
            if identity(reading).is_some_and(|it| series.known.contains(&it)) {
                repeated += 1;
                continue;
            }
            let added = reading.start.and_then(|start| {
                let day = start.date(&self.zone);
                let first_day = if self.period == Period::Day { day } else { day.first_of_month() };
                let sum = series.sums.entry(first_day).or_default();
                *sum = sum.plus(reading.value.filter(|_| objection.is_none()), reading.cost)?;
                Some(start)
            });
            left_out += usize::from(added.is_none());
            seen_before += usize::from(added.is_some_and(|start| series.starts.contains(&start)));
            let seconds = reading.duration.and_then(whole_seconds);
            too_long += usize::from(seconds > Some(self.period.longest_hours() * 3600));
        }
        series.starts.extend(source.readings.iter().filter_map(IntervalReading::start));
        series.known.extend(source.readings.iter().filter_map(identity));

        let doubts = [
            (left_out, "left out of the totals: no start, or too many digits"),
            (too_long, "longer than the period, counted where the interval starts"),
            (repeated, "the same as in an earlier file, counted once"),
            (seen_before, "with the same start as another in an earlier file, counted too"),
        ];
        let found = doubts.into_iter().filter(|&(count, _)| count > 0);
        found
            .map(|(count, doubt)| format!("{} {doubt}", readings(count)))
            .chain(objection)
            .collect()
    }
}

fn why_no_sum(reading_type: &ReadingType) -> Option<String> {
    let by_unit = reading_type.unit().filter(|unit| !unit.adds_up());
    let by_qualifier = reading_type.qualifier().filter(|qualifier| !qualifier.adds_up());
    let cause = by_unit.map(|unit| format!("the unit {unit}"));
    let cause = cause.or(by_qualifier.map(|qualifier| format!("the qualifier {qualifier}")))?;
    Some(format!("with {cause} they do not add up"))
}

impl Key {
    fn new(series: &MeterReading, reading_type: ReadingType) -> Self {
        Self {
            usage_point: series.usage_point().and_then(UsagePoint::href).map(str::to_owned),
            meter_reading: series.href.clone(),
            collection: series.collection.clone(),
            unit: reading_type.unit,
            flow: reading_type.flow,
            currency: reading_type.currency,
        }
    }
}

/// The sum of one meter reading over one period.
#[derive(Clone, Copy, Debug)]
pub struct Total<'a> {
    key: &'a Key,
    period: Period,
    first_day: Date,
    sum: &'a Sum,
}

impl<'a> Total<'a> {
    /// The usage point's `self` link.
    pub fn usage_point(&self) -> Option<&'a str> {
        self.key.usage_point.as_deref()
    }

    /// The meter reading's `self` link.
    pub fn meter_reading(&self) -> Option<&'a str> {
        self.key.meter_reading.as_deref()
    }

    /// The day as `2024-03-10`, or the month as `2024-03`.
    pub fn period(&self) -> String {
        let format = if self.period == Period::Day { "%Y-%m-%d" } else { "%Y-%m" };
        self.first_day.strftime(format).to_string()
    }

    /// How many readings start in the period.
    pub fn readings(&self) -> usize {
        self.sum.readings
    }

    /// The sum of their values, if any has one.
    pub fn value(&self) -> Option<Decimal> {
        self.sum.value
    }

    /// The unit of the value.
    pub fn unit(&self) -> Option<&'a Unit> {
        self.key.unit.as_ref()
    }

    /// The direction of the flow.
    pub fn flow(&self) -> Option<&'a Flow> {
        self.key.flow.as_ref()
    }

    /// The sum of their costs, if any has one.
    pub fn cost(&self) -> Option<Decimal> {
        self.sum.cost
    }

    /// The ISO 4217 number of the cost's currency.
    pub fn currency(&self) -> Option<&'a str> {
        self.key.currency.as_deref()
    }
}
