//! Notices a selector or a field that matches nothing in the whole run, and looks for the reason.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use pleach::records::{Fields, Match, Query, Record};

use crate::batch::Input;

/// How many documents, and how many records, are searched again in other letter cases.
const MOST_SEARCHED: usize = 32;

#[derive(Default)]
struct Doubt {
    has_matched: AtomicBool,
    searched: AtomicUsize,
    hint: OnceLock<String>,
}

impl Doubt {
    fn is_open(&self) -> bool {
        !self.has_matched.load(Relaxed)
    }

    /// Most calls only read, so threads do not fight over the flag.
    fn settle(&self) {
        if self.is_open() {
            self.has_matched.store(true, Relaxed);
        }
    }

    fn look_for_hint(&self, search: impl FnOnce() -> Option<String>) {
        if self.is_open()
            && self.hint.get().is_none()
            && self.searched.fetch_add(1, Relaxed) < MOST_SEARCHED
            && let Some(hint) = search()
        {
            self.hint.get_or_init(|| hint);
        }
    }
}

pub struct Doubts {
    selector: Doubt,
    fields: Vec<Doubt>,
}

impl Doubts {
    pub fn new(fields: usize) -> Doubts {
        Doubts {
            selector: Doubt::default(),
            fields: (0..fields).map(|_| Doubt::default()).collect(),
        }
    }

    pub fn found_something(&self) {
        self.selector.settle();
    }

    pub fn found_nothing(&self, input: &Input, other_case: impl FnOnce() -> Option<String>) {
        self.selector.look_for_hint(|| Some(format!("{} has `{}`", input.place(), other_case()?)));
    }

    pub fn found_record(&self, record: &Record, fields: &Fields, found: &Match<'_>) {
        for (doubt, (name, value)) in self.fields.iter().zip(record.iter()) {
            match value.is_missing() {
                true => doubt.look_for_hint(|| fields.in_other_case(name, found.node()?)),
                false => doubt.settle(),
            }
        }
    }

    pub fn warnings(&self, query: &Query, fields: Option<&Fields>) -> impl Iterator<Item = String> {
        let of_selector =
            self.selector.hint.get().filter(|_| self.selector.is_open()).map(|hint| {
                format!("nothing matches `{}`, but letter case counts, and {hint}", query.as_str())
            });
        let named = fields.into_iter().flat_map(Fields::names).zip(&self.fields);
        let empty = named.filter(|(_, doubt)| doubt.is_open() && !self.selector.is_open());
        of_selector.into_iter().chain(empty.map(|(name, doubt)| {
            let hint =
                doubt.hint.get().map(|hint| format!("; letter case counts, and `{hint}` would"));
            format!("the field `{name}` matched in no record{}", hint.unwrap_or_default())
        }))
    }
}
