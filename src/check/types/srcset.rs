//! Sets of images (HTML 4.8.4.2.1).

use std::collections::HashSet;

use super::flaw::{Flaw, Verdict};
use super::{number, url};

/// With `needs_widths`, each image must give its width, as it must beside `sizes`.
pub(super) fn srcset(value: &str, needs_widths: bool) -> Verdict {
    let flaw = |part, reason| Err(Flaw::of_part(value, part, reason));
    let (mut rest, mut seen, mut has_widths) = (value, HashSet::new(), None);
    loop {
        rest = rest.trim_ascii_start();
        let word = rest.split(|each: char| each.is_ascii_whitespace()).next().unwrap_or(rest);
        let address = word.strip_suffix(',').unwrap_or(word);
        if address.is_empty() || address.starts_with(',') || address.ends_with(',') {
            return flaw(if word.is_empty() { value } else { word }, "an image's URL is missing");
        }
        url::any(address).or_else(|flaw| match flaw.is_doubt {
            true => Ok(()),
            false => Err(flaw.within(value, address)),
        })?;
        let after = &rest[address.len()..];
        let (descriptor, next) = match after.split_once(',') {
            Some((descriptor, next)) => (descriptor.trim_ascii(), Some(next)),
            None => (after.trim_ascii(), None),
        };
        let place = if descriptor.is_empty() { address } else { descriptor };
        let Some((is_width, amount)) = read_descriptor(descriptor) else {
            return flaw(
                place,
                "a URL takes one width such as `640w`, or one density such as `2x`",
            );
        };
        if needs_widths && !is_width {
            return flaw(place, "beside `sizes`, each image needs a width such as `640w`");
        } else if *has_widths.get_or_insert(is_width) != is_width {
            return flaw(place, "either all images have a width, or none has");
        } else if !seen.insert(amount.to_bits()) {
            return flaw(place, "an earlier image has the same width or density");
        }
        let Some(next) = next else { return Ok(()) };
        rest = next;
    }
}

/// Whether it is a width, and its amount.
fn read_descriptor(descriptor: &str) -> Option<(bool, f64)> {
    let (is_width, amount) = match descriptor.strip_suffix('w') {
        _ if descriptor.is_empty() => (false, "1"),
        Some(width) => (true, number::integer(width).ok().map(|()| width)?),
        None => (false, descriptor.strip_suffix('x')?),
    };
    Some((is_width, number::parse_float(amount).filter(|&amount| amount > 0.0)?))
}
