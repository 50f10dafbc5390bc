//! Says why a selector or a field is refused, or matches nothing in the whole run.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use pleach::records::{Fields, Match, Query, Record};
use pleach::{Document, Error, ErrorKind, xpath};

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

/// What a selector that finds nothing may have meant.
pub enum Hint {
    OtherCase(String),
    OtherNamespace { name: String, uri: String },
}

impl Hint {
    pub fn of(query: &Query, document: &Document) -> Option<Hint> {
        query.in_other_case(document).map(Hint::OtherCase).or_else(|| {
            let element = query.in_other_namespace(document)?;
            let (name, uri) = (element.local_name()?.into(), element.namespace()?.into());
            Some(Hint::OtherNamespace { name, uri })
        })
    }

    fn in_words(&self, place: &str) -> String {
        match self {
            Hint::OtherCase(text) => format!("letter case counts, and {place} has `{text}`"),
            Hint::OtherNamespace { name, uri } => format!(
                "{place} has `{name}` in another namespace: write `n:{name}`, with --namespace n={uri}"
            ),
        }
    }
}

pub struct Unmatched {
    selector: Doubt,
    fields: Vec<Doubt>,
}

impl Unmatched {
    pub fn new(fields: usize) -> Unmatched {
        Unmatched {
            selector: Doubt::default(),
            fields: (0..fields).map(|_| Doubt::default()).collect(),
        }
    }

    pub fn found_something(&self) {
        self.selector.settle();
    }

    pub fn found_nothing(&self, input: &Input, hint: impl FnOnce() -> Option<Hint>) {
        self.selector.look_for_hint(|| Some(hint()?.in_words(&input.place())));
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
        let of_selector = self
            .selector
            .hint
            .get()
            .filter(|_| self.selector.is_open())
            .map(|hint| format!("nothing matches `{}`, but {hint}", query.as_str()));
        let named = fields.into_iter().flat_map(Fields::names).zip(&self.fields);
        let empty = named.filter(|(_, doubt)| doubt.is_open() && !self.selector.is_open());
        of_selector.into_iter().chain(empty.map(|(name, doubt)| {
            let hint =
                doubt.hint.get().map(|hint| format!("; letter case counts, and `{hint}` would"));
            format!("the field `{name}` matched in no record{}", hint.unwrap_or_default())
        }))
    }
}

/// The error quotes the selector, since there may be several.
pub fn quote(role: &str, text: &str, error: &Error) -> Error {
    let place = match error.position() {
        Some(at) if at.line() > 1 => format!(", line {}, column {}", at.line(), at.column()),
        Some(at) => format!(", column {}", at.column()),
        None if error.kind() == ErrorKind::Usage => return error.clone(),
        None => String::new(),
    };
    Error::new(error.kind(), format!("{role} `{text}`{place}: {}", error.message()))
}

/// Adds the flag that a user may have meant by a CSS selector that `select` refuses.
pub fn with_likely_flag(error: Error, text: &str) -> Error {
    let advice = if text.contains('/') && xpath::XPath::new(text).is_ok() {
        "XPath needs -x"
    } else if text.ends_with("::text") {
        "--text prints the text"
    } else if text.contains("::attr(")
        || text.rsplit(']').next().is_some_and(|end| end.contains('@'))
    {
        "--attribute NAME prints an attribute"
    } else {
        return error;
    };
    Error::new(error.kind(), format!("{} ({advice})", error.message()))
}
