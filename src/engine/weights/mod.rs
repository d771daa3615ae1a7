//! The fitted numbers behind evaluation and move ordering.

mod file;
mod linear;
mod policy;
mod shape_values;

use std::sync::Arc;

pub use file::{Trained, WIN_LENGTHS};
pub use linear::LinearTerms;
pub use policy::{MoveFeatures, NEARNESS_CLASSES, SHAPE_BLOCKS, ShapePolicy};
pub use shape_values::ShapeValues;

use super::network::Network;

#[derive(Clone)]
pub struct Weights {
    /// For the prover and for play without a search. A search uses it only if it has no network.
    pub policy: Arc<ShapePolicy>,
    pub valuation: Valuation,
}

#[derive(Clone)]
pub enum Valuation {
    Network(Arc<Network>),
    Shapes(Arc<ShapeValues>),
}

impl Weights {
    pub fn suit(&self, win_length: u8) -> bool {
        match &self.valuation {
            Valuation::Network(network) => network.win_length == win_length,
            Valuation::Shapes(_) => true,
        }
    }
}
