//! The numbered enumerations of ESPI. A code that is not known here is passed on as written.

use std::borrow::Cow;
use std::fmt;

macro_rules! codes {
    ($(#[$doc:meta])* $name:ident { $($code:literal => $constant:ident $text:literal,)* }) => {
        $(#[$doc])*
        ///
        /// It may be any code. One that has no constant here is displayed as it is.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name(Cow<'static, str>);

        impl $name {
            $(
                #[doc = concat!("Code ", $code, ", displayed as `", $text, "`.")]
                pub const $constant: Self = Self(Cow::Borrowed(stringify!($code)));
            )*

            pub(super) fn from_code(code: &str) -> Self {
                Self(code.parse::<u32>().map_or_else(|_| code.into(), |it| it.to_string()).into())
            }

            /// The code in the file, which should be a number.
            pub fn code(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self.code() {
                    $(stringify!($code) => $text,)*
                    code => code,
                })
            }
        }
    };
}

codes! {
    /// What a usage point supplies.
    Service {
        0 => ELECTRICITY "electricity",
        1 => GAS "gas",
        2 => WATER "water",
    }
}

codes! {
    /// The unit of a reading's value.
    Unit {
        38 => WATT "W",
        42 => CUBIC_METRE "m³",
        72 => WATT_HOUR "Wh",
        119 => CUBIC_FOOT "ft³",
        128 => US_GALLON "US gallon",
        169 => THERM "therm",
    }
}

impl Unit {
    /// Whether it measures an amount, and not a rate, a level or a ratio. Code 0 is no unit at all.
    pub(super) fn adds_up(&self) -> bool {
        const ENERGY: &[u32] = &[31, 71, 72, 73, 101, 132, 163, 164, 169];
        const VOLUME: &[u32] = &[42, 119, 120, 121, 128, 130, 134, 156, 157, 166, 167];
        /// Volts, amperes or their squares, by the second or the hour.
        const OVER_TIME: &[u32] = &[26, 66, 68, 70, 104, 105, 106];
        /// Length, mass, time, money and counts.
        const OTHERS: &[u32] = &[0, 2, 3, 7, 27, 76, 80, 111, 154, 159, 160];
        let is_among =
            |code| [ENERGY, VOLUME, OVER_TIME, OTHERS].iter().any(|all| all.contains(&code));
        self.code().parse().is_ok_and(is_among)
    }
}

codes! {
    /// What a value says of its interval, if it is not simply the amount.
    Qualifier {
        0 => UNSPECIFIED "unspecified",
        2 => AVERAGE "average",
        4 => EXCESS "excess",
        8 => MAXIMUM "maximum",
        9 => MINIMUM "minimum",
        11 => NOMINAL "nominal",
        12 => NORMAL "normal",
        26 => SUM "sum",
    }
}

impl Qualifier {
    pub(super) fn adds_up(&self) -> bool {
        [Self::UNSPECIFIED, Self::EXCESS, Self::NORMAL, Self::SUM].contains(self)
    }
}

codes! {
    /// Which way the commodity went, as the utility sees it.
    Flow {
        1 => DELIVERED "delivered",
        4 => NET "net",
        19 => EXPORTED "exported",
    }
}

codes! {
    /// How a value relates to the one before it.
    Accumulation {
        0 => UNSPECIFIED "unspecified",
        1 => BULK_QUANTITY "bulk quantity",
        2 => CONTINUOUS_CUMULATIVE "continuous cumulative",
        3 => CUMULATIVE "cumulative",
        4 => DELTA "delta",
        6 => INDICATING "indicating",
        9 => SUMMATION "summation",
        12 => INSTANTANEOUS "instantaneous",
    }
}
