//! Green Button files (ESPI), in which utilities give out a customer's use of energy and water.
//!
//! A file is an Atom feed whose entries refer to each other by links, in any order. [`Feed`] joins
//! them, and gives each reading as an exact decimal in its unit. No reading is dropped: what is
//! doubtful is kept, and gets a [`Warning`]. [`Totals`] adds readings up by day or month.
//!
//! ```
//! use pleach::layers::green_button::{Feed, Flow, Unit};
//!
//! let feed = Feed::read(std::fs::File::open("fixtures/layers/solar-house.xml")?)?;
//! let bought = &feed.meter_readings()[0];
//! let meaning = bought.reading_type().unwrap();
//! assert_eq!((meaning.unit(), meaning.flow()), (Some(&Unit::WATT_HOUR), Some(&Flow::DELIVERED)));
//!
//! let first = &bought.readings()[0];
//! assert_eq!(first.start().unwrap().to_string(), "2024-03-10T04:00:00Z");
//! assert_eq!(first.value().unwrap().to_string(), "1250.5");
//! # Ok::<(), pleach::Error>(())
//! ```

mod codes;
mod decimal;
mod entries;
mod join;
mod model;
mod time;
mod totals;

use std::io::Read;

pub use codes::{Accumulation, Flow, Qualifier, Service, Unit};
pub use decimal::Decimal;
pub use model::{Feed, IntervalReading, MeterReading, ReadingType, UsagePoint, Warning};
pub use time::{TimeZone, Timestamp};
pub use totals::{Period, Total, Totals};

use crate::{Dtd, Error, Parser};

impl Feed {
    /// Reads a feed, a single entry or a bare resource. Of the XML, only the readings are kept.
    ///
    /// # Errors
    ///
    /// If the input cannot be read or is not well formed, or with
    /// [`ErrorKind::Data`](crate::ErrorKind::Data) if it is XML of some other kind.
    pub fn read(input: impl Read) -> Result<Feed, Error> {
        Feed::read_with_parser(&Parser::new(&Dtd::xml()), input)
    }

    /// As [`Feed::read`], with the limits and encoding of a parser for XML.
    ///
    /// # Errors
    ///
    /// As [`Feed::read`].
    pub fn read_with_parser(parser: &Parser, input: impl Read) -> Result<Feed, Error> {
        entries::read(parser.stream(input)?).map(join::join)
    }
}
