//! Stores content models as linked particles, and computes what may follow a point in one.

use std::collections::HashSet;
use std::sync::Arc;

use super::symbols::{Symbol, Symbols};
use crate::dtd::model::{Occurs, Particle, Term};

/// The work that building states may still do, in particles visited.
pub(super) struct Allowance(usize);

impl Allowance {
    const AT_FIRST: usize = 2_000_000;
    const FOR_EACH_STEP: usize = 16;
    const FOR_EACH_PARTICLE: usize = 16;

    pub fn new() -> Allowance {
        Allowance(Allowance::AT_FIRST)
    }

    #[inline]
    pub fn earn_step(&mut self) {
        self.0 = self.0.saturating_add(Allowance::FOR_EACH_STEP);
    }

    pub fn earn_model(&mut self, particles: usize) {
        self.0 = self.0.saturating_add(particles.saturating_mul(Allowance::FOR_EACH_PARTICLE));
    }

    pub fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.checked_sub(work)?;
        Some(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// A sentinel before a model's particles, so that the model's start is also a point after one.
    Start,
    Leaf(Symbol),
    Sequence,
    Choice,
    All,
}

#[derive(Clone, Copy)]
struct Link {
    shape: Shape,
    parent: Option<usize>,
    /// The index just past the last particle inside this one.
    end: usize,
    repeats: bool,
    may_be_absent: bool,
    /// Whether the particle can come first in its group.
    leads: bool,
    /// The outermost particle that ends when this one does, and has the same successors. Through
    /// it, all the members of a choice share one state.
    exit: usize,
}

/// The members of the enclosing `&` groups that have already occurred, sorted by index.
type Had = Arc<[usize]>;

/// A point in a content model: just after the particle `after` has matched.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Point {
    after: usize,
    had: Had,
}

/// All the transitions out of a set of points.
#[derive(Default)]
pub(super) struct Onward {
    /// The label and the target of each transition, sorted by label.
    edges: Vec<(Symbol, Point)>,
    /// Each label once, in the model's order.
    pub labels: Vec<Symbol>,
    pub may_end: bool,
    pub required: Option<Symbol>,
}

impl Onward {
    pub fn end() -> Onward {
        Onward { may_end: true, ..Onward::default() }
    }

    pub fn by(&self, label: Symbol) -> impl Iterator<Item = Point> {
        let from = &self.edges[self.edges.partition_point(|(each, _)| *each < label)..];
        from.iter().take_while(move |(each, _)| *each == label).map(|(_, point)| point.clone())
    }
}

/// The particles of every model in use, each before those inside it.
#[derive(Default)]
pub(super) struct Graph(Vec<Link>);

impl Graph {
    /// Adds a model, and returns the point at its start.
    pub fn add(&mut self, particles: &[Particle], symbols: &mut Symbols) -> Point {
        let whole = self.0.len();
        self.push(Shape::Sequence, Occurs::Once, particles.len() + 2);
        self.push(Shape::Start, Occurs::Optional, 1);
        for particle in particles {
            let (shape, occurs) = match &particle.term {
                Term::Sequence => (Shape::Sequence, particle.occurs),
                Term::Choice => (Shape::Choice, particle.occurs),
                Term::All => (Shape::All, particle.occurs),
                Term::Text => (Shape::Leaf(Symbol::TEXT), Occurs::OptionalRepeated),
                named => (Shape::Leaf(symbols.term(named)), particle.occurs),
            };
            self.push(shape, occurs, particle.size as usize);
        }
        (whole..self.0.len()).rev().for_each(|group| self.link_members(group));
        (whole..self.0.len()).for_each(|particle| self.find_exit(particle));
        Point { after: whole + 1, had: Had::default() }
    }

    fn push(&mut self, shape: Shape, occurs: Occurs, size: usize) {
        self.0.push(Link {
            shape,
            parent: None,
            end: self.0.len() + size,
            repeats: matches!(occurs, Occurs::Repeated | Occurs::OptionalRepeated),
            may_be_absent: matches!(occurs, Occurs::Optional | Occurs::OptionalRepeated),
            leads: true,
            exit: self.0.len(),
        });
    }

    fn link_members(&mut self, group: usize) {
        let Link { shape, end, .. } = self.0[group];
        let (mut all_absent, mut any_absent) = (true, false);
        let mut member = group + 1;
        while member < end {
            let link = &mut self.0[member];
            link.parent = Some(group);
            link.leads = all_absent || shape != Shape::Sequence;
            all_absent &= link.may_be_absent;
            any_absent |= link.may_be_absent;
            member = link.end;
        }
        self.0[group].may_be_absent |= match shape {
            Shape::Sequence | Shape::All => all_absent,
            _ => any_absent,
        };
    }

    fn find_exit(&mut self, particle: usize) {
        let link = self.0[particle];
        let Some(parent) = link.parent.map(|parent| self.0[parent]) else { return };
        let ends_parent = match parent.shape {
            Shape::Sequence => link.end == parent.end,
            shape => shape == Shape::Choice,
        };
        if ends_parent && !link.repeats {
            self.0[particle].exit = parent.exit;
        }
    }

    /// The particles of one group, from `first` to the group's `end`.
    fn members(&self, first: usize, end: usize) -> impl Iterator<Item = usize> {
        let before_end = move |&member: &usize| member < end;
        std::iter::successors(Some(first).filter(before_end), move |&member| {
            Some(self.0[member].end).filter(before_end)
        })
    }

    /// The points after each leaf with one of these labels, in the model that begins at `start`.
    pub fn after_any(
        &self,
        start: &Point,
        labels: &[Symbol],
        allowance: &mut Allowance,
    ) -> Option<Vec<Point>> {
        let links = &self.0[start.after..self.0[start.after - 1].end];
        allowance.spend(links.len())?;
        let is_named = |link: &&Link| matches!(link.shape, Shape::Leaf(it) if labels.contains(&it));
        let after = |link: &Link| Point { after: link.exit, had: Had::default() };
        Some(links.iter().filter(is_named).map(after).collect())
    }

    /// Finds the transitions out of `points`, or gives `None` if that overdraws the allowance.
    pub fn onward(&self, points: &[Point], allowance: &mut Allowance) -> Option<Onward> {
        let mut search = Search { graph: self, allowance, onward: Onward::default() };
        let mut required = HashSet::new();
        for point in points {
            match search.leave(point)? {
                Stop::End => search.onward.may_end = true,
                Stop::Before(particle) => _ = required.insert(search.required_in(particle)),
            }
        }
        let mut onward = search.onward;
        if required.len() == 1 && !onward.may_end {
            onward.required = required.into_iter().next().flatten();
        }
        let mut seen = HashSet::new();
        let labels = onward.edges.iter().map(|&(label, _)| label);
        onward.labels = labels.filter(|&label| seen.insert(label)).collect();
        onward.edges.sort_by_key(|&(label, _)| label);
        Some(onward)
    }
}

/// How far a point can advance with no further child: to the end, or to a required particle.
enum Stop {
    End,
    Before(usize),
}

/// Gathers transitions. Each method gives `None` when the allowance runs out.
struct Search<'a> {
    graph: &'a Graph,
    allowance: &'a mut Allowance,
    onward: Onward,
}

impl Search<'_> {
    /// Climbs out of the groups around a point, entering whatever may come next in each.
    fn leave(&mut self, point: &Point) -> Option<Stop> {
        let graph = self.graph;
        let (mut particle, mut had) = (point.after, point.had.clone());
        loop {
            self.allowance.spend(1)?;
            let link = graph.0[particle];
            if link.repeats {
                self.enter(particle, &had)?;
            }
            let Some(group) = link.parent else { return Some(Stop::End) };
            let Link { shape, end, .. } = graph.0[group];
            if shape == Shape::Sequence {
                for next in graph.members(link.end, end) {
                    self.enter(next, &had)?;
                    if !graph.0[next].may_be_absent {
                        return Some(Stop::Before(next));
                    }
                }
            } else if shape == Shape::All {
                if !self.enter_others(group, particle, &had)? {
                    return Some(Stop::Before(group));
                }
                had = had.iter().copied().filter(|each| !(group..end).contains(each)).collect();
            }
            particle = group;
        }
    }

    /// Enters the members of an `&` group that have not occurred. Says whether all are optional.
    fn enter_others(&mut self, group: usize, finished: usize, had: &Had) -> Option<bool> {
        self.allowance.spend(had.len())?;
        let (before, after) = had.split_at(had.partition_point(|&each| each < finished));
        let had: Had = [before, &[finished], after].concat().into();
        let graph = self.graph;
        let mut is_complete = true;
        for member in graph.members(group + 1, graph.0[group].end) {
            if had.binary_search(&member).is_err() {
                self.enter(member, &had)?;
                is_complete &= graph.0[member].may_be_absent;
            }
        }
        Some(is_complete)
    }

    /// Adds an edge for each leaf that a particle can start with.
    fn enter(&mut self, particle: usize, had: &Had) -> Option<()> {
        let links = &self.graph.0;
        let mut at = particle;
        while at < links[particle].end {
            self.allowance.spend(1)?;
            let link = links[at];
            if let Some(parent) = link.parent.filter(|_| at != particle && !link.leads) {
                at = links[parent].end;
                continue;
            }
            if let Shape::Leaf(label) = link.shape {
                self.onward.edges.push((label, Point { after: link.exit, had: had.clone() }));
            }
            at += 1;
        }
        Some(())
    }

    /// The leaf that a particle cannot do without, if only sequences lead to it.
    fn required_in(&self, mut particle: usize) -> Option<Symbol> {
        let graph = self.graph;
        loop {
            let link = graph.0[particle];
            match link.shape {
                Shape::Leaf(label) => return Some(label),
                Shape::Sequence => {
                    let mut members = graph.members(particle + 1, link.end);
                    particle = members.find(|&member| !graph.0[member].may_be_absent)?;
                }
                _ => return None,
            }
        }
    }
}
