//! The types whose grammars are code. Every other type is made from these, in a table file.

use language_tags::LanguageTag;

use super::css::CssValue;
use super::flaw::{Flaw, Verdict, Vocabulary};
use super::{mime, number, srcset, time, url};

pub(super) struct Primitive {
    pub name: &'static str,
    /// What a message says that an attribute of this type takes.
    pub expects: &'static str,
    pub judge: fn(&str, Vocabulary<'_>) -> Verdict,
}

/// The type of an attribute that says all by being there (HTML 2.3.2).
pub(super) const BOOLEAN: &str = "boolean";

macro_rules! primitives {
    ($($name:expr, $expects:literal, $judge:expr;)*) => {
        &[$(Primitive { name: $name, expects: $expects, judge: $judge }),*]
    };
}

pub(super) const PRIMITIVES: &[Primitive] = primitives! {
    "text", "any text", |_, _| Ok(());
    BOOLEAN, "no value", |value, _| boolean(value);
    "url", "a URL", |value, _| trimmed(value, url::any);
    "absolute-url", "an absolute URL", |value, _| trimmed(value, url::absolute);
    "integer", "a whole number", |value, _| number::integer(value);
    "float", "a number", |value, _| number::float(value);
    "date", "a date such as `2025-12-31`", |value, _| time::read(value, |it| it.date());
    "time", "a time such as `18:30`", |value, _| time::read(value, |it| it.time());
    "year", "a year", |value, _| time::read(value, |it| it.year());
    "month", "a month such as `2025-12`", |value, _| time::read(value, |it| it.month());
    "week", "a week such as `2025-W52`", |value, _| time::read(value, |it| it.week());
    "yearless-date", "a day such as `12-31`", |value, _| time::read(value, |it| it.yearless_date());
    "local-date-time", "a date and time such as `2025-12-31T18:30`",
        |value, _| time::read(value, |it| it.local_date_time());
    "global-date-time", "a date, time and zone such as `2025-12-31T18:30Z`",
        |value, _| time::read(value, |it| it.global_date_time());
    "time-zone", "an offset such as `+01:00`", |value, _| time::read(value, |it| it.time_zone());
    "duration", "a duration such as `PT1H30M`", |value, _| time::read(value, |it| it.duration());
    "mime-type", "a MIME type such as `text/html`", |value, _| mime::media_type(value);
    "language", "a language tag such as `en-GB`", |value, _| language(value);
    "srcset", "a list of images", |value, _| srcset::srcset(value, false);
    "srcset-with-widths", "a list of images", |value, _| srcset::srcset(value, true);
    "sizes", "a list of sizes", |value, names| CssValue::new(value, names)?.sizes();
    "media-query", "a media query", |value, names| CssValue::new(value, names)?.media_queries();
    "color", "a CSS colour", |value, names| CssValue::new(value, names)?.color();
    "refresh", "a delay such as `5`, or `5; url=next.html`", |value, _| refresh(value);
};

fn trimmed(value: &str, judge: fn(&str) -> Verdict) -> Verdict {
    let inner = value.trim_ascii();
    judge(inner).map_err(|flaw| flaw.within(value, inner))
}

fn boolean(value: &str) -> Verdict {
    match value {
        "" => Ok(()),
        _ => Err(Flaw::whole(value, "it is on whenever it is written")),
    }
}

/// BCP 47, with the subtags of its registry.
fn language(value: &str) -> Verdict {
    let tag = LanguageTag::parse(value).map_err(|_| Flaw::whole(value, ""))?;
    tag.validate().map_err(|_| Flaw::whole(value, "the registry of languages has no such tag"))
}

/// The content of a `refresh` pragma (HTML 4.2.5.3).
fn refresh(value: &str) -> Verdict {
    let rest = value.trim_start_matches(|each: char| each.is_ascii_digit());
    let address = || {
        let spaced = rest.strip_prefix(';').filter(|it| it.starts_with(char::is_whitespace))?;
        let (key, address) = spaced.trim_ascii_start().split_at_checked("url=".len())?;
        (key.eq_ignore_ascii_case("url=") && !address.starts_with(['\'', '"'])).then_some(address)
    };
    match address() {
        _ if rest.len() == value.len() => Err(Flaw::whole(value, "")),
        _ if rest.is_empty() => Ok(()),
        Some(address) => url::any(address).map_err(|flaw| flaw.within(value, address)),
        None => Err(Flaw::of_part(value, rest, "")),
    }
}
