//! Weights without a hidden layer, from terms that were fitted elsewhere.

use strum::VariantArray;

use super::{
    NEARNESS_CLASSES, POLICY_UNIT, VALUE_UNIT, Weights,
    policy::{nearness_term, pair_term, shape_term},
};
use crate::engine::{Line, Shape, Threat};

/// Terms that add up to log odds. Side 0 is the mover, and `lines` are strongest first.
pub trait LinearTerms {
    /// What having the move is worth.
    fn tempo(&self) -> f32;
    /// What each cell that offers `side` these lines is worth to the mover.
    fn value(&self, side: usize, lines: [Line; 4]) -> f32;
    fn shape_prior(&self, faces_fork: bool, side: usize, lines: [Line; 4]) -> f32;
    fn pair_prior(&self, own: Threat, other: Threat) -> f32;
    fn nearness_prior(&self, side: usize, threat: Threat, class: u8) -> f32;
}

impl Weights {
    pub fn linear(terms: &impl LinearTerms) -> Weights {
        let value = |logit: f32| (logit * VALUE_UNIT).round() as i32;
        let prior = |logit: f32| (logit * POLICY_UNIT).round() as i16;
        let mut weights = Weights::zero();
        weights.head.tempo = terms.tempo();
        for (number, lines) in Shape::all().enumerate() {
            // The head adds the mover's first lane, and subtracts the other side's second.
            weights.shapes[number][0] = value(terms.value(0, lines));
            weights.shapes[number][1] = -value(terms.value(1, lines));
            for side in 0..2 {
                for faces_fork in [false, true] {
                    weights.policy[shape_term(faces_fork, side, number)] =
                        prior(terms.shape_prior(faces_fork, side, lines));
                }
            }
        }
        for &threat in Threat::VARIANTS {
            for &other in Threat::VARIANTS {
                weights.policy[pair_term(threat, other)] = prior(terms.pair_prior(threat, other));
            }
            for side in 0..2 {
                for class in 0..NEARNESS_CLASSES as u8 {
                    weights.policy[nearness_term(side, threat, class)] =
                        prior(terms.nearness_prior(side, threat, class));
                }
            }
        }
        weights
    }
}
