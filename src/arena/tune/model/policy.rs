//! The shape policy under training.

use super::{
    arithmetic::{choice_loss, to_integer},
    factored::Factored,
    parameters::Parameters,
};
use crate::{
    engine::{
        Shape,
        score::POLICY_UNIT,
        weights::{MoveFeatures, SHAPE_BLOCKS, ShapePolicy},
    },
    game::Cell,
};

const RATE: f32 = 0.008;

pub struct PolicyModel {
    /// One lane for each of the blocks of shape terms that start the policy.
    shapes: Factored<SHAPE_BLOCKS>,
    /// The whole policy. Its shape terms are only a copy, overwritten at each step.
    terms: Parameters<1>,
    logits: Vec<f32>,
}

fn shape_term(block: usize, number: usize) -> usize {
    block * Shape::TABLE_SIZE + number
}

impl PolicyModel {
    pub fn new(start: &ShapePolicy) -> PolicyModel {
        let terms = start.0.map(|term| f32::from(term) / POLICY_UNIT);
        let row = |number| std::array::from_fn(|block| terms[shape_term(block, number)]);
        PolicyModel {
            shapes: Factored::by_shape((0..Shape::COUNT).map(row).collect()),
            terms: Parameters::new(terms.iter().map(|&term| [term]).collect()),
            logits: Vec::new(),
        }
    }

    pub fn to_integers(&self) -> ShapePolicy {
        let mut policy = ShapePolicy::zero();
        for (term, &[value]) in policy.0.iter_mut().zip(&self.terms.values) {
            *term = to_integer(value, POLICY_UNIT);
        }
        policy
    }

    /// The loss on `moves`, of which the first is the best. Its gradient waits for the next `step`.
    pub fn observe(&mut self, moves: &[(Cell, MoveFeatures)]) -> f32 {
        self.logits.clear();
        for (_, features) in moves {
            let values = features.terms().map(|term| self.terms.values[term][0]);
            self.logits.push(values.iter().sum());
        }
        let loss = choice_loss(&mut self.logits);
        for ((_, features), error) in moves.iter().zip(&self.logits) {
            for term in features.terms() {
                self.terms.gradients[term][0] += error;
            }
        }
        loss
    }

    #[inline(always)]
    pub fn step(&mut self, rate_share: f32) {
        for (number, gradient) in self.shapes.gradients.iter_mut().enumerate() {
            let of_block = |block| self.terms.gradients[shape_term(block, number)][0];
            *gradient = std::array::from_fn(of_block);
        }
        self.shapes.step(rate_share * RATE);
        self.terms.step(rate_share * RATE);
        for (number, row) in self.shapes.rows.iter().enumerate() {
            for (block, &value) in row.iter().enumerate() {
                self.terms.values[shape_term(block, number)] = [value];
            }
        }
    }
}
