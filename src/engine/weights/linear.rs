//! Weights without a network, from terms that were set elsewhere.

use std::sync::Arc;

use strum::VariantArray;

use super::{
    NEARNESS_CLASSES, POLICY_UNIT, ShapePolicy, Valuation, Weights,
    policy::{nearness_term, pair_term, shape_term},
};
use crate::{
    engine::{
        Line, Shape, Threat,
        score::{SCORE_PER_LOGIT, Score},
    },
    game::Mark,
};

/// The integer that stands for log odds of 1.0 in a shape's value.
const VALUE_UNIT: f32 = 2048.0;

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

/// What each shape is worth to the side to move.
pub struct ShapeValues {
    /// When it is the mover's, and when it is the other side's.
    values: Box<[[i32; 2]; Shape::TABLE_SIZE]>,
    tempo: f32,
}

impl ShapeValues {
    /// The arguments are as in `LinearTerms`.
    pub fn new(tempo: f32, worth: impl Fn(usize, [Line; 4]) -> f32) -> ShapeValues {
        let mut values = Box::new([[0; 2]; Shape::TABLE_SIZE]);
        for (value, lines) in values.iter_mut().zip(Shape::all()) {
            *value = [0, 1].map(|side| (worth(side, lines) * VALUE_UNIT).round() as i32);
        }
        ShapeValues { values, tempo }
    }

    /// Of a cell with these shapes for X and for O.
    #[inline(always)]
    pub fn of(&self, shapes: &[Shape; 2], mover: Mark) -> i32 {
        let own = shapes[mover.index()];
        let other = shapes[(!mover).index()];
        self.values[own.number()][0] + self.values[other.number()][1]
    }

    /// Of a board whose cells add up to `sum`.
    pub fn score(&self, sum: i32) -> Score {
        ((sum as f32 / VALUE_UNIT + self.tempo) * SCORE_PER_LOGIT) as Score
    }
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
