//! Infers an extension for HTML. It goes by the tags as they were written, since a tree that was
//! built without the missing rows is already wrong.

mod outline;

mod ready;

mod evidence;

mod patterns;

mod rows;

pub(super) use self::evidence::Evidence;
#[cfg(feature = "edit")]
pub(crate) use self::ready::template_language;
pub(super) use self::rows::draft;
