//! Reads and applies the fitted weights of `model.txt`.

use std::sync::LazyLock;

use super::evidence::Evidence;
use super::measures::Measure;

/// How many blocks are measured at a time.
const BATCH: usize = 64;

pub static FITTED: LazyLock<Model> =
    LazyLock::new(|| Model::read(include_str!("model.txt")).expect("the built-in model is sound"));

pub struct Model(Vec<Pass>);

/// A logistic regression: a block's log-odds are the sum of the terms.
#[derive(Default)]
struct Pass {
    /// Those that its terms name.
    measures: Vec<Measure>,
    terms: Vec<Term>,
}

/// A weight times some measures.
struct Term {
    weight: f32,
    factors: Vec<Factor>,
}

struct Factor {
    /// A place in the pass's measures.
    measure: usize,
    /// Whether it is 1 less the measure.
    is_negated: bool,
}

impl Model {
    pub fn read(text: &str) -> Option<Model> {
        let known = Measure::all();
        let passes = text.split("[pass]").skip(1).map(|text| Pass::read(text, &known));
        passes.collect::<Option<_>>().map(Model)
    }

    /// Leaves the last pass's beliefs in the evidence.
    pub fn judge(&self, evidence: &mut Evidence<'_>) {
        for pass in &self.0 {
            evidence.believe(pass.beliefs(evidence));
        }
    }
}

impl Pass {
    /// A line is a term: `-0.8 own.linked * not in_core`.
    fn read(text: &str, known: &[(String, Measure)]) -> Option<Pass> {
        let (mut pass, mut names) = (Pass::default(), Vec::new());
        for line in text.lines().filter(|line| !line.is_empty()) {
            let (weight, factors) = line.split_once(' ').unwrap_or((line, ""));
            let mut term = Term { weight: weight.parse().ok()?, factors: Vec::new() };
            for factor in factors.split_terminator(" * ") {
                let name = factor.trim_start_matches("not ");
                let measure = names.iter().position(|&used| used == name).unwrap_or(names.len());
                if measure == names.len() {
                    names.push(name);
                    pass.measures.push(known.iter().find(|(known, _)| known == name)?.1);
                }
                term.factors.push(Factor { measure, is_negated: name != factor });
            }
            pass.terms.push(term);
        }
        Some(pass)
    }

    fn beliefs(&self, evidence: &Evidence<'_>) -> Vec<f32> {
        let mut scores = vec![0.0; evidence.page.blocks.len()];
        let mut columns = vec![[0.0; BATCH]; self.measures.len()];
        for (scores, first) in scores.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
            for (column, measure) in columns.iter_mut().zip(&self.measures) {
                measure.fill(&mut column[..scores.len()], evidence, first);
            }
            for term in &self.terms {
                let mut products = [term.weight; BATCH];
                for &Factor { measure, is_negated } in &term.factors {
                    for (product, &value) in products.iter_mut().zip(&columns[measure]) {
                        *product *= if is_negated { 1.0 - value } else { value };
                    }
                }
                scores.iter_mut().zip(products).for_each(|(score, product)| *score += product);
            }
        }
        scores.into_iter().map(|score: f32| 1.0 / (1.0 + (-score).exp())).collect()
    }
}
