//! What a front needs in order to stand in for parsel, the selectors of Scrapy.
//!
//! parsel runs on lxml, so its users' paths are written for lxml's tree, and their patterns for the
//! markup that lxml writes. This module promises nothing.

// Each part imports only from those above it.
mod markup;

mod reshape;

mod page;

mod css;

pub use self::css::Css;
pub use self::markup::markup;
pub use self::page::Page;
