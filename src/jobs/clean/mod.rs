//! Makes untrusted HTML safe to show, with a table as its policy.
//!
//! ```
//! let policy = pleach::clean::Policy::default();
//! let html = policy.clean("<p onclick=f()>Hot <font>tea</font><script>f()</script>")?;
//! assert_eq!(html, "<p>Hot tea</p>");
//! # Ok::<(), pleach::Error>(())
//! ```
//!
//! One pass over the tree writes the output, and two rules make that output safe to parse again.
//! It holds no comment and no raw text, and every `<` in a text or a value is escaped, so the only
//! tags that any parser can find are those that the policy allowed. And a tag is written only where
//! the standard's parser would leave it, so the tree that comes back is the one that was written.

// A policy's files, and what they compile to.
mod allowed;
mod baseline;
mod draft;
mod element;
mod refusal;
mod rules;
mod settings;

// The values of attributes.
mod attributes;
mod budget;
mod css;
mod urls;

// The pass over a tree.
mod links;
mod markup;
mod names;
mod nesting;
mod page;
mod pass;
mod removal;
mod spelling;
mod typed;

mod policy;

pub use self::policy::Policy;
pub use self::removal::{Removal, Removed};
pub(crate) use self::settings::verify_section;
