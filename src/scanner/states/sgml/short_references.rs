//! Short references: delimiters such as a blank line, which a map turns into entities.
//!
//! The longest delimiter of the whole syntax wins, even one that the current map leaves out. In a
//! delimiter, each `B` stands for one blank or more.

use std::collections::HashMap;

use super::records::{LineEnds, Records};
use crate::dtd::concrete::{RECORD_END, RECORD_START};
use crate::dtd::entity::{Declarations, ShortReferences};

const END: u8 = RECORD_END as u8;
const START: u8 = RECORD_START as u8;

/// The index of a short reference map among the DTD's maps.
pub(crate) type MapId = u32;

pub(crate) struct Map {
    /// The name of the entity that each delimiter is mapped to, indexed by delimiter.
    pub entities: Vec<Option<String>>,
    /// The bytes that may start a delimiter of any sort, and so interrupt a run of data.
    stops: [bool; 256],
    /// The first bytes of the mapped delimiters, and of the longer ones that could win over them.
    starts: [bool; 256],
    /// Whether no mapped delimiter matches a line end between two words, so data can run over it.
    spans_lines: bool,
}

impl Map {
    fn new(entries: &ShortReferences, places: &HashMap<&String, usize>, count: usize) -> Map {
        let (mut entities, mut starts, mut spans_lines) = (vec![None; count], [false; 256], true);
        for (delimiter, entity) in entries {
            let Some(&place) = places.get(delimiter) else { continue };
            entities[place].get_or_insert_with(|| entity.clone());
            let rivals: &[u8] = match delimiter.as_bytes()[0] {
                END | b'B' | b' ' | b'\t' => &[START, b' ', b'\t'],
                _ => &[],
            };
            first_bytes(delimiter)
                .iter()
                .chain(rivals)
                .for_each(|&it| starts[usize::from(it)] = true);
            spans_lines &= match delimiter.as_bytes() {
                [START, b'B' | END, ..] => true,
                bytes => {
                    bytes.starts_with(b"B") || !bytes.iter().any(|it| [START, END].contains(it))
                }
            };
        }
        let mut stops = starts;
        for byte in (0..b' ').filter(|&byte| byte != b'\t').chain(*b"<&]/") {
            stops[usize::from(byte)] = true;
        }
        Map { entities, stops, starts, spans_lines }
    }

    #[inline]
    pub(super) fn may_start(&self, bytes: &[u8], at: usize, records: Records) -> bool {
        self.starts[usize::from(unit_at(bytes, at, records))]
    }

    /// The offset of the first byte from `at` on that may start a delimiter.
    #[inline(always)]
    pub(super) fn run_end(&self, bytes: &[u8], mut at: usize, records: Records) -> usize {
        let stops = |byte: &u8| self.stops[usize::from(*byte)];
        let spans_lines = self.spans_lines && records.line_ends != LineEnds::CrLf;
        loop {
            // Testing eight bytes at a time takes only one branch.
            while let Some(chunk) = bytes[at..].first_chunk::<8>() {
                let found = chunk.iter().rev().fold(0_u8, |all, it| all << 1 | u8::from(stops(it)));
                at += found.trailing_zeros() as usize;
                if found != 0 {
                    break;
                }
            }
            at += bytes[at..].iter().take_while(|byte| !stops(byte)).count();
            match &bytes[at..] {
                [b'\n', next @ b'!'..=u8::MAX, ..] if spans_lines && !stops(next) => at += 2,
                _ => return at,
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Maps {
    /// The short reference delimiters. Of two that match the same length, the earlier wins.
    delimiters: Vec<String>,
    /// For each byte, the indexes of the delimiters that start with it. It is empty without maps.
    starting_with: Vec<Vec<usize>>,
    maps: Vec<Map>,
}

/// A delimiter in the input.
pub(super) struct Found {
    pub delimiter: usize,
    pub end: usize,
    /// Whether a record start follows the delimiter.
    pub is_at_start: bool,
}

impl Maps {
    pub(super) fn new(declared: Option<&Declarations>) -> Maps {
        let Some(declared) = declared.filter(|it| !it.maps.is_empty()) else {
            return Maps::default();
        };
        let mut delimiters = declared.concrete.short_references.clone();
        delimiters.sort_by_key(|it| (it.contains('B'), std::cmp::Reverse(it.len())));
        let mut starting_with = vec![Vec::new(); 256];
        for (place, delimiter) in delimiters.iter().enumerate() {
            first_bytes(delimiter)
                .iter()
                .for_each(|&it| starting_with[usize::from(it)].push(place));
        }
        let places: HashMap<&String, usize> = delimiters.iter().zip(0..).collect();
        let maps =
            declared.maps.values().map(|entries| Map::new(entries, &places, delimiters.len()));
        Maps { maps: maps.collect(), delimiters, starting_with }
    }

    #[inline]
    pub fn get(&self, id: MapId) -> &Map {
        &self.maps[id as usize]
    }

    pub fn delimiter_count(&self) -> usize {
        self.delimiters.len()
    }

    /// The longest delimiter at `at`.
    #[inline]
    pub(super) fn find(&self, bytes: &[u8], at: usize, records: Records) -> Option<Found> {
        let mut longest: Option<Found> = None;
        for &delimiter in &self.starting_with[usize::from(unit_at(bytes, at, records))] {
            if let Some((end, is_at_start)) =
                follow(&self.delimiters[delimiter], bytes, at, records)
                && longest.as_ref().is_none_or(|other| end > other.end)
            {
                longest = Some(Found { delimiter, end, is_at_start });
            }
        }
        longest
    }
}

/// The next byte as delimiters spell it, with record boundaries as [`START`] and [`END`].
#[inline(always)]
fn unit_at(bytes: &[u8], at: usize, records: Records) -> u8 {
    match *bytes.get(at).unwrap_or(&0) {
        byte if records.is_at_start || records.line_ends.is_record_start(byte) => START,
        b'\r' | b'\n' => END,
        byte => byte,
    }
}

/// Whether a byte is one of the blanks that a `B` stands for.
#[inline]
pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn first_bytes(delimiter: &str) -> &[u8] {
    if delimiter.starts_with('B') { b" \t" } else { delimiter.as_bytes().get(..1).unwrap_or(&[]) }
}

/// Where the delimiter ends, if it stands at `at`, and whether a record start comes next.
#[inline]
fn follow(delimiter: &str, bytes: &[u8], mut at: usize, records: Records) -> Option<(usize, bool)> {
    let Records { line_ends, mut is_at_start, .. } = records;

    let mut units = delimiter.bytes().peekable();
    while let Some(unit) = units.next() {
        let (length, starts_record) = match unit {
            START if is_at_start => (0, false),
            _ if is_at_start => return None,
            START => {
                bytes.get(at).filter(|&&it| line_ends.is_record_start(it)).map(|_| (1, false))?
            }
            END => line_ends.record_end(&bytes[at..])?,
            b'B' => {
                let most = if units.peek() == Some(&b'B') { 1 } else { usize::MAX };
                let blanks = bytes[at..].iter().take(most).take_while(|&&it| is_blank(it)).count();
                (blanks > 0).then_some((blanks, false))?
            }
            _ => (bytes.get(at) == Some(&unit)).then_some((1, false))?,
        };
        (at, is_at_start) = (at + length, starts_record);
    }
    Some((at, is_at_start))
}
