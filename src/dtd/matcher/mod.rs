//! Matches an element's children against its content model, for checking and for SGML's omitted
//! tags.
//!
//! This is a deterministic automaton whose states are built as a document reaches them. A state is
//! a set of points in a model, so a model may be ambiguous. Building is paid for from an allowance
//! that grows with each step; a model that overdraws it is [`Progress::ABANDONED`].

mod exceptions;
mod graph;
mod symbols;

use std::collections::HashMap;

pub(crate) use self::exceptions::Exceptions;
use self::graph::{Allowance, Graph, Onward, Point};
pub(crate) use self::symbols::{Symbol, Symbols};
use super::Dtd;
use super::model::Declared;
use super::table::RowId;

/// A state of the automaton, which says how far an open element's content has matched its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress(u32);

impl Progress {
    /// The state that accepts any child, and in which the element may always end.
    pub const ANY: Progress = Progress(0);
    /// Acts as `ANY` for a model that costs too much to follow. The caller should report it.
    pub const ABANDONED: Progress = Progress(1);
    const EMPTY: Progress = Progress(2);
    const ONLY_TEXT: Progress = Progress(3);
}

struct State {
    onward: Onward,
    /// The transitions computed so far, sorted by symbol. `None` is a child that is not allowed.
    steps: Vec<(Symbol, Option<Progress>)>,
}

/// The automaton for all the models of one table. Making one costs next to nothing.
pub(crate) struct Matcher {
    pub symbols: Symbols,
    graph: Graph,
    /// The start state of each row whose model has been compiled.
    starts: Vec<Option<Progress>>,
    states: Vec<State>,
    by_points: HashMap<Vec<Point>, Progress>,
    /// The point in the graph at which each compiled model starts.
    models: HashMap<RowId, Point>,
    resumed: HashMap<(RowId, Symbol), Option<Progress>>,
    allowance: Allowance,
}

impl Matcher {
    pub fn new(dtd: &Dtd) -> Matcher {
        let fixed = || State { onward: Onward::end(), steps: Vec::new() };
        let only_text = State { steps: vec![(Symbol::TEXT, Some(Progress::ONLY_TEXT))], ..fixed() };
        Matcher {
            symbols: Symbols::new(dtd),
            graph: Graph::default(),
            starts: vec![None; dtd.table().rows.len()],
            states: vec![fixed(), fixed(), fixed(), only_text],
            by_points: HashMap::new(),
            models: HashMap::new(),
            resumed: HashMap::new(),
            allowance: Allowance::new(),
        }
    }

    /// The state of this row's element before its first child. Transparent content is `ANY`: the
    /// caller steps the parent instead.
    #[inline]
    pub fn start(&mut self, row: RowId) -> Progress {
        self.starts[row as usize].unwrap_or_else(|| self.compile(row))
    }

    /// The state after one more child, or `None` if that child cannot come next. Inclusions and
    /// exclusions are left to [`Exceptions`].
    #[inline]
    pub fn step(&mut self, from: Progress, child: Symbol) -> Option<Progress> {
        if from == Progress::ANY || from == Progress::ABANDONED {
            return Some(from);
        }
        self.allowance.earn_step();
        let steps = &self.states[from.0 as usize].steps;
        match steps.binary_search_by_key(&child, |&(symbol, _)| symbol) {
            Ok(found) => steps[found].1,
            Err(slot) => self.learn_step(from, child, slot),
        }
    }

    /// The state in which to go on after a child that came out of order, or `None` if the model
    /// does not name it. [`Matcher::start`] must have been called for the row.
    pub fn resume(&mut self, row: RowId, child: Symbol) -> Option<Progress> {
        self.allowance.earn_step();
        if let Some(&known) = self.resumed.get(&(row, child)) {
            return known;
        }
        let (start, labels) = (self.models.get(&row)?, self.symbols.labels(child));
        let points = self.graph.after_any(start, labels, &mut self.allowance)?;
        let to = (!points.is_empty()).then(|| self.state_of(points));
        self.resumed.insert((row, child), to);
        to
    }

    /// Whether the element may end here.
    #[inline]
    pub fn may_end(&self, at: Progress) -> bool {
        self.onward(at).may_end
    }

    /// SGML's contextually required element: it must come, and only optional ones come before it.
    #[inline]
    pub fn required(&self, at: Progress) -> Option<Symbol> {
        self.onward(at).required
    }

    /// What may come next, in the model's order, and at most `most` of them.
    pub fn expected(&self, at: Progress, most: usize) -> Vec<Symbol> {
        match at {
            Progress::ONLY_TEXT => vec![Symbol::TEXT],
            _ => self.onward(at).labels.iter().take(most).copied().collect(),
        }
    }

    #[inline]
    fn onward(&self, at: Progress) -> &Onward {
        &self.states[at.0 as usize].onward
    }

    #[cold]
    fn compile(&mut self, row: RowId) -> Progress {
        let dtd = self.symbols.dtd().clone();
        let start = match &dtd.table().row(row).content.declared {
            Declared::Any | Declared::Transparent => Progress::ANY,
            Declared::Empty => Progress::EMPTY,
            Declared::Cdata | Declared::Rcdata => Progress::ONLY_TEXT,
            Declared::Model(particles) => {
                self.allowance.earn_model(particles.len());
                let start = self.graph.add(particles, &mut self.symbols);
                self.models.insert(row, start.clone());
                self.state_of(vec![start])
            }
        };
        self.starts[row as usize] = Some(start);
        start
    }

    #[cold]
    fn learn_step(&mut self, from: Progress, child: Symbol, slot: usize) -> Option<Progress> {
        let onward = &self.states[from.0 as usize].onward;
        let labels = self.symbols.labels(child);
        let mut points: Vec<Point> = labels.iter().flat_map(|&label| onward.by(label)).collect();
        points.sort_unstable();
        points.dedup();
        let to = match self.allowance.spend(points.len()) {
            _ if points.is_empty() => None,
            Some(()) => Some(self.state_of(points)),
            None => Some(Progress::ABANDONED),
        };
        self.states[from.0 as usize].steps.insert(slot, (child, to));
        to
    }

    fn state_of(&mut self, points: Vec<Point>) -> Progress {
        if let Some(&known) = self.by_points.get(&points) {
            return known;
        }
        let Some(onward) = self.graph.onward(&points, &mut self.allowance) else {
            return Progress::ABANDONED;
        };
        let state = Progress(self.states.len() as u32);
        self.states.push(State { onward, steps: Vec::new() });
        self.by_points.insert(points, state);
        state
    }
}
