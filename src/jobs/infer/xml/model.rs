//! Infers a content model from the pairs of children that were seen side by side.
//!
//! Children that can lead back to one another form a group, and the groups are put in the order
//! that the pairs allow, much as in Bex, Neven, Schwentick and Tuyls, "Inference of concise DTDs
//! from XML data". Each name stands once in the model, so it is deterministic.

use std::collections::{BTreeMap, BTreeSet};

/// A child that was seen less often than this shows too little to have a place of its own.
const FEW_SIGHTINGS: u64 = 5;

/// How often a group of fixed order must return to its start to count as a repeated sequence.
const LEAST_REPEATS: u64 = 3;

/// How often a child came just after another. `None` is the start or the end of the content.
pub(super) type Pairs<'a> = BTreeMap<(Option<&'a str>, Option<&'a str>), u64>;

/// A content model that every sampled element satisfies. `pairs` must name at least one child.
pub(super) fn model(pairs: &Pairs<'_>) -> String {
    match &Graph::new(pairs).terms()[..] {
        [only] if only.starts_with('(') => only.clone(),
        terms => format!("({})", terms.join(", ")),
    }
}

/// Children that stand at one place in the model.
#[derive(Default)]
struct Layer {
    members: Vec<usize>,
    /// Whether some of them lead back to others.
    has_cycle: bool,
    is_optional: bool,
}

/// The pairs as a graph, in which a name is its index in the sorted `names`.
struct Graph<'a> {
    names: Vec<&'a str>,
    /// For each child, the children that came just after it and just before it, with how often.
    after: Vec<Vec<(Option<usize>, u64)>>,
    before: Vec<Vec<(Option<usize>, u64)>>,
    may_be_empty: bool,
}

impl<'a> Graph<'a> {
    fn new(pairs: &Pairs<'a>) -> Graph<'a> {
        let names: BTreeSet<&str> = pairs.keys().filter_map(|&(_, child)| child).collect();
        let names: Vec<&str> = names.into_iter().collect();
        let (mut after, mut before) =
            (vec![Vec::new(); names.len()], vec![Vec::new(); names.len()]);
        for (&(first, second), &count) in pairs {
            let [first, second] = [first, second].map(|name| names.binary_search(&name?).ok());
            first.inspect(|&first| after[first].push((second, count)));
            second.inspect(|&second| before[second].push((first, count)));
        }
        Graph { names, after, before, may_be_empty: pairs.contains_key(&(None, None)) }
    }

    fn terms(&self) -> Vec<String> {
        self.absorb_rare(self.layers()).iter().flat_map(|layer| self.write(layer)).collect()
    }

    /// The strongly connected components, each before those that it leads to, by Kosaraju's method.
    fn groups(&self) -> Vec<Vec<usize>> {
        let (mut finished, mut is_met) = (Vec::new(), vec![false; self.names.len()]);
        let mut stack: Vec<(usize, bool)> = (0..self.names.len()).map(|it| (it, false)).collect();
        while let Some((child, is_done)) = stack.pop() {
            if is_done {
                finished.push(child);
            } else if !std::mem::replace(&mut is_met[child], true) {
                stack.push((child, true));
                stack
                    .extend(self.after[child].iter().filter_map(|&(next, _)| Some((next?, false))));
            }
        }
        let groups = finished.into_iter().rev().map(|first| {
            let (mut group, mut stack) = (Vec::new(), vec![first]);
            while let Some(child) = stack.pop() {
                if std::mem::take(&mut is_met[child]) {
                    group.push(child);
                    stack.extend(self.before[child].iter().filter_map(|&(earlier, _)| earlier));
                }
            }
            group
        });
        groups.filter(|group| !group.is_empty()).collect()
    }

    /// Puts each group in the layer after the last group that leads to it. So groups that share a
    /// layer were never seen together.
    fn layers(&self) -> Vec<Layer> {
        let (mut layers, mut levels) = (Vec::<Layer>::new(), vec![None::<usize>; self.names.len()]);
        for group in self.groups() {
            let earlier = group.iter().flat_map(|&child| &self.before[child]);
            let level =
                earlier.filter_map(|&(child, _)| levels[child?]).max().map_or(0, |it| it + 1);
            layers.resize_with(layers.len().max(level + 1), Layer::default);
            group.iter().for_each(|&child| levels[child] = Some(level));
            layers[level].has_cycle |= group.len() > 1;
            layers[level].members.extend(group);
        }
        // A layer is optional if some pair leaps over it.
        let end = layers.len();
        let level = |child: Option<usize>| child.and_then(|child| levels[child]).unwrap_or(end);
        let is_first = |&child: &usize| self.before[child].iter().any(|(it, _)| it.is_none());
        let firsts = (0..self.names.len()).filter(is_first).map(|child| level(Some(child)));
        let mut reach = if self.may_be_empty { end } else { firsts.max().unwrap_or(0) };
        for (place, layer) in layers.iter_mut().enumerate() {
            layer.is_optional = reach > place;
            let later = layer.members.iter().flat_map(|&child| &self.after[child]);
            reach = later.map(|&(child, _)| level(child)).fold(reach, usize::max);
        }
        layers
    }

    /// A rare and optional child beside a wide choice most likely belongs to that choice.
    fn absorb_rare(&self, layers: Vec<Layer>) -> Vec<Layer> {
        let is_wide = |layer: &Layer| layer.has_cycle && layer.members.len() >= 3;
        let is_rare = |layer: &Layer| {
            let sightings = layer.members.iter().flat_map(|&child| &self.before[child]);
            layer.is_optional && sightings.map(|(_, count)| count).sum::<u64>() < FEW_SIGHTINGS
        };
        let mut kept: Vec<Layer> = Vec::new();
        for mut layer in layers {
            while let Some(rare) = kept.pop_if(|last| is_wide(&layer) && is_rare(last)) {
                layer.members.extend(rare.members);
            }
            match kept.last_mut() {
                Some(last) if is_wide(last) && is_rare(&layer) => {
                    last.members.extend(layer.members)
                }
                _ => kept.push(layer),
            }
        }
        kept.iter_mut().for_each(|layer| layer.members.sort_unstable());
        kept
    }

    fn repeats(&self, child: usize) -> bool {
        self.after[child].iter().any(|&(next, _)| next == Some(child))
    }

    fn write(&self, layer: &Layer) -> Vec<String> {
        let mark = |repeats| match (layer.is_optional, repeats) {
            (false, false) => "",
            (false, true) => "+",
            (true, false) => "?",
            (true, true) => "*",
        };
        if !layer.has_cycle && (layer.is_optional || layer.members.len() == 1) {
            // Optional fields that happened never to meet are not taken to exclude each other.
            let term = |&child: &usize| [self.names[child], mark(self.repeats(child))].concat();
            return layer.members.iter().map(term).collect();
        }
        let names: Vec<&str> = layer.members.iter().map(|&child| self.names[child]).collect();
        let inner = self.round(layer).unwrap_or_else(|| names.join(" | "));
        let repeats = layer.has_cycle || layer.members.iter().any(|&child| self.repeats(child));
        vec![format!("({inner}){}", mark(repeats))]
    }

    /// The sequence that a layer repeats, as in `(term+, meaning)+`, if its order never varies.
    fn round(&self, layer: &Layer) -> Option<String> {
        let is_inside = |child: Option<usize>| {
            child.is_some_and(|child| layer.members.binary_search(&child).is_ok())
        };
        let only_door = |sides: &[Vec<(Option<usize>, u64)>]| {
            let is_door = |child: &&usize| sides[**child].iter().any(|&(it, _)| !is_inside(it));
            let mut doors = layer.members.iter().filter(is_door);
            doors.next().copied().filter(|_| doors.next().is_none())
        };
        let (first, last) = (only_door(&self.before)?, only_door(&self.after)?);
        let &(_, returns) = self.after[last].iter().find(|&&(next, _)| next == Some(first))?;
        if first == last || returns < LEAST_REPEATS || self.repeats(first) && self.repeats(last) {
            return None;
        }
        let name = |child: usize| Some(self.names[child]);
        let mut pairs = Pairs::from([((None, name(first)), 1), ((name(last), None), 1)]);
        for &child in &layer.members {
            for &(next, count) in &self.after[child] {
                if is_inside(next) && (child, next) != (last, Some(first)) {
                    pairs.insert((name(child), next.and_then(name)), count);
                }
            }
        }
        let round = Graph::new(&pairs);
        round.layers().iter().all(|layer| !layer.has_cycle).then(|| round.terms().join(", "))
    }
}
