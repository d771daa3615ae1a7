//! Fitting move ordering to the moves that the search chose, by cross-entropy.

use super::{
    Model,
    factored::{Factored, Parameters},
};
use crate::engine::{
    Point, Position, Shape,
    weights::{POLICY_TERMS, POLICY_UNIT, SHAPE_BLOCKS, Weights},
};

/// The policy terms of every move in a position, the chosen move first.
pub struct PolicySample(Vec<[u16; 5]>);

impl PolicySample {
    pub fn of(position: &Position, moves: &[Point], best: Point) -> Option<PolicySample> {
        let chosen = moves.iter().position(|&point| point == best)?;
        let features = position.move_features();
        let mut terms: Vec<_> = moves
            .iter()
            .map(|&point| features(point).terms().map(|term| term as u16))
            .collect();
        terms.swap(0, chosen);
        Some(PolicySample(terms))
    }
}

pub struct PolicyModel {
    /// One lane for each of the blocks of shape terms that start the policy.
    shapes: Factored<SHAPE_BLOCKS>,
    /// The whole policy. Its shape terms are only a copy, overwritten at each step.
    terms: Parameters,
    /// Of each move of the latest sample.
    odds: Vec<f32>,
}

impl PolicyModel {
    pub fn new() -> PolicyModel {
        PolicyModel {
            shapes: Factored::new(|| 0.0),
            terms: Parameters::new(vec![0.0; POLICY_TERMS]),
            odds: Vec::new(),
        }
    }

    pub fn write(&self, weights: &mut Weights) {
        for (weight, value) in weights.policy.iter_mut().zip(&self.terms.values) {
            *weight = (value * POLICY_UNIT).round() as i16;
        }
    }
}

impl Model for PolicyModel {
    type Sample = PolicySample;
    const BATCH: usize = 256;
    const EPOCHS: usize = 3;
    const RATE: f32 = 0.008;

    fn observe(&mut self, sample: &PolicySample) -> f32 {
        self.odds.clear();
        for terms in &sample.0 {
            let values = terms.map(|term| self.terms.values[usize::from(term)]);
            self.odds.push(values.iter().sum::<f32>().exp());
        }
        let total: f32 = self.odds.iter().sum();
        for (at, terms) in sample.0.iter().enumerate() {
            let error = self.odds[at] / total - f32::from(at == 0);
            for &term in terms {
                self.terms.gradients[usize::from(term)] += error;
            }
        }
        (total / self.odds[0]).ln()
    }

    fn step(&mut self, rate: f32) {
        let term = |block: usize, number: usize| block * Shape::TABLE_SIZE + number;
        for (number, gradient) in self.shapes.gradients.iter_mut().enumerate() {
            *gradient = std::array::from_fn(|block| self.terms.gradients[term(block, number)]);
        }
        self.shapes.step(rate);
        self.terms.step(rate);
        for (number, vector) in self.shapes.vectors.iter().enumerate() {
            for (block, &value) in vector.iter().enumerate() {
                self.terms.values[term(block, number)] = value;
            }
        }
    }
}
