//! Says why a selector or a field is refused, or matches nothing in the whole run.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use pleach::__private::advise;
use pleach::__private::binding::undeclared_prefix;
use pleach::__private::methods::*;
use pleach::records::{Fields, Match, Query, Record, Shortfall, Unfinished};
use pleach::{Document, Error, ErrorKind, Position, xpath};

use crate::batch::{Input, Output};

/// How many documents, and how many records, are searched again in other letter cases.
const MOST_SEARCHED: usize = 32;

#[derive(Default)]
struct Doubt {
    has_matched: AtomicBool,
    searched: AtomicUsize,
    trees_searched: AtomicUsize,
    hint: OnceLock<String>,
    /// The first value of a field that could not be finished, and how many could not.
    unfinished: (OnceLock<String>, AtomicUsize),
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
    Shortfall(Shortfall),
}

impl Hint {
    pub fn of(query: &Query, document: &Document) -> Option<Hint> {
        let shortfall = || query.shortfall(document.root()).filter(Shortfall::is_telling);
        let misspelt = query.in_other_case(document).map(Hint::OtherCase).or_else(|| {
            let element = query.in_other_namespace(document)?;
            let (name, uri) = (element.local_name()?.into(), element.namespace()?.into());
            Some(Hint::OtherNamespace { name, uri })
        });
        misspelt.or_else(|| shortfall().map(Hint::Shortfall))
    }

    fn in_words(&self, place: &str) -> String {
        match self {
            Hint::OtherCase(text) => format!(", but letter case counts, and {place} has `{text}`"),
            Hint::OtherNamespace { name, uri } => format!(
                ", but {place} has `{name}` in another namespace: write `n:{name}`, with --namespace n={uri}"
            ),
            Hint::Shortfall(shortfall) => format!(": in {place}, {shortfall}"),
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

    pub fn found_record(&self, input: &Input, record: &Record, fields: &Fields, found: &Match<'_>) {
        for (doubt, (name, value)) in self.fields.iter().zip(record.iter()) {
            for unfinished in record.doubts().iter().filter(|each| each.field() == name) {
                let advice = match unfinished.cause() {
                    Unfinished::NoBase => "; give it with --base",
                    _ => "",
                };
                doubt
                    .unfinished
                    .0
                    .get_or_init(|| format!("{}: {unfinished}{advice}", input.place()));
                doubt.unfinished.1.fetch_add(1, Relaxed);
                doubt.settle();
            }
            match value.is_missing() {
                true => doubt.look_for_hint(|| {
                    let respelled = fields.in_other_case(name, found.node()?)?;
                    Some(format!("; letter case counts, and `{respelled}` would"))
                }),
                false => doubt.settle(),
            }
        }
    }

    /// After all the records of a tree: how far each field got that has still found nothing.
    pub fn found_records(&self, fields: &Fields, query: &Query, matches: &[Match<'_>]) {
        for (doubt, name) in self.fields.iter().zip(fields.names()).filter(|_| !matches.is_empty())
        {
            if doubt.is_open() && doubt.trees_searched.fetch_add(1, Relaxed) < MOST_SEARCHED {
                let Some(shortfall) = fields.shortfall(name, query, matches) else { continue };
                doubt.hint.get_or_init(|| format!(": {shortfall}"));
            }
        }
    }

    pub fn warnings(&self, query: &Query, fields: Option<&Fields>) -> impl Iterator<Item = String> {
        let of_selector = self
            .selector
            .hint
            .get()
            .filter(|_| self.selector.is_open())
            .map(|hint| format!("nothing matches `{}`{hint}", query.as_str()));
        let named = fields.into_iter().flat_map(Fields::names).zip(&self.fields);
        let empty = named.filter(|(_, doubt)| doubt.is_open() && !self.selector.is_open());
        let empty = empty.map(|(name, doubt)| {
            let hint = doubt.hint.get().map_or("", String::as_str);
            format!("the field `{name}` matched in no record{hint}")
        });
        let unfinished =
            self.fields.iter().filter_map(|Doubt { unfinished: (first, count), .. }| {
                Some(match (first.get()?, count.load(Relaxed) - 1) {
                    (first, 0) => first.clone(),
                    (first, more) => format!("{first} (and {more} more in this field)"),
                })
            });
        of_selector.into_iter().chain(empty).chain(unfinished)
    }
}

/// Warns of the places in a template's code where the query, or else a rule, seems to match.
pub fn warn_of_matches_in_code(
    query: Option<&Query>,
    places: &[Position],
    input: &Input,
    output: &mut Output<'_>,
) {
    let Some((first, rest)) = places.split_first() else { return };
    let what = query.map_or("a rule".into(), |query| format!("`{}`", query.as_str()));
    let more = if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
    output.warn(format!(
        "{}:{first}: {what} also seems to match inside template code, where no selector reaches{more}",
        input.place()
    ));
}

/// The position of an XPath's fault is in the expression, and not in the document.
pub fn explain(query: &Query, error: Error) -> Error {
    match error.kind() {
        ErrorKind::Selector => quote("selector", query.as_str(), &with_namespace_flag(error)),
        _ => error,
    }
}

/// Adds the flag that binds a prefix, to the error for one that has no namespace.
pub fn with_namespace_flag(error: Error) -> Error {
    let Some(prefix) = undeclared_prefix(&error) else { return error };
    let advice = format!("; bind it, as with --namespace {prefix}=URI");
    advise(error, &advice)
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
    advise(error, &format!(" ({advice})"))
}
