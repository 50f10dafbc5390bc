//! The URL that an element really links to or shows, which a script may only put in place later.

use std::sync::{Arc, Mutex, PoisonError};

use crate::base::error::Result;
use crate::dtd::{Kind, Syntax};
use crate::jobs::urls::BaseUrl;
use crate::output::flow::conventions::{
    IMAGE_ENDINGS, LAZY_ATTRIBUTES, PLACEHOLDER_PARTS, TARGET_ATTRIBUTES,
};
use crate::output::scheme::{leads_somewhere, starts_as};
use crate::output::srcset::is_url_like;
use crate::tree::views::Image;
use crate::tree::{Document, Node};

/// A longer `data:` URL is the image itself.
const LONGEST_PLACEHOLDER: usize = 2048;

/// A document's own URL, if it is known.
type Location = Option<Arc<str>>;

/// Finding the base takes a search of the document, and a program may ask once for each of its rows.
#[derive(Default)]
struct LastBase(Mutex<Option<(Location, Arc<BaseUrl>)>>);

pub(super) fn base_of(document: &Document, location: &Location) -> Result<Arc<BaseUrl>> {
    let mut last = document.memo::<LastBase>().0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, base)) = last.as_ref().filter(|(own, _)| own == location) {
        return Ok(Arc::clone(base));
    }
    let base = Arc::new(document.base_url(location.as_deref())?);
    *last = Some((location.clone(), Arc::clone(&base)));
    Ok(base)
}

/// The URL as it is written, with the element that has it. One that has none gives that of the
/// first link or image in it.
pub(super) fn target(element: Node<'_>) -> Option<(Node<'_>, &str)> {
    let is_link_or_image = |node: &Node<'_>| matches!(node.kind(), Some(Kind::Link | Kind::Image));
    let inside = element.live_descendants().filter(is_link_or_image);
    let inside = inside.take_while(|_| !is_link_or_image(&element));
    std::iter::once(element).chain(inside).find_map(|node| Some((node, own_target(node)?.trim())))
}

fn own_target(element: Node<'_>) -> Option<&str> {
    if let Some(image) = element.view::<Image>() {
        return source_of(image);
    }
    let lazy = LAZY_ATTRIBUTES.values(element).filter(|url| is_url_like(url));
    // A link's own `data-src` is mostly a picture of its target.
    let first = element.url().filter(|_| element.kind() == Some(Kind::Link));
    let mut all =
        first.into_iter().chain(lazy).chain(element.url()).chain(TARGET_ATTRIBUTES.values(element));
    all.find(|url| leads_somewhere(url))
        .or_else(|| written_out(element))
        .or_else(|| backdrop(element))
}

/// A feed's `<link>` holds its URL as text, and `<meta>` has one as its `content`.
fn written_out(element: Node<'_>) -> Option<&str> {
    let text = match element.document().dtd().syntax() {
        Syntax::Html => element.attribute("content")?,
        _ => element.only_content()?.value()?,
    };
    Some(text.trim()).filter(|text| is_url_like(text) && !text.contains(char::is_whitespace))
}

/// The image that stands behind an element, or will once it comes into view.
fn backdrop(element: Node<'_>) -> Option<&str> {
    let in_style = || {
        let (_, rest) = element.attribute("style")?.split_once("url(")?;
        Some(rest.split_once(')')?.0.trim().trim_matches(['"', '\'']))
    };
    in_data_attribute(element).or_else(in_style).filter(|url| leads_somewhere(url))
}

fn source_of(image: Image<'_>) -> Option<&str> {
    let best = image.best_source();
    if best.is_some_and(|url| !is_placeholder(url)) {
        return best;
    }
    // A page that loads its images by script often repeats each for browsers that run none.
    let next = image.next_siblings().find(|node| node.is_content());
    let fallback = next.filter(|node| node.is_script_fallback()).and_then(Node::only_content);
    let fallback = fallback.and_then(|node| node.view::<Image>()?.best_source());
    let is_real = |url: &&str| !starts_as(url, "data:") || url.len() > LONGEST_PLACEHOLDER;
    fallback.or_else(|| in_data_attribute(*image)).or(best.filter(is_real))
}

fn is_placeholder(url: &str) -> bool {
    let file = url.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    starts_as(url, "data:") || PLACEHOLDER_PARTS.is_in(&file)
}

fn in_data_attribute(element: Node<'_>) -> Option<&str> {
    let values = element.attributes().filter(|own| own.name().starts_with("data-"));
    values.map(|own| own.value().trim()).find(|url| {
        let path = url.split(['?', '#']).next().unwrap_or_default();
        path.rsplit_once('.').is_some_and(|(_, ending)| IMAGE_ENDINGS.has(ending))
            && !url.contains(char::is_whitespace)
            && !is_placeholder(url)
    })
}
