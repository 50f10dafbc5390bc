//! URLs that the URL standard's parser reads without a validation error (URL 1.1 and 4.4).
//!
//! The `url` crate repairs in silence much that the standard calls an error, and tells no place. So
//! it is asked only about hosts.

use url::{Host, ParseError};

use super::flaw::{Flaw, Verdict};
use super::mime;

const SPECIAL_SCHEMES: [&str; 5] = ["http", "https", "ftp", "ws", "wss"];
/// The longest label of a domain, in bytes (RFC 1035 2.3.4).
const LONGEST_LABEL: usize = 63;

/// Whether each ASCII character is a URL code point (URL 4.3).
const IS_URL_UNIT: [bool; 256] = {
    let (mut all, mut byte, marks) = ([false; 256], 0, b"!$&'()*+,-./:;=?@_~");
    while byte < 128 {
        all[byte] = (byte as u8).is_ascii_alphanumeric();
        byte += 1;
    }
    byte = 0;
    while byte < marks.len() {
        all[marks[byte] as usize] = true;
        byte += 1;
    }
    all
};

pub(super) fn absolute(url: &str) -> Verdict {
    match split_scheme(url) {
        Some(_) => any(url),
        None => Err(Flaw::whole(url, "it has no scheme, such as `https:`")),
    }
}

pub(super) fn any(url: &str) -> Verdict {
    let (scheme, rest) = split_scheme(url).unwrap_or(("", url));
    let is = |name: &str| scheme.eq_ignore_ascii_case(name);
    let is_special = SPECIAL_SCHEMES.into_iter().any(is);
    let path = match rest.strip_prefix("//") {
        _ if is("data") => return data(rest).map_err(|flaw| flaw.within(url, rest)),
        // The rest is a script, and scripts are not checked.
        _ if is("javascript") => return Ok(()),
        Some(rest) => {
            let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
            // A URL with no scheme takes that of the page, which is a special one.
            let needs_host = is_special || scheme.is_empty();
            match authority {
                "" if needs_host => Err(Flaw::whole(url, "it has no host")),
                "" => Ok(()),
                _ => self::authority(authority, needs_host || is("file"))
                    .map_err(|flaw| flaw.within(url, authority)),
            }?;
            path
        }
        None if is_special || is("file") => {
            return Err(Flaw::at(0..scheme.len() + 1, format!("`//` must follow `{scheme}:`")));
        }
        None => rest,
    };
    units_with_fragment(path).map_err(|flaw| flaw.within(url, path))
}

fn split_scheme(url: &str) -> Option<(&str, &str)> {
    let end = url.bytes().position(|it| !it.is_ascii_alphanumeric() && !b"+-.".contains(&it))?;
    let rest = url[end..].strip_prefix(':')?;
    url.starts_with(|first: char| first.is_ascii_alphabetic()).then_some((&url[..end], rest))
}

/// What follows `data:` (RFC 2397).
fn data(rest: &str) -> Verdict {
    units_with_fragment(rest)?;
    let Some((head, _)) = rest.split_once(',') else {
        return Err(Flaw::whole(rest, "a comma must stand before the data"));
    };
    let media_type = head.strip_suffix(";base64").unwrap_or(head);
    if !media_type.is_empty() && !media_type.starts_with(';') {
        mime::media_type(media_type)?;
    }
    match rest.find('#') {
        Some(at) => Err(Flaw::at(at..at + 1, "the data ends at `#`; write `%23`").doubt()),
        None => Ok(()),
    }
}

fn authority(authority: &str, has_domain: bool) -> Verdict {
    if let Some(at) = authority.rfind('@') {
        return Err(Flaw::at(0..at + 1, "a URL cannot hold a user's name or a password"));
    }
    let after_address = authority.rfind(']').filter(|_| authority.starts_with('[')).unwrap_or(0);
    let (host, port) = match authority[after_address..].find(':') {
        Some(at) => (&authority[..after_address + at], &authority[after_address + at + 1..]),
        None => (authority, ""),
    };
    if host.is_empty() {
        return Err(Flaw::whole(authority, "it has no host"));
    } else if host.starts_with('[') {
        Host::parse(host).map_err(|_| Flaw::whole(host, "this is no IPv6 address"))?;
    } else {
        units(host)?;
        if has_domain {
            domain(host)?;
        }
    }
    let is_number = port.bytes().all(|it| it.is_ascii_digit()) && port.parse::<u16>().is_ok();
    if !port.is_empty() && !is_number {
        return Err(Flaw::of_part(authority, port, "a port is a number up to 65535"));
    }
    Ok(())
}

/// A domain or an IPv4 address (URL 3.5).
fn domain(host: &str) -> Verdict {
    let last = host.trim_end_matches('.').rsplit('.').next().unwrap_or_default();
    let is_plain = host.bytes().all(|it| it.is_ascii_alphanumeric() || b".-_".contains(&it))
        && !last.starts_with(|first: char| first.is_ascii_digit())
        && !host.contains("--");
    if is_plain && has_sound_labels(host) {
        return Ok(());
    }
    let reason = match Host::parse(host) {
        Ok(Host::Ipv4(address)) if address.to_string() == host => return Ok(()),
        Ok(Host::Domain(ascii)) if has_sound_labels(&ascii) => return Ok(()),
        Ok(Host::Domain(_)) => "each part of a domain has from 1 to 63 characters",
        Ok(_) | Err(ParseError::InvalidIpv4Address) => {
            "an IPv4 address is four decimal numbers up to 255"
        }
        Err(_) => "this host has a character that no domain can have",
    };
    Err(Flaw::whole(host, reason))
}

fn has_sound_labels(domain: &str) -> bool {
    let mut labels = domain.strip_suffix('.').unwrap_or(domain).split('.');
    labels.all(|label| (1..=LONGEST_LABEL).contains(&label.len()))
}

fn units_with_fragment(text: &str) -> Verdict {
    let (before, fragment) = text.split_once('#').unwrap_or((text, &text[text.len()..]));
    units(before)?;
    units(fragment).map_err(|flaw| flaw.within(text, fragment))
}

fn units(text: &str) -> Verdict {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(plain) = bytes[at..].iter().position(|&byte| !IS_URL_UNIT[usize::from(byte)]) {
        at += plain;
        let found = text[at..].chars().next().unwrap_or_default();
        let range = at..at + found.len_utf8();
        let is_noncharacter =
            matches!(found, '\u{FDD0}'..='\u{FDEF}') || u32::from(found) & 0xFFFE == 0xFFFE;
        let is_escape = |digits: &[u8]| digits.iter().all(u8::is_ascii_hexdigit);
        match found {
            '%' if bytes.get(at + 1..at + 3).is_some_and(is_escape) => {}
            '\u{A0}'.. if !is_noncharacter => {}
            _ => return Err(Flaw::at(range, advice(found))),
        }
        at = range.end;
    }
    Ok(())
}

fn advice(found: char) -> String {
    let escaped: String = found.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect();
    match found {
        ' ' => format!("a space must be written `{escaped}`"),
        '\t' | '\n' | '\r' => "a URL cannot hold a tab or a line break".into(),
        '\\' => "the parts of a path are separated by `/`, not by `\\`".into(),
        '%' => format!("a `%` that starts no escape must be written `{escaped}`"),
        '#' => format!("a second `#` must be written `{escaped}`"),
        _ if found.is_ascii_graphic() => format!("`{found}` must be written `{escaped}`"),
        _ => format!("U+{:04X} must be written `{escaped}`", u32::from(found)),
    }
}
