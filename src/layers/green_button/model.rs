//! What a feed holds, once its entries are joined.

use std::fmt;
use std::sync::Arc;

use super::{Accumulation, Decimal, Flow, Qualifier, Service, Timestamp, Unit};

/// The content of a Green Button file, with its entries joined.
#[derive(Clone, Debug)]
pub struct Feed {
    pub(super) usage_points: Vec<Arc<UsagePoint>>,
    pub(super) meter_readings: Vec<MeterReading>,
    pub(super) warnings: Vec<Warning>,
}

impl Feed {
    /// The usage points, in the file's order.
    pub fn usage_points(&self) -> impl Iterator<Item = &UsagePoint> {
        self.usage_points.iter().map(Arc::as_ref)
    }

    /// The meter readings in the file's order, and then the readings that none of them claims.
    pub fn meter_readings(&self) -> &[MeterReading] {
        &self.meter_readings
    }

    /// What is doubtful in the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// A place where a commodity is measured, such as the electricity meter of a house.
#[derive(Clone, Debug, Default)]
pub struct UsagePoint {
    pub(super) href: Option<String>,
    pub(super) title: Option<String>,
    pub(super) service: Option<Service>,
}

impl UsagePoint {
    /// The entry's `self` link.
    pub fn href(&self) -> Option<&str> {
        self.href.as_deref()
    }

    /// The entry's title, which is often an address.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// What is supplied here.
    pub fn service(&self) -> Option<&Service> {
        self.service.as_ref()
    }
}

/// What the values of a meter reading mean.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadingType {
    pub(super) href: Option<String>,
    pub(super) unit: Option<Unit>,
    pub(super) multiplier: Option<i32>,
    pub(super) flow: Option<Flow>,
    pub(super) accumulation: Option<Accumulation>,
    pub(super) qualifier: Option<Qualifier>,
    pub(super) currency: Option<String>,
    pub(super) interval_length: Option<Decimal>,
}

impl ReadingType {
    /// The entry's `self` link.
    pub fn href(&self) -> Option<&str> {
        self.href.as_deref()
    }

    /// The unit of the values.
    pub fn unit(&self) -> Option<&Unit> {
        self.unit.as_ref()
    }

    /// The power of ten that turns a raw number into a value: 0 when the file gives none, and
    /// `None` when it gives something other than a small integer.
    pub fn multiplier(&self) -> Option<i32> {
        self.multiplier
    }

    /// The direction of the flow.
    pub fn flow(&self) -> Option<&Flow> {
        self.flow.as_ref()
    }

    /// Whether each value covers its interval alone, or shows a register.
    pub fn accumulation(&self) -> Option<&Accumulation> {
        self.accumulation.as_ref()
    }

    /// The `dataQualifier`, which says whether each value is a maximum, an average or the like.
    pub fn qualifier(&self) -> Option<&Qualifier> {
        self.qualifier.as_ref()
    }

    /// The currency of the costs as the file has it: an ISO 4217 number, such as `840` for USD.
    pub fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }

    /// The usual duration of a reading, in seconds.
    pub fn interval_length(&self) -> Option<Decimal> {
        self.interval_length
    }

    /// The accumulation, if it is any but that of amounts over an interval.
    pub(super) fn register(&self) -> Option<&Accumulation> {
        self.accumulation()
            .filter(|kind| ![Accumulation::DELTA, Accumulation::UNSPECIFIED].contains(kind))
    }
}

/// A series of interval readings of one type, from one usage point.
#[derive(Clone, Debug, Default)]
pub struct MeterReading {
    pub(super) href: Option<String>,
    /// For blocks without a meter reading, the collection that they name as theirs.
    pub(super) collection: Option<String>,
    pub(super) usage_point: Option<Arc<UsagePoint>>,
    pub(super) reading_type: Option<Arc<ReadingType>>,
    pub(super) readings: Vec<IntervalReading>,
}

impl MeterReading {
    /// The entry's `self` link. It is `None` for readings that no entry claims.
    pub fn href(&self) -> Option<&str> {
        self.href.as_deref()
    }

    /// Where the readings were taken, if the file says.
    pub fn usage_point(&self) -> Option<&UsagePoint> {
        self.usage_point.as_deref()
    }

    /// What the values mean, if the file says.
    pub fn reading_type(&self) -> Option<&ReadingType> {
        self.reading_type.as_deref()
    }

    /// The readings in the file's order, which need not be that of time.
    pub fn readings(&self) -> &[IntervalReading] {
        &self.readings
    }

    /// A warning about this series.
    pub(super) fn warning(&self, message: impl fmt::Display) -> Warning {
        Warning(match (&self.href, &self.collection) {
            (Some(href), _) => format!("meter reading {href:?}: {message}"),
            (None, Some(collection)) => format!("blocks of {collection:?}: {message}"),
            (None, None) => format!("blocks without links: {message}"),
        })
    }
}

/// One measurement. A field is `None` when the file leaves it out, empty or unreadable.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IntervalReading {
    pub(super) start: Option<Timestamp>,
    pub(super) duration: Option<Decimal>,
    pub(super) value: Option<Decimal>,
    pub(super) cost: Option<Decimal>,
}

impl IntervalReading {
    /// When the interval starts.
    pub fn start(&self) -> Option<Timestamp> {
        self.start
    }

    /// How long it lasts, in seconds.
    pub fn duration(&self) -> Option<Decimal> {
        self.duration
    }

    /// The amount in the reading type's unit, with the multiplier applied.
    /// Without a reading type, it is the raw number.
    pub fn value(&self) -> Option<Decimal> {
        self.value
    }

    /// The cost in whole units of the currency.
    pub fn cost(&self) -> Option<Decimal> {
        self.cost
    }
}

/// Something doubtful in a file, and what was done about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(super) String);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A number of readings, in words.
pub(super) fn readings(count: usize) -> String {
    if count == 1 { "1 reading".into() } else { format!("{count} readings") }
}
