//! Reads and applies the fitted rules of `model.txt`.

use std::sync::LazyLock;

use super::evidence::Evidence;
use super::measures::Measure;

/// How many blocks are judged side by side, in vector registers.
const LANES: usize = 32;

pub static FITTED: LazyLock<Model> =
    LazyLock::new(|| Model::read(include_str!("model.txt")).expect("the built-in model is sound"));

pub struct Model(Vec<Pass>);

#[derive(Default)]
struct Pass {
    /// Those that its rules name.
    measures: Vec<Measure>,
    rules: Vec<Rule>,
}

/// Adds to the log-odds of the blocks that meet all its conditions.
struct Rule {
    weight: f32,
    conditions: Vec<Condition>,
}

struct Condition {
    /// A place in the pass's measures.
    measure: usize,
    is_above: bool,
    bound: f32,
}

impl Model {
    pub fn read(text: &str) -> Option<Model> {
        let known = Measure::all();
        let passes = text.split("[pass]").skip(1).map(|text| Pass::read(text, &known));
        passes.collect::<Option<_>>().map(Model)
    }

    /// Leaves the last pass's beliefs in the evidence.
    pub fn judge(&self, evidence: &mut Evidence<'_>) {
        let mut scores = vec![0.0; evidence.beliefs.len()];
        for pass in &self.0 {
            pass.add_to(&mut scores, evidence);
            evidence.believe(scores.iter().map(|score| 1.0 / (1.0 + (-score).exp())).collect());
        }
    }
}

impl Pass {
    /// A line is a weight and its conditions: `-0.8 own.linked > 0.5, not in_core`.
    fn read(text: &str, known: &[(String, Measure)]) -> Option<Pass> {
        let (mut pass, mut names) = (Pass::default(), Vec::new());
        for line in text.lines().filter(|line| !line.is_empty()) {
            let (weight, conditions) = line.split_once(' ').unwrap_or((line, ""));
            let mut rule = Rule { weight: weight.parse().ok()?, conditions: Vec::new() };
            for condition in conditions.split_terminator(',') {
                let (name, is_above, bound) = match condition.split_whitespace().collect::<Vec<_>>()
                    [..]
                {
                    [name] => (name, true, 0.5),
                    ["not", name] => (name, false, 0.5),
                    [name, sign @ (">" | "<="), bound] => (name, sign == ">", bound.parse().ok()?),
                    _ => return None,
                };
                let measure = names.iter().position(|&used| used == name).unwrap_or(names.len());
                if measure == names.len() {
                    names.push(name);
                    pass.measures.push(known.iter().find(|(known, _)| known == name)?.1);
                }
                rule.conditions.push(Condition { measure, is_above, bound });
            }
            pass.rules.push(rule);
        }
        Some(pass)
    }

    fn add_to(&self, scores: &mut [f32], evidence: &Evidence<'_>) {
        let mut columns = vec![[0.0; LANES]; self.measures.len()];
        for (scores, first) in scores.chunks_mut(LANES).zip((0..).step_by(LANES)) {
            for (column, measure) in columns.iter_mut().zip(&self.measures) {
                let places = column.iter_mut().zip(first..first + scores.len());
                places.for_each(|(value, block)| *value = measure.of(evidence, block));
            }
            for rule in &self.rules {
                let mut weights = [rule.weight; LANES];
                for &Condition { measure, is_above, bound } in &rule.conditions {
                    for (weight, &value) in weights.iter_mut().zip(&columns[measure]) {
                        *weight = if (value > bound) == is_above { *weight } else { 0.0 };
                    }
                }
                scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight);
            }
        }
    }
}
