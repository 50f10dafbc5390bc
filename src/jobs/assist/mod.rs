//! What an editor asks of a document that is being written: its problems, what may stand at the
//! cursor, a tag's partner and an outline. It knows no protocol, and each place is a byte offset.

mod completion;
mod cursor;
mod draft;
mod hover;
mod outline;
mod rename;
mod tags;
mod workspace;

pub use self::completion::{Completion, Offer, OfferKind};
pub use self::draft::Draft;
pub use self::hover::Described;
pub use self::outline::{Fold, OutlineItem};
pub use self::workspace::Workspace;
