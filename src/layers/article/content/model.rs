//! Reads and applies the fitted weights of `model.txt`.

use std::ops::Mul;
use std::sync::LazyLock;

use super::evidence::Evidence;
use super::measures::Measure;

pub static FITTED: LazyLock<Model> =
    LazyLock::new(|| Model::read(include_str!("model.txt")).expect("the built-in model is sound"));

/// Each pass is a logistic regression: a block's log-odds are the sum of its terms.
pub struct Model {
    passes: Vec<Vec<Term>>,
}

/// A weight, and what it is multiplied by: `-0.8 own.linked * core.bulk`.
struct Term {
    weight: f32,
    product: Product,
}

/// Some measures times each other. Without any it is 1.
pub struct Product(Vec<Measure>);

impl Model {
    pub fn read(text: &str) -> Option<Model> {
        let pass = |text: &str| {
            let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            lines.map(Term::read).collect()
        };
        Some(Model { passes: text.split("[pass]").skip(1).map(pass).collect::<Option<_>>()? })
    }

    /// Leaves the last pass's beliefs in the evidence.
    pub fn judge(&self, evidence: &mut Evidence<'_>) {
        let count = evidence.page.blocks.len();
        let mut columns = Columns::new(count);
        for terms in &self.passes {
            let mut scores = vec![0.0; count];
            for Term { weight, product } in terms {
                product.add(*weight, &mut scores, &mut columns, evidence);
            }
            evidence.believe(scores.into_iter().map(logistic).collect());
        }
    }
}

/// Room for the values of one term.
pub struct Columns {
    product: Vec<f32>,
    factor: Vec<f32>,
    spare: Vec<f32>,
}

impl Columns {
    pub fn new(blocks: usize) -> Columns {
        let [product, factor, spare] = [(); 3].map(|()| vec![0.0; blocks]);
        Columns { product, factor, spare }
    }
}

impl Term {
    fn read(line: &str) -> Option<Term> {
        let (weight, product) = line.split_once(' ').unwrap_or((line, ""));
        Some(Term { weight: weight.parse().ok()?, product: Product::read(product)? })
    }
}

impl Product {
    pub fn read(text: &str) -> Option<Product> {
        text.split_terminator(" * ").map(Measure::named).collect::<Option<_>>().map(Product)
    }

    /// Adds its value times `weight` to the score of each block.
    pub fn add(
        &self,
        weight: f32,
        scores: &mut [f32],
        columns: &mut Columns,
        evidence: &Evidence<'_>,
    ) {
        let weight = self.0.iter().filter_map(|it| it.constant(evidence)).fold(weight, f32::mul);
        if weight == 0.0 {
            return;
        }
        let Columns { product, factor, spare } = columns;
        let mut varying = self.0.iter().filter(|measure| measure.constant(evidence).is_none());
        match varying.next() {
            Some(first) => first.write(evidence, product, spare),
            None => product.fill(1.0),
        }
        for measure in varying {
            measure.write(evidence, factor, spare);
            product.iter_mut().zip(&*factor).for_each(|(value, factor)| *value *= factor);
        }
        scores.iter_mut().zip(&*product).for_each(|(score, value)| *score += weight * value);
    }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
