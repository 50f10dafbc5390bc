//! Makes a document's URLs absolute.

mod base;
mod resolver;

pub use self::base::BaseUrl;
