//! Numbers as HTML writes them (HTML 2.3.4).

use super::flaw::{Flaw, Verdict};

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn integer(value: &str) -> Verdict {
    match is_digits(value.strip_prefix('-').unwrap_or(value)) {
        true => Ok(()),
        false => Err(Flaw::whole(value, "")),
    }
}

pub(super) fn float(value: &str) -> Verdict {
    parse_float(value).map(drop).ok_or_else(|| Flaw::whole(value, ""))
}

/// The number, if the text is a valid floating-point number.
pub(crate) fn parse_float(value: &str) -> Option<f64> {
    let unsigned = value.strip_prefix('-').unwrap_or(value);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let is_sound = match mantissa.split_once('.') {
        Some((whole, fraction)) => (whole.is_empty() || is_digits(whole)) && is_digits(fraction),
        None => is_digits(mantissa),
    };
    let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    value.parse().ok().filter(|_| is_sound && is_digits(exponent))
}
