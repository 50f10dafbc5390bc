//! Exact decimal numbers.

use std::fmt;

/// An exact decimal number of up to 38 significant digits.
///
/// It is displayed in full, with neither an exponent nor zeros after the last decimal.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// Never a multiple of ten, except for zero with the exponent 0, so equal numbers are equal.
    mantissa: i128,
    exponent: i16,
}

/// Keeps the written form of a number short.
const MAX_EXPONENT: u32 = 64;

impl Decimal {
    fn new(mut mantissa: i128, mut exponent: i32) -> Option<Self> {
        if mantissa == 0 {
            return Some(Self::default());
        }
        while mantissa % 10 == 0 {
            mantissa /= 10;
            exponent = exponent.checked_add(1)?;
        }
        let exponent = (exponent.unsigned_abs() <= MAX_EXPONENT).then_some(exponent as i16)?;
        Some(Self { mantissa, exponent })
    }

    /// Reads a number such as `-12`, `007.50` or `1.2E3`.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, exponent) = match text.split_once(['e', 'E']) {
            Some((number, exponent)) => (number, exponent.parse::<i32>().ok()?),
            None => (text, 0),
        };
        let sign = if number.starts_with('-') { -1 } else { 1 };
        let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let fraction = fraction.trim_end_matches('0');
        let mantissa = whole.chars().chain(fraction.chars()).try_fold(0i128, |sum, digit| {
            sum.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
        })?;
        Self::new(sign * mantissa, exponent.checked_sub(fraction.len().try_into().ok()?)?)
    }

    /// The sum, unless it has too many digits.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let exponent = self.exponent.min(other.exponent).into();
        Self::new(self.in_units_of(exponent)?.checked_add(other.in_units_of(exponent)?)?, exponent)
    }

    /// This number times ten to the `power`, unless that is beyond 10<sup>±64</sup>.
    pub fn times_ten_to(self, power: i32) -> Option<Self> {
        Self::new(self.mantissa, power.checked_add(self.exponent.into())?)
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }

    /// How many whole units of ten to the `exponent` this is.
    pub(super) fn in_units_of(self, exponent: i32) -> Option<i128> {
        let shift = i32::from(self.exponent) - exponent;
        match 10i128.checked_pow(shift.unsigned_abs()) {
            Some(factor) if shift >= 0 => self.mantissa.checked_mul(factor),
            Some(factor) => Some(self.mantissa / factor),
            None => (shift < 0 || self.mantissa == 0).then_some(0),
        }
    }
}

impl From<i64> for Decimal {
    fn from(number: i64) -> Self {
        Self::new(number.into(), 0).unwrap_or_default()
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, places) = (self.mantissa.unsigned_abs(), self.exponent.unsigned_abs().into());
        let text = if self.exponent >= 0 {
            format!("{digits}{:0>places$}", "")
        } else {
            let mut text = format!("{digits:0>width$}", width = places + 1);
            text.insert(text.len() - places, '.');
            text
        };
        f.pad_integral(self.mantissa >= 0, "", &text)
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
