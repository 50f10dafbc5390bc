//! What the start of a URL says, before it is parsed.

/// Whether the URL has this start, as a URL parser would read it. `start` is in lower case.
pub(crate) fn starts_as(url: &str, start: &str) -> bool {
    let read =
        url.bytes().skip_while(|&byte| byte <= b' ').filter(|byte| !b"\t\n\r".contains(byte));
    read.take(start.len()).map(|byte| byte.to_ascii_lowercase()).eq(start.bytes())
}

/// Whether it is a real target, and not what a page writes where a script does the work.
pub(crate) fn leads_somewhere(url: &str) -> bool {
    !matches!(url.trim(), "" | "#" | "#!" | "about:blank") && !starts_as(url, "javascript:")
}
