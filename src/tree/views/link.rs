//! Links and images, and the URLs that they hold.

use std::sync::LazyLock;

use super::{View, view};
use crate::dtd::element::RowData;
use crate::dtd::{Dtd, Kind, Str};
use crate::store::view::Tag;
use crate::tree::Node;

/// The names of the attributes that hold an element's URLs. A link, an image or a form whose row
/// lists none has those of HTML's first row of its kind.
fn url_attributes(row: Option<&RowData>) -> &[Str] {
    static HTML: LazyLock<Dtd> = LazyLock::new(Dtd::html);
    let row = row.and_then(|own| match own.kind {
        Kind::Link | Kind::Image | Kind::Form if own.urls.is_empty() => {
            HTML.table().rows.iter().find(|row| row.kind == own.kind)
        }
        _ => Some(own),
    });
    row.map_or(&[], |row| &row.urls)
}

impl<'a> Node<'a> {
    pub(crate) fn url_attributes(self) -> &'a [Str] {
        url_attributes(self.row_data())
    }

    pub(crate) fn url(self) -> Option<&'a str> {
        self.tag()?.url()
    }
}

impl<'a> Tag<'a> {
    pub(crate) fn url(self) -> Option<&'a str> {
        url_attributes(self.row().map(|row| row.0)).iter().find_map(|name| self.attribute(name))
    }
}

view! {
    /// A hyperlink.
    Link: Kind::Link
}

impl<'a> Link<'a> {
    /// Its URL as written, from the attribute that the row's `urls` names.
    pub fn href(self) -> Option<&'a str> {
        self.0.url()
    }
}

view! {
    /// An image.
    Image: Kind::Image
}

impl<'a> Image<'a> {
    /// Its URL as written, from the attribute that the row's `urls` names.
    pub fn src(self) -> Option<&'a str> {
        self.0.url()
    }

    /// The text that stands for it, from `alt`.
    pub fn alt(self) -> Option<&'a str> {
        self.attribute("alt")
    }
}
