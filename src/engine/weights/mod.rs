//! The fitted numbers behind evaluation and move ordering.
//!
//! Evaluation is a small network. Each shape has a vector, and a side's vectors are summed over the
//! empty cells into its accumulator. The two accumulators give a linear term and, clipped, feed one
//! hidden layer. Move ordering is a policy: a few terms that add up to a move's prior.

mod file;
mod head;
mod linear;
mod policy;

pub use head::{Activations, Head, LANES, add_scaled};
pub use linear::LinearTerms;
use policy::shape_term;
pub use policy::{MoveFeatures, NEARNESS_CLASSES, POLICY_TERMS, POLICY_UNIT, SHAPE_BLOCKS};

use super::{
    score::{SCORE_PER_LOGIT, Score},
    shape::Shape,
};

/// The integer that stands for 1.0 in a shape's vector and in the layers after it.
pub const VALUE_UNIT: f32 = 2048.0;

/// The sum of the vectors of one side's shapes.
pub type Accumulator = [i32; LANES];

#[derive(Clone)]
pub struct Weights {
    pub shapes: Box<[[i32; LANES]; Shape::TABLE_SIZE]>,
    pub head: Head,
    pub policy: Box<[i16; POLICY_TERMS]>,
}

impl Weights {
    pub fn zero() -> Weights {
        Weights {
            shapes: Box::new([[0; LANES]; Shape::TABLE_SIZE]),
            head: Head::default(),
            policy: Box::new([0; POLICY_TERMS]),
        }
    }

    /// Where tuning starts: longer and more open lines are better, and nothing else is known.
    pub fn untrained() -> Weights {
        const LINE_WORTH: [i32; 16] = [0, 0, 0, 0, 1, 2, 4, 5, 6, 5, 6, 14, 18, 16, 40, 80];
        // Each pair is for the mover, then for the other side.
        const VALUE_SCALES: [i32; 2] = [14, 10];
        const POLICY_SCALES: [i32; 2] = [10, 8];
        const MOST_POLICY_WORTH: i32 = 100;

        let mut weights = Weights::zero();
        for (number, lines) in Shape::all().enumerate() {
            let worths = lines.map(|line| LINE_WORTH[line as usize]);
            let worth = worths.iter().sum::<i32>() + worths[0] * worths[1] / 4;
            for side in 0..2 {
                weights.shapes[number][side] = VALUE_SCALES[side] * worth;
                let prior = POLICY_SCALES[side] * worth.min(MOST_POLICY_WORTH);
                for faces_fork in [false, true] {
                    weights.policy[shape_term(faces_fork, side, number)] = prior as i16;
                }
            }
        }
        weights
    }

    #[inline(always)]
    pub fn replace(&self, accumulator: &mut Accumulator, before: Shape, after: Shape) {
        let before = &self.shapes[before.number()];
        let after = &self.shapes[after.number()];
        for lane in 0..LANES {
            accumulator[lane] += after[lane] - before[lane];
        }
    }

    pub fn evaluate(&self, own: &Accumulator, other: &Accumulator) -> Score {
        let mut sums = [[0.0; LANES]; 2];
        for lane in 0..LANES {
            sums[0][lane] = own[lane] as f32 / VALUE_UNIT;
            sums[1][lane] = other[lane] as f32 / VALUE_UNIT;
        }
        (self.head.run(&sums).logit * SCORE_PER_LOGIT) as Score
    }

    #[inline(always)]
    pub fn prior(&self, features: &MoveFeatures) -> i32 {
        features
            .terms()
            .into_iter()
            .map(|term| i32::from(self.policy[term]))
            .sum()
    }
}
