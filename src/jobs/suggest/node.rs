//! A short selector for one element.

use super::marks::identifier;
use super::outline::{DOCUMENT, Page};
use super::path::{Path, best};
use super::routes::routes;
use crate::tree::Node;

impl Node<'_> {
    /// A short CSS selector that finds this element in its document, and nothing else. It prefers
    /// names that mean something to generated ones and to positions.
    ///
    /// It is `None` for what no selector finds: a node that is no element, one that was removed,
    /// and the content of a template.
    ///
    /// ```
    /// let doc = pleach::parse("<p class=price>3<div id=offer><p class='css-1x9k2 price'>4</div>")?;
    /// let second = doc.select("p")?.nth(1).unwrap();
    /// assert_eq!(second.selector().as_deref(), Some("#offer .price"));
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn selector(self) -> Option<String> {
        let page = Page::of(self.document());
        let place = page.place_of(self).filter(|&it| it != DOCUMENT)?;
        // The index knows nothing of quirks mode, where classes match in any letter case.
        let finds_only_it = |text: &str| page.document.select(text).is_ok_and(|it| it.eq([self]));
        let fault = |path: &Path<'_>| {
            (path.find(page, DOCUMENT) == [place] && finds_only_it(&path.to_string()))
                .then_some(0.0)
        };
        let short = best(routes(page, DOCUMENT, place), fault).map(|path| path.to_string());
        short.or_else(|| Some(from_the_top(page, self)))
    }
}

/// The position of the element and of each ancestor.
fn from_the_top(page: Page<'_>, node: Node<'_>) -> String {
    let places = std::iter::once(node).chain(node.ancestors()).filter_map(|it| page.place_of(it));
    let steps = places.filter(|&it| it != DOCUMENT).map(|place| {
        let name = identifier(page.node(place).local_name().unwrap_or_default());
        let top = if page.at(place).parent == DOCUMENT { ":not(* > *)" } else { "" };
        format!("{name}:nth-child({}){top}", page.at(place).position)
    });
    let mut steps: Vec<_> = steps.collect();
    steps.reverse();
    steps.join(" > ")
}
