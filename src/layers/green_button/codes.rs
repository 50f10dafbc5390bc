//! The numbered enumerations of ESPI. A code that is not known here is passed on as written.

use std::fmt;

macro_rules! codes {
    ($(#[$doc:meta])* $name:ident { $($code:literal => $variant:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("Code ", $code, ", displayed as `", $text, "`.")] $variant,)*
            /// Any other code, as the file has it.
            Other(String),
        }

        impl $name {
            pub(super) fn from_code(code: &str) -> Self {
                match code.parse::<u32>() {
                    $(Ok($code) => Self::$variant,)*
                    _ => Self::Other(code.to_owned()),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $text,)*
                    Self::Other(code) => code,
                })
            }
        }
    };
}

codes! {
    /// What a usage point supplies.
    Service {
        0 => Electricity "electricity",
        1 => Gas "gas",
        2 => Water "water",
    }
}

codes! {
    /// The unit of a reading's value.
    Unit {
        38 => Watt "W",
        42 => CubicMetre "m³",
        72 => WattHour "Wh",
        119 => CubicFoot "ft³",
        128 => UsGallon "US gallon",
        169 => Therm "therm",
    }
}

codes! {
    /// Which way the commodity went, as the utility sees it.
    Flow {
        1 => Delivered "delivered",
        4 => Net "net",
        19 => Exported "exported",
    }
}

codes! {
    /// How a value relates to the one before it.
    Accumulation {
        0 => Unspecified "unspecified",
        1 => BulkQuantity "bulk quantity",
        2 => ContinuousCumulative "continuous cumulative",
        3 => Cumulative "cumulative",
        4 => Delta "delta",
        6 => Indicating "indicating",
        9 => Summation "summation",
        12 => Instantaneous "instantaneous",
    }
}
