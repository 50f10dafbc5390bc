//! What the packages for Python and JavaScript share. Each holds a document for its caller, who
//! names nodes by handles and gives selectors as strings. The command takes its JSON from here too.

mod cache;
mod content;
mod input;
mod json;
mod policy;
mod queries;
mod reading;
mod utf16;

pub use self::cache::Cache;
pub use self::content::Content;
pub use self::input::{Kept, Markup, check_length};
pub use self::json::{chunk_json, record_json, removal_json, value_json};
pub use self::policy::policy_of;
pub use self::queries::{
    Expression, Field, MOST_NESTED, Namespaces, Search, fields, selector, selectors,
};
pub use self::reading::*;
pub use self::utf16::Utf16Offsets;
