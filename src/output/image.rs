//! Chooses among the sources that an image offers.

use super::flow::conventions::{LAZY_ATTRIBUTES, SET_ATTRIBUTES};
use super::scheme::starts_as;
use super::srcset::{candidates, is_url_like};
use crate::dtd::display::Display;
use crate::output::code::finished_value;
use crate::tree::Node;
use crate::tree::views::Image;

/// With no bound, a picture of many images would be quadratic.
const MOST_SIBLINGS: usize = 32;

/// A width in pixels or 0, and a pixel density.
fn size(descriptors: &str) -> (u64, f64) {
    let with_unit =
        |unit| descriptors.split_ascii_whitespace().find_map(|each| each.strip_suffix(unit));
    let width = with_unit('w').and_then(|width| width.parse().ok());
    let density = with_unit('x').and_then(|density| density.parse().ok());
    (width.unwrap_or(0), density.unwrap_or(1.0))
}

impl<'a> Image<'a> {
    /// The largest of its sources that is no placeholder. Of equals, the one that a browser with
    /// a wide window would take.
    pub fn best_source(self) -> Option<&'a str> {
        let mut best: Option<(&str, _)> = None;
        let mut offer = |url: &'a str, descriptors: &str, is_for_wide: bool| {
            let rank = (!starts_as(url, "data:"), is_for_wide, size(descriptors));
            if !url.trim_ascii().is_empty() && best.is_none_or(|(_, highest)| rank > highest) {
                best = Some((url, rank));
            }
        };
        for holder in self.picture_sources().chain([*self]) {
            for set in SET_ATTRIBUTES.iter().filter_map(|name| finished_value(holder, name)) {
                let media = holder.attribute("media").unwrap_or_default();
                let is_for_wide = !media.contains("max-width") && !media.contains("dark");
                candidates(set).for_each(|(url, size)| offer(&set[url], size, is_for_wide));
            }
        }
        let lazy = LAZY_ATTRIBUTES.iter().filter_map(|name| finished_value(*self, name));
        let own = self.src().filter(|url| !self.document.reads_as_code(url));
        lazy.filter(|url| is_url_like(url)).chain(own).for_each(|url| offer(url, "", true));
        best.map(|(url, _)| url)
    }

    /// The elements before it, if it is the first image of a picture.
    fn picture_sources(self) -> impl Iterator<Item = Node<'a>> {
        let is_picture =
            |node: &Node<'_>| node.row_data().is_some_and(|row| row.display == Display::Picture);
        let is_image = |node: &Node<'_>| node.view::<Image>().is_some();
        let siblings = self.parent().filter(is_picture).into_iter().flat_map(Node::children);
        let siblings = siblings.take(MOST_SIBLINGS);
        let is_first = siblings.clone().find(is_image) == Some(*self);
        siblings.take_while(move |node| is_first && !is_image(node))
    }
}
