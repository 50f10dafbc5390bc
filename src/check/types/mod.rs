//! Types of value: URLs, dates, lists of tokens and the rest.

mod css;
mod cursor;
mod definition;
mod flaw;
mod json;
mod judge;
mod mime;
mod number;
mod primitive;
mod read;
mod srcset;
mod time;
mod url;
mod words;

pub(super) use self::definition::TypeId;
pub(super) use self::flaw::{Flaw, offset_of, passes};
pub(super) use self::judge::Types;
pub(super) use self::number::parse_float;
pub(super) use self::read::{TypeReader, choices, strings};
