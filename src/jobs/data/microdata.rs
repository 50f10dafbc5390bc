//! Microdata, by section 5.2 of the HTML standard.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::facts::short_name;
use super::graph::{Graph, Stored};
use super::marks::Mark;
use crate::base::error::Result;

/// Adds the items, and says for each mark whether it is a property of one.
pub(super) fn read<'a>(graph: &mut Graph<'a>, marks: &[Mark<'a>]) -> Result<Vec<bool>> {
    let mut things = vec![None; marks.len()];
    for (mark, thing) in marks.iter().zip(&mut things).filter(|(mark, _)| mark.has.itemscope) {
        let added = graph.add_thing(mark.node, false)?;
        for name in mark.node.attribute("itemtype").unwrap_or_default().split_ascii_whitespace() {
            graph.add_type(added, short_name(name))?;
        }
        let id = mark.node.attribute("itemid").filter(|id| !id.trim().is_empty());
        graph.things[added].id = id.map(|id| graph.resolve(id)).transpose()?;
        *thing = Some(added);
    }
    let mut ids = HashMap::new();
    if marks.iter().any(|mark| mark.has.itemref.is_some()) {
        let places = marks.iter().enumerate().rev();
        ids.extend(places.filter_map(|(at, mark)| Some((mark.node.attribute("id")?, at))));
    }
    let mut is_owned = vec![false; marks.len()];
    let mut inside: HashMap<usize, Vec<usize>> = HashMap::new();
    for (root, thing) in things.iter().enumerate().filter_map(|(at, thing)| Some((at, (*thing)?))) {
        for place in properties(graph, marks, root, &ids)? {
            is_owned[place] = true;
            let value = match things[place] {
                Some(inner) => {
                    inside.entry(thing).or_default().push(inner);
                    Stored::Thing(inner)
                }
                None => Stored::Text(value(graph, &marks[place])?),
            };
            add(graph, thing, marks[place].has.itemprop.unwrap_or_default(), &value)?;
        }
    }
    // An item is at the top if no other holds it, or else if it is the first of a circle.
    let items = things.iter().zip(&is_owned).filter_map(|(thing, &owned)| Some((owned, (*thing)?)));
    let (mut items, mut reached) = (Vec::from_iter(items), HashSet::new());
    items.sort_unstable();
    for (_, thing) in items {
        graph.things[thing].is_top = reached.insert(thing);
        let mut waiting = inside.remove(&thing).unwrap_or_default();
        while let Some(inner) = waiting.pop() {
            reached.insert(inner);
            waiting.extend(inside.remove(&inner).unwrap_or_default());
        }
    }
    Ok(is_owned)
}

/// The marks that are an item's properties, in document order (section 5.2.5).
fn properties(
    graph: &mut Graph<'_>,
    marks: &[Mark<'_>],
    root: usize,
    ids: &HashMap<&str, usize>,
) -> Result<Vec<usize>> {
    let named = marks[root].has.itemref.unwrap_or_default().split_ascii_whitespace();
    let named = named.filter_map(|id| ids.get(id)).map(|&at| at..marks[at].end);
    let mut found = Vec::new();
    for Range { start: mut at, end } in std::iter::once(root + 1..marks[root].end).chain(named) {
        while at < end {
            graph.budget.spend(size_of::<usize>())?;
            found.extend((at != root && marks[at].has.itemprop.is_some()).then_some(at));
            at = if marks[at].has.itemscope { marks[at].end } else { at + 1 };
        }
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}

/// Gives a value to each property that an `itemprop` names (section 5.2.3).
fn add(graph: &mut Graph<'_>, thing: usize, names: &str, value: &Stored) -> Result<()> {
    let names = names.split_ascii_whitespace().map(short_name);
    for name in indexmap::IndexSet::<&str>::from_iter(names) {
        let value = match value {
            Stored::Text(text) => Stored::Text(graph.text_for(name, text.clone())?),
            other => other.clone(),
        };
        // These would be taken for the keywords of JSON-LD.
        if !name.starts_with('@') {
            graph.add_value(thing, name, value)?;
        }
    }
    Ok(())
}

/// A property's value (section 5.2.4). The standard reads `content` only on `meta`, but schema.org's
/// own examples put it on any element, and so do sites.
pub(super) fn value(graph: &mut Graph<'_>, mark: &Mark<'_>) -> Result<String> {
    let holder = graph.vocabulary.holder(mark.node);
    let held = holder.and_then(|holder| mark.node.attribute(&holder.attribute));
    let is_url = holder.is_some_and(|holder| holder.is_url);
    match (held, mark.node.attribute("content")) {
        (Some(url), _) if is_url => graph.resolve(url),
        (Some(text), _) | (None, Some(text)) => Ok(text.trim().to_owned()),
        (None, None) if is_url => Ok(String::new()),
        (None, None) => mark.text(graph),
    }
}
