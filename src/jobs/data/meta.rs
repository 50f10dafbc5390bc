//! What `meta` and `link` elements say of the page as a whole.

use super::graph::Graph;
use super::limits::VALUE_BYTES;
use super::marks::Mark;
use super::microdata;
use crate::base::error::Result;
use crate::dtd::Kind;

/// Names in lower case with their values, in document order.
pub(super) type Pairs = Vec<(String, String)>;

/// The URL that the page gives as its own, as it is written.
pub(super) fn canonical<'a>(marks: &[Mark<'a>]) -> Option<&'a str> {
    let metadata = marks.iter().filter(|mark| mark.node.kind() == Some(Kind::Metadata));
    let named = |relation: &str, wanted: &str, holder: &str| {
        let is_named = |mark: &&Mark<'a>| {
            let mut names = mark.node.attribute(relation).unwrap_or_default().split_whitespace();
            names.any(|name| name.eq_ignore_ascii_case(wanted))
        };
        let values = metadata.clone().filter(is_named).filter_map(|it| it.node.attribute(holder));
        values.map(str::trim).find(|url| !url.is_empty())
    };
    named("rel", "canonical", "href").or_else(|| named("property", "og:url", "content"))
}

/// The properties of Open Graph, and all the others. `is_owned` tells the properties of items.
pub(super) fn read(
    graph: &mut Graph<'_>,
    marks: &[Mark<'_>],
    is_owned: &[bool],
) -> Result<(Pairs, Pairs)> {
    let (mut opengraph, mut others) = (Pairs::new(), Pairs::new());
    for (mark, &is_owned) in marks.iter().zip(is_owned) {
        let stray = mark.has.itemprop.filter(|_| !is_owned && !mark.has.itemscope);
        let is_meta = mark.node.kind() == Some(Kind::Metadata);
        if !is_meta && stray.is_none() {
            continue;
        }
        // A property outside any item can only be about the page.
        let holds_value = || graph.vocabulary.holder(mark.node).is_some_and(|it| !it.is_url);
        let value = match mark.node.attribute("content") {
            Some(content) => content.trim().to_owned(),
            None if stray.is_some() && holds_value() => microdata::value(graph, mark)?,
            _ => continue,
        };
        let names = ["name", "property", "http-equiv"].map(|name| mark.node.attribute(name));
        let names = names.into_iter().flatten().filter(|_| is_meta).chain(stray);
        let mut names = Vec::from_iter(names.map(|name| name.trim().to_lowercase()));
        names.dedup();
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            graph.budget.spend(VALUE_BYTES + name.len() + value.len())?;
            let value = graph.text_for(&name, value.clone())?;
            let pairs =
                if graph.vocabulary.is_opengraph(&name) { &mut opengraph } else { &mut others };
            pairs.push((name, value));
        }
    }
    Ok((opengraph, others))
}
