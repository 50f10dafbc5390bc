//! Selectors as lists of steps, which an outline's index evaluates without a walk of the tree.

use std::fmt;
use std::ops::Range;

use super::content::Print;
use super::marks::{quoted, risk};
use super::outline::Page;

/// How many of the paths that are not ruled out are compared.
const MOST_COMPARED: usize = 96;

/// How a step's element stands to that of the step before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Descendant,
    Child,
    Next,
}

#[derive(Clone, PartialEq)]
pub(super) enum Condition<'a> {
    /// It has this mark as well.
    Also(&'a str),
    Lacks(&'a str),
    /// A descendant has this mark.
    Holds(&'a str),
    Position(usize),
    Says(String),
}

#[derive(Clone)]
pub(super) struct Step<'a> {
    relation: Relation,
    mark: &'a str,
    condition: Option<Condition<'a>>,
}

/// A selector that starts at some scope. With no steps it is the scope itself.
#[derive(Clone, Default)]
pub(super) struct Path<'a> {
    steps: Vec<Step<'a>>,
    pub risk: f32,
}

impl<'a> Path<'a> {
    /// The descendants that have a mark.
    pub fn to((mark, risk): (&'a str, f32)) -> Path<'a> {
        Path { steps: vec![Step { relation: Relation::Descendant, mark, condition: None }], risk }
    }

    /// An element by its name and its position.
    pub fn by_position(page: Page<'a>, place: usize) -> Path<'a> {
        let element = page.at(place);
        let (name, _) = page.mark(element.name);
        Path::to((name, 0.0)).with(Condition::Position(element.position), risk::POSITION)
    }

    /// The mark that all its matches have.
    pub fn last_mark(&self) -> Option<&'a str> {
        self.steps.last().map(|step| step.mark)
    }

    /// Narrows the last step.
    pub fn with(mut self, condition: Condition<'a>, risk: f32) -> Path<'a> {
        if let Some(last) = self.steps.last_mut() {
            last.condition = Some(condition);
        }
        Path { risk: self.risk + risk, ..self }
    }

    pub fn then(&self, relation: Relation, next: &Path<'a>) -> Path<'a> {
        let mut steps = [&self.steps[..], &next.steps].concat();
        if let Some(first) = steps.get_mut(self.steps.len()) {
            first.relation = relation;
        }
        Path { steps, risk: self.risk + next.risk }
    }

    /// Whether a step goes by position.
    pub fn has_position(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.condition, Some(Condition::Position(_))))
    }

    /// What it finds from `scope`, in document order.
    pub fn find(&self, page: Page<'_>, scope: usize) -> Vec<usize> {
        let mut found = vec![scope];
        for step in &self.steps {
            if found.is_empty() {
                break;
            }
            let is_found = |place: usize| found.binary_search(&place).is_ok();
            // The candidates come in order, so one sweep finds how far the earlier matches reach.
            let (mut earlier, mut reach) = (found.iter().peekable(), 0);
            let span = match step.relation {
                Relation::Next => page.extent(scope),
                _ => found[0]..found.iter().map(|&it| page.at(it).end).max().unwrap_or_default(),
            };
            let candidates = marked(page, step.mark, span).iter().copied().filter(|&place| {
                let is_related = match step.relation {
                    Relation::Child => is_found(page.at(place).parent),
                    Relation::Next => page.at(place).previous.is_some_and(is_found),
                    Relation::Descendant => {
                        while let Some(&above) = earlier.next_if(|&&it| it < place) {
                            reach = reach.max(page.at(above).end);
                        }
                        place < reach
                    }
                };
                is_related && step.condition.as_ref().is_none_or(|it| it.holds(page, place))
            });
            found = candidates.collect();
        }
        found
    }
}

/// The elements of `span`, after its first, that have a mark.
fn marked<'p>(page: Page<'p>, mark: &str, span: Range<usize>) -> &'p [usize] {
    let all = page.elements_with(mark);

    &all[all.partition_point(|&it| it <= span.start)..all.partition_point(|&it| it < span.end)]
}

impl Condition<'_> {
    fn holds(&self, page: Page<'_>, place: usize) -> bool {
        let has = |mark| page.elements_with(mark).binary_search(&place).is_ok();
        match self {
            Condition::Also(mark) => has(mark),
            Condition::Lacks(mark) => !has(mark),
            Condition::Holds(mark) => !marked(page, mark, page.extent(place)).is_empty(),
            Condition::Position(position) => page.at(place).position == *position,
            Condition::Says(label) => page.at(place).content.text == Print::of(label),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (count, Step { relation, mark, condition }) in self.steps.iter().enumerate() {
            let combinator = match relation {
                Relation::Descendant => "",
                Relation::Child => "> ",
                Relation::Next => "+ ",
            };
            write!(f, "{}{combinator}{mark}", if count > 0 { " " } else { "" })?;
            match condition {
                None => Ok(()),
                Some(Condition::Also(mark)) => f.write_str(mark),
                Some(Condition::Lacks(mark)) => write!(f, ":not({mark})"),
                Some(Condition::Holds(mark)) => write!(f, ":has({mark})"),
                Some(Condition::Position(position)) => write!(f, ":nth-child({position})"),
                Some(Condition::Says(label)) => write!(f, ":contains({})", quoted(label)),
            }?;
        }
        Ok(())
    }
}

/// Tries `paths` from the safest on, and gives the one whose risk and `fault` are least together.
/// A fault is never negative, and `None` rules a path out.
pub(super) fn best<'a>(
    mut paths: Vec<Path<'a>>,
    mut fault: impl FnMut(&Path<'a>) -> Option<f32>,
) -> Option<Path<'a>> {
    paths.sort_by(|a, b| a.risk.total_cmp(&b.risk));
    let (mut best, mut least, mut compared) = (None, f32::INFINITY, 0);
    for path in paths {
        if path.risk >= least || compared == MOST_COMPARED {
            break;
        }
        let Some(total) = fault(&path).map(|it| it + path.risk) else { continue };
        compared += 1;
        if total < least {
            (best, least) = (Some(path), total);
        }
    }
    best
}
