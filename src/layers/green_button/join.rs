//! Joins a feed's entries by their links, in whatever order they came.

use std::collections::HashMap;
use std::sync::Arc;

use super::model::readings;
use super::{
    Decimal, Feed, IntervalReading, MeterReading, ReadingType, Timestamp, UsagePoint, Warning,
};

/// The links of an Atom entry.
#[derive(Clone, Default)]
pub struct Links {
    pub own: Option<String>,
    pub up: Option<String>,
    pub related: Vec<String>,
}

#[derive(Default)]
pub struct Block {
    pub start: Option<Timestamp>,
    /// With raw values, since the multiplier may be still to come.
    pub readings: Vec<IntervalReading>,
}

/// A feed's entries by what they hold, each in the file's order.
#[derive(Default)]
pub struct Entries {
    pub usage_points: Vec<(Links, UsagePoint)>,
    pub reading_types: Vec<ReadingType>,
    pub meter_readings: Vec<Links>,
    pub blocks: Vec<(Links, Vec<Block>)>,
    pub warnings: Vec<Warning>,
}

/// For each `related` link, the number of the first entry that has it.
#[derive(Default)]
struct Owners(HashMap<String, usize>);

impl Owners {
    fn add(&mut self, related: Vec<String>, owner: usize) {
        for href in related {
            self.0.entry(href).or_insert(owner);
        }
    }

    /// An entry belongs to the one that is related to it, or to its collection.
    fn of(&self, links: &Links) -> Option<usize> {
        [&links.up, &links.own]
            .into_iter()
            .flatten()
            .filter_map(|href| self.0.get(href))
            .min()
            .copied()
    }
}

type ReadingTypes = HashMap<String, Arc<ReadingType>>;

pub fn join(entries: Entries) -> Feed {
    let mut feed =
        Feed { usage_points: Vec::new(), meter_readings: Vec::new(), warnings: entries.warnings };
    let mut point_owners = Owners::default();
    for (links, point) in entries.usage_points {
        point_owners.add(links.related, feed.usage_points.len());
        feed.usage_points.push(Arc::new(point));
    }
    let types = feed.index_reading_types(entries.reading_types);
    let owners = feed.add_meter_readings(entries.meter_readings, &point_owners, &types);
    feed.add_blocks(entries.blocks, &owners);
    for series in feed.meter_readings.iter().filter(|series| !series.readings.is_empty()) {
        feed.warnings.extend(doubts(series).into_iter().map(|doubt| series.warning(doubt)));
    }
    if feed.meter_readings.iter().all(|series| series.readings.is_empty()) {
        feed.warnings.push(Warning("the file has no interval readings".into()));
    }
    feed
}

impl Feed {
    fn index_reading_types(&mut self, all: Vec<ReadingType>) -> ReadingTypes {
        let mut types = ReadingTypes::new();
        for reading_type in all {
            let Some(href) = reading_type.href.clone() else { continue };
            match types.get(&href) {
                None => drop(types.insert(href, Arc::new(reading_type))),
                Some(first) if **first == reading_type => {}
                Some(_) => self.warnings.push(Warning(format!(
                    "reading type {href:?} is defined again, differently; the first is used"
                ))),
            }
        }
        types
    }

    /// Entries with one `self` link are one meter reading.
    fn add_meter_readings(
        &mut self,
        all: Vec<Links>,
        points: &Owners,
        types: &ReadingTypes,
    ) -> Owners {
        let mut owners = Owners::default();
        let mut numbers = HashMap::new();
        for links in all {
            let next = self.meter_readings.len();
            let number =
                links.own.clone().map_or(next, |href| *numbers.entry(href).or_insert(next));
            if number == next {
                self.meter_readings
                    .push(MeterReading { href: links.own.clone(), ..Default::default() });
            }
            let series = &mut self.meter_readings[number];
            if series.usage_point.is_none() {
                series.usage_point =
                    points.of(&links).map(|point| self.usage_points[point].clone());
            }
            let mut linked = links.related.iter().filter_map(|href| types.get(href));
            if linked.any(|other| series.reading_type.get_or_insert_with(|| other.clone()) != other)
            {
                self.warnings
                    .push(series.warning("it links to several reading types; the first is used"));
            }
            owners.add(links.related, number);
        }
        owners
    }

    /// Blocks that nothing claims stay apart by collection, since their units may differ.
    fn add_blocks(&mut self, all: Vec<(Links, Vec<Block>)>, owners: &Owners) {
        let mut unclaimed = HashMap::new();
        for (links, blocks) in all {
            let number = owners.of(&links).unwrap_or_else(|| {
                *unclaimed.entry(links.up).or_insert_with_key(|collection| {
                    let collection = collection.clone();
                    self.meter_readings.push(MeterReading { collection, ..Default::default() });
                    self.meter_readings.len() - 1
                })
            });
            for block in blocks {
                self.meter_readings[number].add_block(block);
            }
        }
    }
}

impl MeterReading {
    /// Readings without a time period follow each other from the block's start, as ESPI says.
    fn add_block(&mut self, block: Block) {
        let reading_type = self.reading_type.as_deref();
        let multiplier = reading_type.map_or(Some(0), ReadingType::multiplier);
        let usual_length = reading_type.and_then(ReadingType::interval_length);
        let mut next_start = block.start.filter(|_| usual_length.is_some());
        for mut reading in block.readings {
            if reading.start.is_none() && reading.duration.is_none() {
                (reading.start, reading.duration) = (next_start, usual_length);
            }
            next_start = reading.end().filter(|_| usual_length.is_some());
            reading.value = reading.value.and_then(|raw| raw.times_ten_to(multiplier?));
            self.readings.push(reading);
        }
    }
}

impl IntervalReading {
    pub(super) fn end(&self) -> Option<Timestamp> {
        self.start?.plus(self.duration?)
    }
}

fn doubts(series: &MeterReading) -> Vec<String> {
    let mut doubts = Vec::new();
    let is_claimed = series.href.is_some();
    match series.reading_type() {
        None if !is_claimed => {
            doubts.push("no meter reading, so values are raw and have no unit".into())
        }
        None => doubts.push("no reading type, so values are raw and have no unit".into()),
        Some(ReadingType { unit: None, .. }) => doubts.push("its reading type has no unit".into()),
        Some(_) => {}
    }
    if let Some(kind) = series.reading_type().and_then(ReadingType::register) {
        doubts.push(format!("its values are \"{kind}\" readings, which do not add up"));
    }
    if is_claimed && series.usage_point.is_none() {
        doubts.push("no usage point".into());
    }

    let count =
        |test: fn(&IntervalReading) -> bool| series.readings.iter().filter(|r| test(r)).count();
    let mut intervals: Vec<_> = series
        .readings
        .iter()
        .filter_map(|reading| Some((reading.start?, reading.end())))
        .collect();
    intervals.sort_unstable();
    let neighbours =
        || intervals.array_windows().map(|[(start, end), (next, _)]| (*start, *end, *next));
    let repeated = neighbours().filter(|(start, _, next)| start == next).count();
    let overlapping =
        neighbours().filter(|&(start, end, next)| start < next && end > Some(next)).count();
    for (count, fault) in [
        (count(|reading| reading.value.is_none()), "no value"),
        (count(|reading| reading.start.is_none()), "no start"),
        (count(|reading| reading.duration.and_then(whole_seconds) <= Some(0)), "no duration"),
        (repeated, "a repeated start"),
        (overlapping, "an interval that overlaps the next"),
    ] {
        if count > 0 {
            doubts.push(format!("{} with {fault}, kept", readings(count)));
        }
    }
    doubts
}

pub(super) fn whole_seconds(duration: Decimal) -> Option<i128> {
    duration.in_units_of(0)
}
