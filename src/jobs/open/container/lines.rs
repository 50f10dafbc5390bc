//! The pages of a JSON Lines file, which is read one line at a time.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::part::{Body, Part, PartError, Parts, Wanted};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::input::compression::Decompressed;
use crate::jobs::open::bytes::ByteSource;
use crate::jobs::open::origin::Origin;

/// After this many wrong lines and no right one, the file is taken to hold something else.
const PATIENCE: u64 = 20;

/// How many of a line's keys an error lists.
const KEYS_SHOWN: usize = 12;

/// Whether the bytes start with a JSON object whose line has this key.
pub(super) fn is_at_start(start: &[u8], key: &str) -> bool {
    let line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_object =
        line.strip_prefix(b"{").is_some_and(|it| it.trim_ascii_start().starts_with(b"\""));
    is_object && memchr::memmem::find(line, format!("\"{key}\"").as_bytes()).is_some()
}

pub(super) fn parts(mut content: Decompressed<ByteSource>, wanted: Wanted) -> Result<Parts> {
    if encoding_rs::Encoding::for_bom(content.peek())
        .is_some_and(|(it, _)| it != encoding_rs::UTF_8)
    {
        return Err(PartError::Utf16.into());
    }
    let input = Some(BufReader::with_capacity(64 << 10, content));
    Ok(Box::new(Lines { input, wanted, number: 0, failures_at_start: Some(0) }))
}

struct Lines {
    /// `None` once nothing more can be read.
    input: Option<BufReader<Decompressed<ByteSource>>>,
    wanted: Wanted,
    number: u64,
    /// `None` once a line has given a page.
    failures_at_start: Option<u64>,
}

impl Iterator for Lines {
    type Item = Result<Part>;

    fn next(&mut self) -> Option<Result<Part>> {
        if self.failures_at_start == Some(PATIENCE) {
            return self.input.take().map(|_| Err(PartError::NoPages(PATIENCE).into()));
        }
        loop {
            let line = self.read_line()?;
            let name = format!("line {}", self.number);
            let part = line.and_then(|line| part(&line, &name, &self.wanted));
            if let Some(part) = part.map_err(|error| error.within(&name)).transpose() {
                let failures = self.failures_at_start.filter(|_| part.is_err());
                self.failures_at_start = failures.map(|count| count + 1);
                return Some(part);
            }
        }
    }
}

impl Lines {
    /// A line is held to the limit on a page, and the rest of a longer one is passed over.
    fn read_line(&mut self) -> Option<Result<Vec<u8>>> {
        let (input, most, mut line) = (self.input.as_mut()?, self.wanted.page_size, Vec::new());
        let read = input.take(most.saturating_add(1)).read_until(b'\n', &mut line);
        let is_too_long = line.len() as u64 > most && !line.ends_with(b"\n");
        self.number += 1;
        match read.and_then(|length| if is_too_long { input.skip_until(b'\n') } else { Ok(length) })
        {
            Ok(_) if is_too_long => Some(Err(Error::limit(Limit::Size, most))),
            Ok(length) => (length > 0).then_some(Ok(line)),
            Err(error) => self.input.take().map(|_| Err(error.into())),
        }
    }
}

/// `None` for a blank line, a page that is `null`, or a status that is not wanted.
fn part(line: &[u8], name: &str, wanted: &Wanted) -> Result<Option<Part>> {
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Ok(None);
    }
    let members: BTreeMap<String, &RawValue> =
        serde_json::from_slice(line).map_err(|error| PartError::BadJson(error.to_string()))?;
    let find = |key: &str| {
        let in_any_case = || members.iter().find(|(own, _)| own.eq_ignore_ascii_case(key));
        members.get(key).or_else(|| Some(in_any_case()?.1)).copied()
    };
    let Some(html) = find(&wanted.html_key) else {
        let others = members.keys().take(KEYS_SHOWN).map(|key| format!("`{key}`")).collect();
        return Err(PartError::NoKey { key: wanted.html_key.clone(), others }.into());
    };
    let html: Option<String> =
        serde_json::from_str(html.get()).map_err(|error| match html.get().starts_with('"') {
            true => PartError::BadJson(error.to_string()),
            false => PartError::NotString(wanted.html_key.clone()),
        })?;
    let origin = Origin {
        part: Some(name.into()),
        url: find(&wanted.url_key).and_then(value),
        status: find("status").and_then(value),
        media_type: "text/html".into(),
        charset: Some("utf-8".into()),
        ..Origin::default()
    };
    let html = html.filter(|_| origin.status.is_none_or(|status| wanted.has_status(status)));
    Ok(html.map(|html| Part { origin, body: Body::Text(html.into_bytes()) }))
}

fn value<T: DeserializeOwned>(json: &RawValue) -> Option<T> {
    serde_json::from_str(json.get()).ok()
}
