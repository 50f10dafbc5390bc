//! §13.2.4.3, the list of active formatting elements. Every operation on it takes constant time,
//! amortised.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::{Index, IndexMut};

use super::open::{BOTTOM, Slot};
use crate::store::Store;
use crate::store::names::NameId;
use crate::store::token::{AttributeRange, RawAttribute, RawToken};

pub(super) type EntryId = u32;

/// A sentinel before the first entry. As a link or a result, it means "none".
const HEAD: EntryId = 0;

/// The Noah's Ark clause: how many equal elements the list keeps since the last marker.
const MOST_EQUAL: usize = 3;

#[derive(Default)]
pub(super) struct Entry {
    /// The element's slot on the stack, or [`BOTTOM`] once it is closed.
    pub slot: Slot,
    name: NameId,
    identity: NameId,
    attributes: AttributeRange,
    /// How many markers precede the entry. The list stores markers only as this count.
    level: u32,
    previous: EntryId,
    next: EntryId,
    same_previous: EntryId,
    same_next: EntryId,
    rare: Option<Box<Rare>>,
    /// Whether the entry's attributes must be copied before a stream empties the store.
    needs_copy: bool,
}

/// The parts of an entry that few entries need.
#[derive(Default)]
struct Rare {
    /// The entry's attributes, copied out of a stream's store before that was emptied.
    copy: Option<Vec<(String, String)>>,
    /// The entry's key in [`FormattingList::equals`], made only when many entries share its name.
    signature: Option<String>,
}

pub(super) struct FormattingList {
    entries: Vec<Entry>,
    /// The first of the unused entries, which `next` links.
    free: EntryId,
    last: EntryId,
    level: u32,
    /// The last entry of each name, indexed by the name's identity.
    last_named: Vec<EntryId>,
    /// For the Noah's Ark clause, the entries with equal name, level and attributes, oldest first.
    equals: HashMap<String, Vec<EntryId>>,
    /// The entries marked `needs_copy` since a stream last emptied the store.
    recent: Vec<EntryId>,
}

impl FormattingList {
    pub fn new() -> FormattingList {
        let mut entries = Vec::with_capacity(4);
        entries.push(Entry { slot: Slot::MAX, level: u32::MAX, ..Entry::default() });
        FormattingList {
            entries,
            free: HEAD,
            last: HEAD,
            level: 0,
            last_named: Vec::new(),
            equals: HashMap::new(),
            recent: Vec::new(),
        }
    }

    #[inline]
    fn since_marker(&self, id: EntryId) -> Option<EntryId> {
        (self[id].level == self.level).then_some(id)
    }

    /// The last entry, unless a marker follows it.
    #[inline]
    pub fn last(&self) -> Option<EntryId> {
        self.since_marker(self.last)
    }

    /// The last entry of this name, unless a marker follows it.
    #[inline]
    pub fn last_named(&self, identity: NameId) -> Option<EntryId> {
        self.since_marker(*self.last_named.get(identity as usize)?)
    }

    #[inline]
    fn is_closed(&self, id: EntryId) -> bool {
        self[id].slot == BOTTOM && self[id].level == self.level
    }

    #[inline]
    pub fn has_closed(&self) -> bool {
        self.is_closed(self.last)
    }

    /// The first of the closed entries at the end of the list.
    pub fn first_closed(&self) -> Option<EntryId> {
        let backwards = std::iter::successors(Some(self.last), |&id| Some(self[id].previous));
        backwards.take_while(|&id| self.is_closed(id)).last()
    }

    pub fn after(&self, id: EntryId) -> Option<EntryId> {
        (id != self.last).then(|| self[id].next)
    }

    #[inline]
    pub fn push_marker(&mut self) {
        self.level = (self.level + 1).min(u32::MAX - 1);
    }

    /// Removes the last marker. The caller must already have removed the entries after it.
    #[inline]
    pub fn pop_marker(&mut self) {
        self.level = self.level.saturating_sub(1);
    }

    #[inline]
    pub fn push(&mut self, tag: &RawToken, identity: NameId, slot: Slot) -> EntryId {
        if identity as usize >= self.last_named.len() {
            self.last_named.resize(identity as usize + 32, HEAD);
        }
        if self.free == HEAD {
            self.free = self.entries.len() as EntryId;
            self.entries.push(Entry::default());
        }
        let (id, level) = (self.free, self.level);
        self.free = self[id].next;
        let previous = std::mem::replace(&mut self.last, id);
        let same_previous = std::mem::replace(&mut self.last_named[identity as usize], id);
        self[previous].next = id;
        self[same_previous].same_next = id;
        let entry = &mut self[id];
        (entry.slot, entry.name, entry.identity, entry.attributes) =
            (slot, tag.name, identity, tag.data.attributes());
        (entry.level, entry.previous, entry.same_previous) = (level, previous, same_previous);
        id
    }

    #[inline]
    pub fn remove(&mut self, id: EntryId) {
        self.unlink(id);
        let Entry { identity, same_previous, same_next, .. } = self[id];
        if self.last_named[identity as usize] == id {
            self.last_named[identity as usize] = same_previous;
        } else {
            self[same_next].same_previous = same_previous;
            self[same_previous].same_next = same_next;
        }
        if self[id].rare.is_some() {
            self.forget_rare(id);
        }
        (self[id].next, self[id].slot, self[id].needs_copy) = (self.free, BOTTOM, false);
        self.free = id;
    }

    #[inline]
    fn unlink(&mut self, id: EntryId) {
        let Entry { previous, next, .. } = self[id];
        if self.last == id {
            self.last = previous;
        } else {
            self[next].previous = previous;
            self[previous].next = next;
        }
    }

    #[cold]
    fn forget_rare(&mut self, id: EntryId) {
        let Some(signature) = self[id].rare.take().and_then(|rare| rare.signature) else { return };
        if let Some(equals) = self.equals.get_mut(&signature) {
            equals.retain(|&other| other != id);
            if equals.is_empty() {
                self.equals.remove(&signature);
            }
        }
    }

    /// Moves an entry to just after `bookmark`. The move must not pass an entry of the same name.
    pub fn move_after(&mut self, id: EntryId, bookmark: EntryId) {
        self.unlink(id);
        let next = std::mem::replace(&mut self[bookmark].next, id);
        (self[id].previous, self[id].next) = (bookmark, next);
        if self.last == bookmark {
            self.last = id;
        } else {
            self[next].previous = id;
        }
    }

    /// Marks an entry for [`Self::copy_attributes`]. Most are removed first, and cost no copy.
    pub fn copy_later(&mut self, id: EntryId) {
        self[id].needs_copy = true;
        self.recent.push(id);
    }

    /// Copies the attributes of the marked entries, because a stream is about to empty the store.
    pub fn copy_attributes(&mut self, store: &Store) {
        while let Some(id) = self.recent.pop() {
            if std::mem::take(&mut self[id].needs_copy) {
                let all = self.attributes(id, store).into_iter();
                let copy = all.map(|(name, value)| (name.into(), value.into())).collect();
                self[id].rare.get_or_insert_default().copy = Some(copy);
            }
        }
    }

    fn copy(&self, id: EntryId) -> Option<&[(String, String)]> {
        self[id].rare.as_ref()?.copy.as_deref()
    }

    fn attributes<'a>(&'a self, id: EntryId, store: &'a Store) -> Vec<(&'a str, &'a str)> {
        match self.copy(id) {
            Some(copy) => copy.iter().map(|(name, value)| (&**name, &**value)).collect(),
            None => {
                let texts = |each: &RawAttribute| (store.text(each.name), store.text(each.value));
                store.attributes(self[id].attributes).iter().map(texts).collect()
            }
        }
    }

    /// Makes a start tag with the entry's name and attributes, to open a copy of its element.
    pub fn tag(&self, id: EntryId, store: &mut Store) -> RawToken {
        let data = self.copy(id).map_or(self[id].attributes, |copy| {
            let write = |(name, value): &(String, String)| {
                RawAttribute::new(store.write(name), store.write(value))
            };
            let attributes: Vec<RawAttribute> = copy.iter().map(write).collect();
            store.push_attributes(attributes)
        });
        RawToken { data: data.into(), ..RawToken::implied(self[id].name) }
    }

    fn earlier_namesakes(&self, id: EntryId) -> impl Iterator<Item = EntryId> {
        std::iter::successors(Some(id), |&id| self.since_marker(self[id].same_previous)).skip(1)
    }

    /// The entry that the Noah's Ark clause removes now that `newest` has been pushed, if any.
    #[inline]
    pub fn surplus(&mut self, newest: EntryId, store: &Store) -> Option<EntryId> {
        self.earlier_namesakes(newest).nth(MOST_EQUAL - 1)?;
        self.oldest_surplus(newest, store)
    }

    #[cold]
    fn oldest_surplus(&mut self, newest: EntryId, store: &Store) -> Option<EntryId> {
        let is_unsigned =
            |&id: &EntryId| self[id].rare.as_ref().is_none_or(|rare| rare.signature.is_none());
        let unsigned: Vec<EntryId> =
            self.earlier_namesakes(newest).take_while(is_unsigned).collect();
        for id in unsigned.into_iter().rev() {
            self.sign(id, store);
        }
        let equals = self.sign(newest, store);
        (equals.len() > MOST_EQUAL).then(|| equals[0])
    }

    fn sign(&mut self, id: EntryId, store: &Store) -> &[EntryId] {
        let mut attributes = self.attributes(id, store);
        attributes.sort_unstable();
        let mut signature = format!("{} {}", self[id].level, self[id].identity);
        for (name, value) in attributes {
            // NUL is a safe separator, because no name or value holds one.
            let _ = write!(signature, "\0{name}\0{value}");
        }
        self[id].rare.get_or_insert_default().signature = Some(signature.clone());
        let equals = self.equals.entry(signature).or_default();
        equals.push(id);
        equals
    }
}

impl Index<EntryId> for FormattingList {
    type Output = Entry;

    #[inline]
    fn index(&self, id: EntryId) -> &Entry {
        &self.entries[id as usize]
    }
}

impl IndexMut<EntryId> for FormattingList {
    #[inline]
    fn index_mut(&mut self, id: EntryId) -> &mut Entry {
        &mut self.entries[id as usize]
    }
}
