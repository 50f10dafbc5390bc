//! `pleach green-button`

mod rows;

use std::io;
use std::path::{Path, PathBuf};

use pleach::Parser;
use pleach::layers::green_button::{
    Feed, Period, ReadingType, TimeZone, Totals, UsagePoint, Warning,
};

use self::rows::{Cell, RowFormat, Rows};
use crate::batch::{file_name, is_standard_input};
use crate::streamed::{self, StreamOptions};
use crate::{Result, Status, console, wrong_usage};

const READING_COLUMNS: [&str; 9] = [
    "usage_point",
    "meter_reading",
    "start",
    "duration",
    "value",
    "unit",
    "flow",
    "cost",
    "currency",
];
const TOTAL_COLUMNS: [&str; 9] = [
    "usage_point",
    "meter_reading",
    "period",
    "readings",
    "value",
    "unit",
    "flow",
    "cost",
    "currency",
];

#[derive(clap::Args)]
pub struct GreenButton {
    /// Green Button (ESPI) XML files or folders; none, or `-`, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,

    /// How to write the rows
    #[arg(short, long, default_value = "csv", ignore_case = true)]
    format: RowFormat,

    /// Write one row for each meter reading and period, in the calendar of --time-zone
    #[arg(long, value_name = "PERIOD", requires = "time_zone", ignore_case = true)]
    totals: Option<PeriodName>,

    /// The zone of starts and totals, such as America/Toronto, UTC or -05:00; starts default to UTC
    #[arg(long, visible_alias = "tz", value_name = "ZONE", value_parser = time_zone, allow_hyphen_values = true)]
    time_zone: Option<TimeZone>,

    #[command(flatten)]
    options: StreamOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PeriodName {
    Day,
    Month,
}

fn time_zone(name: &str) -> Result<TimeZone, &'static str> {
    TimeZone::named(name).ok_or("expected a name from the system's time zone database, such as America/Toronto, or an offset such as -05:00")
}

impl GreenButton {
    pub fn run(&self) -> Result<Status> {
        if self.files.iter().filter(|path| is_standard_input(path)).count() > 1 {
            return Err(wrong_usage("standard input can be read only once"));
        }
        let mut totals =
            self.totals.zip(self.time_zone.clone()).map(|(period, zone)| match period {
                PeriodName::Day => Totals::new(Period::Day, zone),
                PeriodName::Month => Totals::new(Period::Month, zone),
            });
        let mut rows =
            Rows::new(self.format, if totals.is_some() { TOTAL_COLUMNS } else { READING_COLUMNS });
        let mut status = Status::Success;
        let parser_for = self.options.parsers()?;
        for path in self.options.files(&self.files)? {
            let read = path.and_then(|path| Ok((self.read(&path, &parser_for(&path))?, path)));
            let Ok((feed, path)) = read.inspect_err(console::error) else {
                status = Status::Failed;
                continue;
            };
            rows.start()?;
            match &mut totals {
                Some(totals) => self.warn(&path, &totals.add(&feed)),
                None => self.write_readings(&feed, &mut rows)?,
            }
        }
        if let Some(totals) = &totals {
            write_totals(totals, &mut rows)?;
        }
        rows.finish()?;
        Ok(status)
    }

    /// Prints what is doubtful in a file, or why it cannot be read.
    fn read(&self, path: &Path, parser: &Parser) -> Result<Feed> {
        let feed = streamed::open_unpacked(path).and_then(|it| Feed::read_with_parser(parser, it));
        let feed = feed.map_err(|error| error.in_file(file_name(path)))?;
        self.warn(path, feed.warnings());
        Ok(feed)
    }

    fn warn(&self, path: &Path, warnings: &[Warning]) {
        for warning in warnings {
            self.options.warn(format_args!("{}: {warning}", file_name(path)));
        }
    }

    fn write_readings(&self, feed: &Feed, rows: &mut Rows<9>) -> io::Result<()> {
        for series in feed.meter_readings() {
            let meaning = series.reading_type();
            for reading in series.readings() {
                rows.write([
                    Cell::text(series.usage_point().and_then(UsagePoint::href)),
                    Cell::text(series.href()),
                    match &self.time_zone {
                        Some(zone) => Cell::text(reading.start().map(|start| start.in_zone(zone))),
                        None => Cell::text(reading.start()),
                    },
                    Cell::number(reading.duration()),
                    Cell::number(reading.value()),
                    Cell::text(meaning.and_then(ReadingType::unit)),
                    Cell::text(meaning.and_then(ReadingType::flow)),
                    Cell::number(reading.cost()),
                    Cell::text(meaning.and_then(ReadingType::currency)),
                ])?;
            }
        }
        Ok(())
    }
}

fn write_totals(totals: &Totals, rows: &mut Rows<9>) -> io::Result<()> {
    totals.iter().try_for_each(|total| {
        rows.write([
            Cell::text(total.usage_point()),
            Cell::text(total.meter_reading()),
            Cell::text(Some(total.period())),
            Cell::number(Some(total.readings())),
            Cell::number(total.value()),
            Cell::text(total.unit()),
            Cell::text(total.flow()),
            Cell::number(total.cost()),
            Cell::text(total.currency()),
        ])
    })
}
