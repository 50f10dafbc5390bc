//! The content as HTML.

use super::excerpt::Excerpt;
use crate::{Document, Image, Kind, NodeId};

pub fn as_it_is(excerpt: &Excerpt<'_>) -> String {
    let (document, top) = excerpt.cut();
    write(&document, top)
}

/// Cleaning takes away the attributes by which an image loads lazily, so each gets its real `src`.
pub fn for_cleaning(excerpt: &Excerpt<'_>) -> String {
    let (mut document, top) = excerpt.cut();
    let images = document.get(top).into_iter().flat_map(|top| top.all::<Image>());
    let sources = images.filter_map(|image| {
        let best = image.best_source().filter(|&best| image.src() != Some(best))?;
        Some((image.id(), best.to_owned()))
    });
    for (image, source) in Vec::from_iter(sources) {
        // An image that cannot take the URL keeps the one that it has.
        _ = document.set_attribute(image, "src", &source);
    }
    write(&document, top)
}

fn write(document: &Document, top: NodeId) -> String {
    let Some(top) = document.get(top) else { return String::new() };
    let is_wrapper = matches!(
        top.kind(),
        None | Some(Kind::Composite | Kind::Form | Kind::Cell | Kind::Item | Kind::Metadata)
    );
    if is_wrapper { top.inner_html() } else { top.html() }.trim_ascii().to_owned()
}
