//! Evaluates a position incrementally. An evaluator may lag behind its position, since many positions
//! are never evaluated.

mod by_network;
mod by_shapes;
mod layer;
mod surroundings;

use std::sync::Arc;

pub use by_network::{ByNetwork, Instructions};
pub use by_shapes::{ByShapes, ShapeChange};

use super::weights::Valuation;

#[derive(Clone)]
pub enum Evaluator {
    Network(Box<ByNetwork>),
    Shapes(ByShapes),
}

impl Evaluator {
    /// An evaluator for an array of `points`, in which a cell lies `stride` after the one below it.
    pub fn new(valuation: &Valuation, points: usize, stride: usize) -> Evaluator {
        match valuation {
            Valuation::Network(network) => Evaluator::Network(Box::new(ByNetwork::new(
                Arc::clone(network),
                points,
                stride,
            ))),
            Valuation::Shapes(values) => Evaluator::Shapes(ByShapes::new(Arc::clone(values))),
        }
    }

    /// Forgets whatever came after the first `moves` moves.
    #[inline(always)]
    pub fn truncate(&mut self, moves: usize) {
        match self {
            Evaluator::Network(evaluator) => evaluator.truncate(moves),
            Evaluator::Shapes(evaluator) => evaluator.truncate(moves),
        }
    }
}
