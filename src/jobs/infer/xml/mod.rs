//! A whole table, for XML and for SGML whose tags are all written.

mod evidence;

mod model;

mod kinds;

mod rows;

pub(super) use self::evidence::Evidence;
pub(super) use self::rows::draft;
