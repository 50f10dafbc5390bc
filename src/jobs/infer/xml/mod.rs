//! Infers a whole table, for XML and for SGML that omits no tag.

mod evidence;

mod model;

mod kinds;

mod rows;

pub(super) use self::evidence::Evidence;
pub(super) use self::rows::draft;
