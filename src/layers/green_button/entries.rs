//! Reads the entries of a feed. Elements are known by their local names, since utilities disagree
//! on namespaces.

use std::io::Read;

use indexmap::IndexMap;

use super::join::{Block, Entries, Links};
use super::{
    Accumulation, Decimal, Flow, IntervalReading, Qualifier, ReadingType, Service, Timestamp, Unit,
    UsagePoint, Warning,
};
use crate::stream::Reader;
use crate::{Error, ErrorKind, Position, Tag};

const ESPI: &str = "http://naesb.org/espi";

/// Costs are in hundred-thousandths of the currency.
const COST_EXPONENT: i32 = -5;

pub fn read(reader: Reader<impl Read>) -> Result<Entries, Error> {
    let mut scan =
        Scan { reader, entries: Entries::default(), unreadable: IndexMap::new(), has_espi: false };
    let mut outside = Entry::default();
    scan.content(&mut outside, false)?;
    let mut entries = scan.entries;
    entries.add(outside);
    if entries.is_empty() && !scan.has_espi {
        return Err(Error::new(
            ErrorKind::Data,
            "not a Green Button file: it has no ESPI elements",
        ));
    }
    entries.warnings.extend(scan.unreadable.into_iter().map(|(name, (first, count))| {
        let others = if count > 1 { format!(", like {} more", count - 1) } else { String::new() };
        Warning(format!("the <{name}> {first} cannot be read, and is left empty{others}"))
    }));
    Ok(entries)
}

/// An entry's links and title may follow its content, so it is filed only at its end.
#[derive(Default)]
struct Entry {
    links: Links,
    title: Option<String>,
    usage_point: Option<UsagePoint>,
    reading_types: Vec<ReadingType>,
    is_meter_reading: bool,
    blocks: Vec<Block>,
}

impl Entries {
    fn add(&mut self, entry: Entry) {
        let Entry { links, title, .. } = entry;
        for reading_type in entry.reading_types {
            self.reading_types.push(ReadingType { href: links.own.clone(), ..reading_type });
        }
        if let Some(point) = entry.usage_point {
            self.usage_points
                .push((links.clone(), UsagePoint { href: links.own.clone(), title, ..point }));
        }
        if entry.is_meter_reading {
            self.meter_readings.push(links.clone());
        }
        if !entry.blocks.is_empty() {
            self.blocks.push((links, entry.blocks));
        }
    }

    fn is_empty(&self) -> bool {
        self.usage_points.is_empty()
            && self.reading_types.is_empty()
            && self.meter_readings.is_empty()
            && self.blocks.is_empty()
    }
}

impl Links {
    fn add(&mut self, link: Tag) {
        let href = link.attribute("href").map(str::trim_ascii).filter(|href| !href.is_empty());
        let href = href.map(str::to_owned);
        match link.attribute("rel") {
            Some("self") => self.own = self.own.take().or(href),
            Some("up") => self.up = self.up.take().or(href),
            Some("related") => self.related.extend(href),
            _ => {}
        }
    }
}

/// Each method reads one element, from after its start tag to its end.
struct Scan<R> {
    reader: Reader<R>,
    entries: Entries,
    /// For each element whose text made no sense: the first such text and its place, and how many.
    unreadable: IndexMap<&'static str, (String, usize)>,
    has_espi: bool,
}

impl<R: Read> Scan<R> {
    /// Finds resources at any depth, so that no wrapper hides a reading.
    fn content(&mut self, entry: &mut Entry, is_in_entry: bool) -> Result<(), Error> {
        let mut depth = 1usize;
        while depth > 0 {
            let Some(tag) = self.reader.next_child()? else {
                depth -= 1;
                continue;
            };
            self.has_espi = self.has_espi || tag.namespace().is_some_and(|it| it.starts_with(ESPI));
            let is_own = is_in_entry && depth == 1;
            match tag.local_name() {
                "entry" if !is_in_entry => self.entry()?,
                "link" if is_own => {
                    entry.links.add(tag);
                    self.reader.skip()?;
                }
                "title" if is_own => entry.title = self.word()?,
                "UsagePoint" => entry.usage_point = Some(self.usage_point()?),
                "ReadingType" => entry.reading_types.push(self.reading_type()?),
                "IntervalBlock" => entry.blocks.push(self.block()?),
                "IntervalReading" => {
                    entry.blocks.push(Block { start: None, readings: vec![self.reading()?] });
                }
                name => {
                    entry.is_meter_reading |= name == "MeterReading";
                    depth += 1;
                }
            }
        }
        Ok(())
    }

    fn entry(&mut self) -> Result<(), Error> {
        let mut entry = Entry::default();
        self.content(&mut entry, true)?;
        self.entries.add(entry);
        Ok(())
    }

    fn usage_point(&mut self) -> Result<UsagePoint, Error> {
        let mut point = UsagePoint::default();
        while let Some(tag) = self.reader.next_child()? {
            match tag.local_name() {
                // Its only child is `kind`.
                "ServiceCategory" => point.service = self.code(Service::from_code)?,
                _ => self.reader.skip()?,
            }
        }
        Ok(point)
    }

    fn reading_type(&mut self) -> Result<ReadingType, Error> {
        let mut it = ReadingType { multiplier: Some(0), ..ReadingType::default() };
        while let Some(tag) = self.reader.next_child()? {
            match tag.local_name() {
                "uom" => it.unit = self.code(Unit::from_code)?,
                "flowDirection" => it.flow = self.code(Flow::from_code)?,
                "accumulationBehaviour" => it.accumulation = self.code(Accumulation::from_code)?,
                "dataQualifier" => it.qualifier = self.code(Qualifier::from_code)?,
                "currency" => it.currency = self.word()?,
                "intervalLength" => {
                    it.interval_length = self.field("intervalLength", Decimal::parse)?
                }
                "powerOfTenMultiplier" => {
                    if let Some(word) = self.word()? {
                        let power = word.parse::<i8>().ok().map(i32::from);
                        it.multiplier = self.checked("powerOfTenMultiplier", &word, power);
                    }
                }
                _ => self.reader.skip()?,
            }
        }
        Ok(it)
    }

    fn block(&mut self) -> Result<Block, Error> {
        let (mut block, mut depth) = (Block::default(), 1usize);
        while depth > 0 {
            match self.reader.next_child()?.map(Tag::local_name) {
                Some("interval") if depth == 1 => block.start = self.interval()?.0,
                Some("IntervalReading") => block.readings.push(self.reading()?),
                Some(_) => depth += 1,
                None => depth -= 1,
            }
        }
        Ok(block)
    }

    fn reading(&mut self) -> Result<IntervalReading, Error> {
        let mut reading = IntervalReading::default();
        let cost = |word: &str| Decimal::parse(word)?.times_ten_to(COST_EXPONENT);
        while let Some(tag) = self.reader.next_child()? {
            match tag.local_name() {
                "timePeriod" => (reading.start, reading.duration) = self.interval()?,
                "value" => reading.value = self.field("value", Decimal::parse)?,
                "cost" => reading.cost = self.field("cost", cost)?,
                _ => self.reader.skip()?,
            }
        }
        Ok(reading)
    }

    /// The start and duration in `<interval>` or `<timePeriod>`.
    fn interval(&mut self) -> Result<(Option<Timestamp>, Option<Decimal>), Error> {
        let (mut start, mut duration) = (None, None);
        while let Some(tag) = self.reader.next_child()? {
            match tag.local_name() {
                "start" => start = self.field("start", Timestamp::parse)?,
                "duration" => duration = self.field("duration", Decimal::parse)?,
                _ => self.reader.skip()?,
            }
        }
        Ok((start, duration))
    }

    /// The text without the white space around it, unless that is all.
    fn word(&mut self) -> Result<Option<String>, Error> {
        let text = self.reader.read_text()?;
        Ok(Some(text.trim()).filter(|word| !word.is_empty()).map(str::to_owned))
    }

    fn code<T>(&mut self, from_code: fn(&str) -> T) -> Result<Option<T>, Error> {
        Ok(self.word()?.as_deref().map(from_code))
    }

    fn field<T>(
        &mut self,
        name: &'static str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        Ok(self.word()?.and_then(|word| self.checked(name, &word, parse(&word))))
    }

    /// Notes a `word` that gave no `value`.
    fn checked<T>(&mut self, name: &'static str, word: &str, value: Option<T>) -> Option<T> {
        if value.is_none() {
            let line = || self.reader.position().map_or(0, Position::line);
            let first = || (format!("\"{word:.40}\" on line {}", line()), 0);
            self.unreadable.entry(name).or_insert_with(first).1 += 1;
        }
        value
    }
}
