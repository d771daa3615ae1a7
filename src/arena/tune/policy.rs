//! Fitting move ordering to the moves that the search chose, by cross-entropy.

use super::{
    Model,
    factored::{Factored, Parameters},
};
use crate::engine::{
    Point, Position, Shape,
    weights::{POLICY_TERMS, POLICY_UNIT, SHAPE_BLOCKS, Weights},
};

/// The policy entries of every move in a position, the chosen move first.
pub struct PolicySample(Vec<[u16; 5]>);

impl PolicySample {
    pub fn of(position: &Position, moves: &[Point], best: Point) -> Option<PolicySample> {
        let (features, chosen) = (
            position.move_features(),
            moves.iter().position(|&point| point == best)?,
        );
        let mut terms: Vec<_> = moves
            .iter()
            .map(|&point| features(point).terms().map(|term| term as u16))
            .collect();
        terms.swap(0, chosen);
        Some(PolicySample(terms))
    }
}

pub struct PolicyModel {
    /// One lane for each of the four tables of shapes that start the policy.
    shapes: Factored<SHAPE_BLOCKS>,
    /// The whole policy. Its tables of shapes are only a copy, overwritten at each step.
    terms: Parameters,
    chances: Vec<f32>,
}

impl PolicyModel {
    pub fn new() -> PolicyModel {
        PolicyModel {
            shapes: Factored::new(|| 0.0),
            terms: Parameters::new(vec![0.0; POLICY_TERMS]),
            chances: Vec::new(),
        }
    }

    pub fn write(&self, weights: &mut Weights) {
        weights
            .policy
            .iter_mut()
            .zip(&self.terms.values)
            .for_each(|(slot, value)| *slot = (value * POLICY_UNIT).round() as i16);
    }
}

impl Model for PolicyModel {
    type Sample = PolicySample;
    const BATCH: usize = 256;
    const EPOCHS: usize = 3;
    const RATE: f32 = 0.008;

    fn observe(&mut self, sample: &PolicySample) -> f32 {
        let Parameters {
            values, gradients, ..
        } = &mut self.terms;
        self.chances.clear();
        self.chances.extend(sample.0.iter().map(|terms| {
            terms
                .iter()
                .map(|&term| values[usize::from(term)])
                .sum::<f32>()
                .exp()
        }));
        let total: f32 = self.chances.iter().sum();
        for (at, (terms, odds)) in sample.0.iter().zip(&self.chances).enumerate() {
            let error = odds / total - f32::from(at == 0);
            terms
                .iter()
                .for_each(|&term| gradients[usize::from(term)] += error);
        }
        (total / self.chances[0]).ln()
    }

    fn step(&mut self, rate: f32) {
        let entries = || {
            (0..4).flat_map(|table| {
                (0..Shape::COUNT)
                    .map(move |number| (table, number, table * Shape::TABLE_SIZE + number))
            })
        };
        entries().for_each(|(table, number, term)| {
            self.shapes.gradients[number][table] = self.terms.gradients[term]
        });
        self.shapes.step(rate);
        self.terms.step(rate);
        entries().for_each(|(table, number, term)| {
            self.terms.values[term] = self.shapes.vectors[number][table]
        });
    }
}
