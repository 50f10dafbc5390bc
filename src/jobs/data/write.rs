//! Items as JSON, with their references written out.

use indexmap::IndexMap;

use super::graph::Stored;
use super::item::Item;
use super::limits::{Excess, MOST_BYTES, MOST_DEPTH};
use crate::base::error::Result;

/// How many references in a row are followed. Items that all refer to each other grow
/// exponentially when they are written out, so each next number is tried if the last gave too much.
const HOPS: [usize; 4] = [16, 4, 2, 1];
/// References may make the JSON this long, and longer by so much for each item on the page.
const ROOM: usize = 4 << 20;
const ROOM_FOR_ITEM: usize = 4 << 10;

/// The JSON of each item.
pub(super) fn items(items: &[Item<'_>]) -> Result<Vec<String>> {
    let count = items.first().map_or(0, |item| item.things.len());
    let attempt = |hops: usize, mut room: usize| {
        let each = items.iter().map(|&item| {
            let mut json = ItemWriter { out: String::new(), path: Vec::new(), room };
            json.item(item, hops, 0)?;
            room = room.checked_sub(json.out.len()).ok_or(Excess::Bytes)?;
            Ok(json.out)
        });
        each.collect::<Result<Vec<String>>>()
    };
    let room = MOST_BYTES.min(ROOM + ROOM_FOR_ITEM * count);
    let mut attempts = HOPS.into_iter().filter_map(|hops| attempt(hops, room).ok());
    attempts.next().map_or_else(|| attempt(1, MOST_BYTES).or_else(|_| attempt(0, MOST_BYTES)), Ok)
}

/// An object of the pairs, in which a name with several different values has a list.
pub(super) fn pairs(pairs: &[(String, String)]) -> String {
    let mut grouped: IndexMap<&str, Vec<&str>> = IndexMap::new();
    pairs.iter().for_each(|(name, value)| grouped.entry(name).or_default().push(value));
    let members = grouped.into_iter().map(|(name, values)| {
        let is_one = values.iter().all(|value| *value == values[0]);
        (name.to_owned(), if is_one { values[0].into() } else { values.into() })
    });
    serde_json::Value::Object(members.collect()).to_string()
}

struct ItemWriter {
    out: String,
    /// The things that are being written, which a circle would come back to.
    path: Vec<usize>,
    room: usize,
}

impl ItemWriter {
    /// `MOST_DEPTH` bounds the recursion.
    fn value(&mut self, of: Item<'_>, value: &Stored, hops: usize, depth: usize) -> Result<()> {
        if self.out.len() > self.room {
            return Err(Excess::Bytes.into());
        } else if depth >= MOST_DEPTH {
            return Err(Excess::Depth.into());
        }
        match value {
            Stored::Text(text) => self.text(text),
            Stored::Literal(json) => self.out += json,
            Stored::Thing(index) => self.item(Item { index: *index, ..of }, hops, depth + 1)?,
            Stored::List(values) => {
                self.out.push('[');
                for value in values {
                    self.separate();
                    self.value(of, value, hops, depth + 1)?;
                }
                self.out.push(']');
            }
        }
        Ok(())
    }

    fn item(&mut self, item: Item<'_>, hops: usize, depth: usize) -> Result<()> {
        let (thing, outside) = (item.thing(), self.path.len());
        let is_circle = self.path.contains(&item.index);
        let followed = thing.definition.filter(|it| hops > 0 && !self.path.contains(it));
        self.path.extend([item.index].into_iter().chain(followed));
        self.out.push('{');
        let types: Vec<&str> = match followed {
            Some(_) => item.types().collect(),
            None => thing.types.iter().map(String::as_str).collect(),
        };
        if let [first, rest @ ..] = &types[..] {
            self.key("@type");
            let json = if rest.is_empty() { (*first).into() } else { types.clone().into() };
            self.out += &serde_json::Value::to_string(&json);
        }
        if let Some(id) = &thing.id {
            self.key("@id");
            self.text(id);
        }
        let more = followed.into_iter().flat_map(|index| &item.things[index].properties);
        let more = more.filter(|(name, _)| !thing.properties.contains_key(*name));
        for (name, value) in thing.properties.iter().chain(more).take_while(|_| !is_circle) {
            self.key(name);
            self.value(item, value, hops - usize::from(followed.is_some()), depth)?;
        }
        self.out.push('}');
        self.path.truncate(outside);
        Ok(())
    }

    fn key(&mut self, name: &str) {
        self.separate();
        self.text(name);
        self.out.push(':');
    }

    fn separate(&mut self) {
        if !self.out.ends_with(['{', '[']) {
            self.out.push(',');
        }
    }

    fn text(&mut self, text: &str) {
        self.out += &serde_json::to_string(text).unwrap_or_default();
    }
}
