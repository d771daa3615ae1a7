//! The network, kept in step with a line of play. It sees shapes change and nothing of the board.

use std::sync::Arc;

use super::{
    score::Score,
    shape::Shape,
    weights::{Accumulator, MoveFeatures, Weights},
};
use crate::game::Mark;

/// A point's shapes, for X and for O, before a stone and after it.
#[derive(Clone, Copy)]
pub struct ShapeChange<'a> {
    pub before: &'a [Shape; 2],
    pub after: &'a [Shape; 2],
}

/// It may lag behind the position, since many positions are left without being evaluated.
#[derive(Clone)]
pub struct Evaluator {
    weights: Arc<Weights>,
    /// X's and O's, on the empty board and then after each move seen.
    accumulators: Vec<[Accumulator; 2]>,
}

impl Evaluator {
    pub fn new(weights: Arc<Weights>) -> Evaluator {
        Evaluator {
            weights,
            accumulators: vec![Default::default()],
        }
    }

    pub fn moves_seen(&self) -> usize {
        self.accumulators.len() - 1
    }

    /// Sees the next move, as the shapes that it changed.
    #[inline(always)]
    pub fn push<'a>(&mut self, changes: impl Iterator<Item = ShapeChange<'a>> + Clone) {
        let mut accumulators = self.accumulators[self.moves_seen()];
        for (side, accumulator) in accumulators.iter_mut().enumerate() {
            for change in changes.clone() {
                self.weights
                    .replace(accumulator, change.before[side], change.after[side]);
            }
        }
        self.accumulators.push(accumulators);
    }

    /// Forgets all but the first `moves` moves.
    pub fn truncate(&mut self, moves: usize) {
        self.accumulators.truncate(moves + 1);
    }

    /// The estimate for `turn` after the moves seen.
    pub fn evaluate(&self, turn: Mark) -> Score {
        let accumulators = &self.accumulators[self.moves_seen()];
        let own = &accumulators[turn.index()];
        let other = &accumulators[(!turn).index()];
        self.weights.evaluate(own, other)
    }

    #[inline(always)]
    pub fn prior(&self, features: &MoveFeatures) -> i32 {
        self.weights.prior(features)
    }
}
