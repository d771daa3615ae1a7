//! Builds weights without a network from linear terms, such as the Rival's.

use std::sync::Arc;

use strum::VariantArray;

use super::{
    NEARNESS_CLASSES, ShapePolicy, ShapeValues, Valuation, Weights,
    policy::{nearness_term, pair_term, shape_term},
};
use crate::engine::{Line, Shape, Threat, score::POLICY_UNIT};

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
        let values = ShapeValues::new(terms.tempo(), |side, lines| terms.value(side, lines));
        Weights {
            policy: Arc::new(policy(terms)),
            valuation: Valuation::Shapes(Arc::new(values)),
        }
    }
}

fn policy(terms: &impl LinearTerms) -> ShapePolicy {
    let mut policy = ShapePolicy::zero();
    let mut set = |term: usize, logit: f32| policy.0[term] = (logit * POLICY_UNIT).round() as i16;
    for (number, lines) in Shape::all().enumerate() {
        for side in 0..2 {
            for faces_fork in [false, true] {
                let term = shape_term(faces_fork, side, number);
                set(term, terms.shape_prior(faces_fork, side, lines));
            }
        }
    }
    for &threat in Threat::VARIANTS {
        for &other in Threat::VARIANTS {
            set(pair_term(threat, other), terms.pair_prior(threat, other));
        }
        for side in 0..2 {
            for class in 0..NEARNESS_CLASSES as u8 {
                let term = nearness_term(side, threat, class);
                set(term, terms.nearness_prior(side, threat, class));
            }
        }
    }
    policy
}
