//! A quick opinion of a move, from its shapes alone: a few terms that add up to its prior.

use crate::engine::shape::{Shape, Threat};

pub const NEARNESS_CLASSES: usize = 9;

/// The policy starts with a term for every shape, for either side, facing a fork or not.
pub const SHAPE_BLOCKS: usize = 4;
const FIRST_PAIR_TERM: usize = SHAPE_BLOCKS * Shape::TABLE_SIZE;
const FIRST_NEARNESS_TERM: usize = FIRST_PAIR_TERM + Threat::COUNT * Threat::COUNT;
const NEARNESS_TERMS_A_SIDE: usize = Threat::COUNT * NEARNESS_CLASSES;
pub const POLICY_TERMS: usize = FIRST_NEARNESS_TERM + 2 * NEARNESS_TERMS_A_SIDE;

#[derive(Clone)]
pub struct ShapePolicy(pub Box<[i16; POLICY_TERMS]>);

impl ShapePolicy {
    pub fn zero() -> ShapePolicy {
        ShapePolicy(Box::new([0; POLICY_TERMS]))
    }

    #[inline(always)]
    pub fn prior(&self, features: &MoveFeatures) -> i32 {
        let terms = features.terms().into_iter();
        terms.map(|term| i32::from(self.0[term])).sum()
    }
}

/// All that this policy knows about a move. Each pair is for the mover, then for the other side.
#[derive(Clone, Copy, Debug)]
pub struct MoveFeatures {
    pub shapes: [Shape; 2],
    /// How near the move is to that side's last stone; zero is far.
    pub nearness: [u8; 2],
    pub faces_fork: bool,
}

impl MoveFeatures {
    #[inline(always)]
    pub fn terms(&self) -> [usize; 5] {
        let threat = |side: usize| self.shapes[side].threat();
        let shape = |side: usize| shape_term(self.faces_fork, side, self.shapes[side].number());
        let pair = pair_term(threat(0), threat(1));
        let nearness = |side: usize| nearness_term(side, threat(side), self.nearness[side]);
        [shape(0), shape(1), pair, nearness(0), nearness(1)]
    }
}

/// The term of a shape, for the mover (side 0) or the other side.
pub fn shape_term(faces_fork: bool, side: usize, shape_number: usize) -> usize {
    (2 * usize::from(faces_fork) + side) * Shape::TABLE_SIZE + shape_number
}

#[inline(always)]
pub fn pair_term(own: Threat, other: Threat) -> usize {
    FIRST_PAIR_TERM + own as usize * Threat::COUNT + other as usize
}

#[inline(always)]
pub fn nearness_term(side: usize, threat: Threat, class: u8) -> usize {
    FIRST_NEARNESS_TERM
        + side * NEARNESS_TERMS_A_SIDE
        + threat as usize * NEARNESS_CLASSES
        + usize::from(class)
}
