//! The weights and the number of threads that a computer player searches with.

use crate::engine::weights::Weights;

#[derive(Clone)]
pub struct EngineOptions {
    /// `None` for the shipped weights.
    pub weights: Option<Weights>,
    pub threads: usize,
}

impl Default for EngineOptions {
    fn default() -> EngineOptions {
        EngineOptions {
            weights: None,
            threads: 1,
        }
    }
}

impl EngineOptions {
    /// A network serves only the win length that it was trained for.
    pub fn weights(&self, win_length: u8) -> Weights {
        match &self.weights {
            Some(own) if own.suit(win_length) => own.clone(),
            _ => Weights::shipped(win_length),
        }
    }
}
