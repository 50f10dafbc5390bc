//! Reads and applies the fitted weights of `model.txt`.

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
        for terms in &self.passes {
            let mut scores = vec![0.0; evidence.page.blocks.len()];
            let mut values = scores.clone();
            for Term { weight, product } in terms {
                values.fill(*weight);
                product.scale(&mut values, evidence);
                scores.iter_mut().zip(&values).for_each(|(score, value)| *score += value);
            }
            evidence.believe(scores.into_iter().map(logistic).collect());
        }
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

    /// Multiplies the value of each block by the product.
    pub fn scale(&self, values: &mut [f32], evidence: &Evidence<'_>) {
        self.0.iter().for_each(|measure| measure.scale(values, evidence));
    }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
