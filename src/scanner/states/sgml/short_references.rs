//! Short references: delimiters such as a blank line, which a map turns into entities.
//!
//! The longest delimiter of the whole syntax wins, even one that the current map leaves out. In a
//! delimiter, each `B` stands for one blank or more.

use std::collections::HashMap;

use super::records::Records;
use crate::dtd::concrete::{RECORD_END, RECORD_START};
use crate::dtd::entity::Declarations;

const END: u8 = RECORD_END as u8;
const START: u8 = RECORD_START as u8;

/// A map's place among a DTD's.
pub(crate) type MapId = u32;

pub(crate) struct Map {
    /// By delimiter: the name of its entity.
    pub entities: Vec<Option<String>>,
    /// The bytes at which a run of data must stop for a look.
    pub(super) stops: [bool; 256],
}

#[derive(Default)]
pub(crate) struct Maps {
    /// Of two that match as far, the earlier wins.
    delimiters: Vec<String>,
    /// By first byte: the places of the delimiters. Empty if there are no maps.
    starting_with: Vec<Vec<usize>>,
    maps: Vec<Map>,
}

/// A delimiter in the input.
pub(super) struct Found {
    pub delimiter: usize,
    pub end: usize,
    /// Whether a record start comes after it.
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
        let maps = declared.maps.values().map(|entries| {
            let mut map = Map { entities: vec![None; delimiters.len()], stops: [false; 256] };
            for (delimiter, entity) in entries {
                let Some(&place) = places.get(delimiter) else { continue };
                map.entities[place].get_or_insert_with(|| entity.clone());
                // Blanks may start a longer delimiter that takes this one's place.
                let rivals = if delimiter.starts_with(RECORD_END) { "B" } else { delimiter };
                first_bytes(rivals).iter().for_each(|&byte| map.stops[usize::from(byte)] = true);
            }
            (0..b' ').filter(|&it| it != b'\t').chain(*b"<&]/").for_each(|byte| {
                map.stops[usize::from(byte)] = true;
            });
            map
        });
        Maps { maps: maps.collect(), delimiters, starting_with }
    }

    #[inline(always)]
    pub fn get(&self, id: MapId) -> &Map {
        &self.maps[id as usize]
    }

    pub fn delimiter_count(&self) -> usize {
        self.delimiters.len()
    }

    /// The longest delimiter at `at`.
    #[inline]
    pub(super) fn find(&self, bytes: &[u8], at: usize, records: Records) -> Option<Found> {
        let first = match *bytes.get(at).unwrap_or(&0) {
            byte if records.is_at_start || records.line_ends.is_record_start(byte) => START,
            b'\r' | b'\n' => END,
            byte => byte,
        };
        let mut longest: Option<Found> = None;
        for &delimiter in &self.starting_with[usize::from(first)] {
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

fn first_bytes(delimiter: &str) -> &[u8] {
    if delimiter.starts_with('B') { b" \t" } else { delimiter.as_bytes().get(..1).unwrap_or(&[]) }
}

/// Where the delimiter ends, if it stands at `at`, and whether a record start comes next.
#[inline]
fn follow(delimiter: &str, bytes: &[u8], mut at: usize, records: Records) -> Option<(usize, bool)> {
    let Records { line_ends, mut is_at_start, .. } = records;
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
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
                let blanks = bytes[at..].iter().take(most).take_while(|it| is_blank(it)).count();
                (blanks > 0).then_some((blanks, false))?
            }
            _ => (bytes.get(at) == Some(&unit)).then_some((1, false))?,
        };
        (at, is_at_start) = (at + length, starts_record);
    }
    Some((at, is_at_start))
}
