//! Decides which URLs stay, reading them as the URL standard does.

use std::borrow::Cow;

use super::baseline::{BASELINE, lists};
use super::budget::Budget;
use super::settings::{ANY_SCHEME, DATA_SCHEME, Settings};
use crate::jobs::urls::BaseUrl;
use crate::output::srcset::candidates;

/// What a browser does with a URL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It goes there when the reader asks.
    Link,
    /// It fetches an image or the like at once.
    Source,
    /// It shows the page in a frame. The frame's own row says from which hosts.
    Frame,
}

pub(super) struct Urls<'a> {
    pub settings: &'a Settings,
    /// What relative URLs start from, if they are to be made absolute, with its length.
    pub base: Option<(BaseUrl, usize)>,
    /// The scheme and host that the caller said the document came from, with a `/` after them.
    pub origin: Option<&'a str>,
    pub budget: &'a Budget,
}

/// A URL parser ignores these wherever they stand (URL §4.4).
fn is_ignored(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r')
}

/// It also ignores blanks and control characters at both ends.
#[inline]
fn trimmed(url: &str) -> &str {
    match url.as_bytes() {
        [first, .., last] if *first > b' ' && *last > b' ' => url,
        _ => url.trim_matches(|character| character <= ' '),
    }
}

/// The scheme that a browser finds in `url`, in any letter case.
pub(super) fn scheme_of(url: &str) -> Option<Cow<'_, str>> {
    let url = trimmed(url);
    let is_part = |byte: u8| matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'+' | b'-' | b'.' | b'\t' | b'\n' | b'\r');
    let end = url.bytes().position(|byte| !is_part(byte))?;
    let scheme = &url[..end];
    if url.as_bytes()[end] != b':' || !scheme.starts_with(|it: char| it.is_ascii_alphabetic()) {
        return None;
    }
    Some(if scheme.bytes().any(|byte| byte < b' ') {
        scheme.replace(is_ignored, "").into()
    } else {
        scheme.into()
    })
}

/// Whether a URL with no scheme names a host. On the web, a backslash counts as a slash.
fn names_host(url: &str) -> bool {
    let start = trimmed(url).chars().filter(|&character| !is_ignored(character)).take(2);
    start.filter(|character| matches!(character, '/' | '\\')).count() == 2
}

fn is_data_image(url: &str) -> bool {
    let media_type = url.split_once(':').and_then(|(_, rest)| rest.split([';', ',']).next());
    media_type.is_some_and(|it| lists(&BASELINE.image_types, it.trim_ascii()))
}

impl Urls<'_> {
    /// Whether the policy lets a page fetch from anywhere, and changes no URL.
    pub fn are_free(&self) -> bool {
        let Settings { schemes, relative_urls, data_images, remote_images, .. } = self.settings;
        let are_changed = self.base.is_some() || !self.settings.id_prefix.is_empty();
        lists(schemes, ANY_SCHEME)
            && *relative_urls
            && *data_images
            && *remote_images
            && !are_changed
    }

    /// The URL as it is to be written, or `None` if it must go.
    pub fn clean<'v>(&self, url: &'v str, purpose: Purpose) -> Option<Cow<'v, str>> {
        // A link within the document stays one, and follows its target's new name.
        if let Some(name) = trimmed(url).strip_prefix('#') {
            return Some(match self.settings.id_prefix.is_empty() {
                true => url.into(),
                false => format!("#{}", self.settings.prefixed(name)).into(),
            });
        }
        let url = self.absolute(url, purpose)?;
        self.allows(&url, purpose).then_some(url)
    }

    fn absolute<'v>(&self, url: &'v str, purpose: Purpose) -> Option<Cow<'v, str>> {
        let Some((base, length)) = &self.base else { return Some(url.into()) };
        let fetches_nothing = purpose != Purpose::Link && trimmed(url).is_empty();
        if fetches_nothing || scheme_of(url).is_some_and(|it| !lists(&BASELINE.page_schemes, &it)) {
            return Some(url.into());
        }
        self.budget.check().ok()?;
        // The whole base is copied for each URL, however little of it stays.
        self.budget.spend(*length);
        base.resolve(url).map(Cow::Owned).or_else(|| self.origin.is_none().then_some(url.into()))
    }

    fn allows(&self, url: &str, purpose: Purpose) -> bool {
        let Settings { schemes, relative_urls, data_images, remote_images, .. } = self.settings;
        let is_listed = |scheme: &str| lists(schemes, scheme) || lists(schemes, ANY_SCHEME);
        let may_be_remote = *remote_images || purpose != Purpose::Source;
        match scheme_of(url).as_deref() {
            None if names_host(url) => {
                *relative_urls
                    && may_be_remote
                    && BASELINE.page_schemes.iter().any(|it| is_listed(it))
            }
            None => *relative_urls,
            Some(scheme) if lists(&BASELINE.script_schemes, scheme) => false,
            Some(scheme) if scheme.eq_ignore_ascii_case(DATA_SCHEME) => match purpose {
                Purpose::Link => is_listed(scheme),
                Purpose::Source => *data_images && is_data_image(url),
                Purpose::Frame => false,
            },
            Some(scheme) => {
                let is_own = || self.origin.is_some_and(|origin| url.starts_with(origin));
                is_listed(scheme)
                    && (may_be_remote || lists(&BASELINE.local_schemes, scheme) || is_own())
            }
        }
    }

    /// The candidates of a `srcset` that may stay, and whether that is all of them. They are written
    /// anew, so that a browser cannot cut the set in other places than these.
    pub fn clean_set(&self, set: &str) -> (String, bool) {
        let (mut kept, mut is_whole) = (String::with_capacity(set.len()), true);
        for (place, descriptors) in candidates(set) {
            let is_size = |byte: u8| byte.is_ascii_alphanumeric() || b". \t\n\r".contains(&byte);
            let url = self.clean(&set[place], Purpose::Source).filter(|url| {
                descriptors.bytes().all(is_size) && !url.ends_with(',') && !url.contains(' ')
            });
            let Some(url) = url else {
                is_whole = false;
                continue;
            };
            kept.extend([if kept.is_empty() { "" } else { ", " }, &url]);
            kept.extend(descriptors.split_ascii_whitespace().flat_map(|each| [" ", each]));
        }
        (kept, is_whole)
    }
}
