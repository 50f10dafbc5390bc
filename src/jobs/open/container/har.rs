//! The responses in a browser's log, which has the format HAR 1.2.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::part::{Body, Part, PartError, Parts, Wanted};
use crate::base::error::{Error, Result};
use crate::input::compression::Decompressed;
use crate::jobs::open::bytes::{ByteSource, read_at_most};
use crate::jobs::open::media_type;
use crate::jobs::open::origin::Origin;

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    log: Log<'a>,
}

#[derive(Deserialize)]
struct Log<'a> {
    /// Each entry is parsed by itself, so that a wrong one costs no other.
    #[serde(borrow)]
    entries: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Exchange<'a> {
    started_date_time: Option<String>,
    request: Sent,
    #[serde(borrow)]
    response: Received<'a>,
}

#[derive(Deserialize)]
struct Sent {
    url: String,
}

#[derive(Deserialize)]
struct Received<'a> {
    /// A request that failed has 0 or -1.
    status: i64,
    #[serde(borrow, default)]
    content: Payload<'a>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload<'a> {
    size: Option<i64>,
    mime_type: Option<String>,
    /// It is unescaped only if the response is wanted.
    #[serde(borrow)]
    text: Option<&'a RawValue>,
    encoding: Option<String>,
}

/// Whether the bytes start with `{"log":{`, blanks aside.
pub(super) fn is_at_start(start: &[u8]) -> bool {
    let signs = b"{\"log\":{";
    start.iter().filter(|byte| !byte.is_ascii_whitespace()).take(signs.len()).eq(signs)
}

pub(super) fn parts(content: Decompressed<ByteSource>, wanted: Wanted) -> Result<Parts> {
    let mut bytes = read_at_most(wanted.file_size, content, 0)?;
    match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, length)) if encoding == encoding_rs::UTF_8 => drop(bytes.drain(..length)),
        Some(_) => bytes = encoding_rs::UTF_8.decode(&bytes).0.into_owned().into_bytes(),
        None => {}
    }
    let not_har = |cause: &dyn ToString| Error::from(PartError::NotHar(cause.to_string()));
    let file: File<'_> = serde_json::from_slice(&bytes).map_err(|error| not_har(&error))?;
    let list = file.log.entries.get().strip_prefix('[');
    let list = list.ok_or_else(|| not_har(&"`entries` is not a list"))?;
    let (mut at, mut number) = (list.as_ptr().addr() - bytes.as_ptr().addr(), 0);
    // The list is known to be sound JSON, so a comma or its end follows each entry.
    let each = std::iter::from_fn(move || {
        let rest = bytes[at..].trim_ascii_start();
        let rest = rest.strip_prefix(b",").unwrap_or(rest);
        let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<&RawValue>();
        let entry = values.next()?.ok()?;
        (at, number) = (bytes.len() - rest.len() + values.byte_offset(), number + 1);
        Some(part(entry.get(), format!("entry {number}"), &wanted))
    });
    Ok(Box::new(each.flatten().fuse()))
}

fn part(entry: &str, name: String, wanted: &Wanted) -> Option<Result<Part>> {
    let Exchange { started_date_time, request, response } = match serde_json::from_str(entry) {
        Ok(exchange) => exchange,
        Err(error) => return Some(Err(bad_json(&error).within(&name))),
    };
    let (status, content) = (u16::try_from(response.status).ok()?, response.content);
    let (media_type, charset) = media_type::extract(content.mime_type.as_deref().into_iter());
    if status == 0 || !wanted.has_status(status) || !wanted.has_type(&media_type) {
        return None;
    }
    let body = match content.text.filter(|text| text.get() != "\"\"") {
        Some(text) => body(text, content.encoding.as_deref()),
        // Browsers keep no body for a redirect, and an empty one is no page.
        None if content.size.is_none_or(|size| size <= 0) => return None,
        None if media_type.is_empty() || (300..400).contains(&status) => return None,
        None => Err(PartError::NoBody(request.url.clone()).into()),
    };
    let origin = Origin {
        part: Some(name),
        url: Some(request.url),
        status: Some(status),
        date: started_date_time,
        charset: if matches!(body, Ok(Body::Text(_))) { Some("utf-8".into()) } else { charset },
        media_type,
        ..Origin::default()
    };
    Some(wanted.part(origin, body))
}

fn body(text: &RawValue, encoding: Option<&str>) -> Result<Body> {
    let text: String = serde_json::from_str(text.get()).map_err(|error| bad_json(&error))?;
    if !encoding.is_some_and(|name| name.eq_ignore_ascii_case("base64")) {
        return Ok(Body::Text(text.into_bytes()));
    }
    let decoded = BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>());
    Ok(Body::Bytes(decoded.map_err(|_| PartError::DamagedEncoding("base64"))?))
}

fn bad_json(error: &serde_json::Error) -> Error {
    PartError::BadJson(error.to_string()).into()
}
