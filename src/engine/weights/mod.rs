//! The fitted numbers behind evaluation and move ordering.
//!
//! Evaluation is a small network. Each shape has a vector, and a side's vectors are summed over the
//! empty cells. The two sums give a linear term and, clipped, feed one hidden layer.

mod file;

use super::{
    line::Line,
    position::MoveFeatures,
    score::{POINTS_PER_LOGIT, Score},
    shape::{Shape, Threat},
};

pub const LANES: usize = 16;
pub const HIDDEN: usize = 16;
pub const NEARNESS_CLASSES: usize = 9;
/// The integer that stands for 1.0 in a shape's vector and in the layers after it.
pub const VALUE_UNIT: f32 = 2048.0;
/// A move whose promise is higher by this much is e times as likely to be the best.
pub const POLICY_UNIT: f32 = 64.0;

pub type Sums = [i32; LANES];

/// The layers after the sums.
#[derive(Clone, Debug, Default)]
pub struct Head {
    pub lane_bias: [f32; LANES],
    /// From each of the mover's lanes, then each of the other side's.
    pub hidden: [[f32; HIDDEN]; 2 * LANES],
    pub hidden_bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
    pub tempo: f32,
}

/// The intermediate values of one evaluation, which fitting needs too.
pub struct Activations {
    pub inputs: [f32; 2 * LANES],
    pub hidden: [f32; HIDDEN],
    /// The log odds that the side to move wins.
    pub logit: f32,
}

impl Head {
    #[inline(always)]
    pub fn run(&self, sums: &[[f32; LANES]; 2]) -> Activations {
        let mut inputs = [0.0; 2 * LANES];
        for (inputs, sums) in inputs.chunks_exact_mut(LANES).zip(sums) {
            for lane in 0..LANES {
                inputs[lane] = (sums[lane] + self.lane_bias[lane]).clamp(0.0, 1.0);
            }
        }
        // Two running sums halve the chain of dependent additions.
        let (mut hidden, mut second) = (self.hidden_bias, [0.0; HIDDEN]);
        for lane in 0..LANES {
            add_scaled(&mut hidden, &self.hidden[lane], inputs[lane]);
            add_scaled(
                &mut second,
                &self.hidden[LANES + lane],
                inputs[LANES + lane],
            );
        }
        for unit in 0..HIDDEN {
            hidden[unit] = (hidden[unit] + second[unit]).max(0.0);
        }
        let combined: f32 = hidden
            .iter()
            .zip(&self.output)
            .map(|(value, weight)| value * weight)
            .sum();
        Activations {
            inputs,
            hidden,
            logit: sums[0][0] - sums[1][1] + self.tempo + combined,
        }
    }

    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let Head {
            lane_bias,
            hidden,
            hidden_bias,
            output,
            tempo,
        } = self;
        lane_bias
            .iter_mut()
            .chain(hidden.as_flattened_mut())
            .chain(hidden_bias)
            .chain(output)
            .chain([tempo])
    }
}

#[inline(always)]
pub fn add_scaled<const WIDTH: usize>(sum: &mut [f32; WIDTH], vector: &[f32; WIDTH], scale: f32) {
    for lane in 0..WIDTH {
        sum[lane] += scale * vector[lane];
    }
}

const SHAPE_TERMS: usize = 4 * Shape::TABLE_SIZE;
const PAIR_TERMS: usize = Threat::COUNT * Threat::COUNT;
const NEARNESS_TERMS: usize = Threat::COUNT * NEARNESS_CLASSES;
pub const POLICY_TERMS: usize = SHAPE_TERMS + PAIR_TERMS + 2 * NEARNESS_TERMS;

impl MoveFeatures {
    /// The policy entries that add up to a move's promise. The first two are the shapes' own.
    #[inline(always)]
    pub fn terms(&self) -> [usize; 5] {
        let threats = [
            self.shapes[0].threat() as usize,
            self.shapes[1].threat() as usize,
        ];
        let shape = |side: usize| shape_term(self.faces_fork, side, self.shapes[side].number());
        let near = |side: usize| {
            SHAPE_TERMS
                + PAIR_TERMS
                + side * NEARNESS_TERMS
                + threats[side] * NEARNESS_CLASSES
                + usize::from(self.nearness[side])
        };
        [
            shape(0),
            shape(1),
            SHAPE_TERMS + threats[0] * Threat::COUNT + threats[1],
            near(0),
            near(1),
        ]
    }
}

/// The policy entry of a shape, for the mover (side 0) or the other side.
fn shape_term(faces_fork: bool, side: usize, shape_number: usize) -> usize {
    (2 * usize::from(faces_fork) + side) * Shape::TABLE_SIZE + shape_number
}

#[derive(Clone)]
pub struct Weights {
    pub shapes: Box<[Sums; Shape::TABLE_SIZE]>,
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
        const WORTH: [i32; 16] = [0, 0, 0, 0, 1, 2, 4, 5, 6, 5, 6, 14, 18, 16, 40, 80];
        let mut weights = Weights::zero();
        for (number, lines) in Shape::all().enumerate() {
            let worth = lines.map(|line: Line| WORTH[line as usize]);
            let worth = worth.iter().sum::<i32>() + worth[0] * worth[1] / 4;
            weights.shapes[number][..2].copy_from_slice(&[14 * worth, 10 * worth]);
            for (faces_fork, (side, scale)) in [false, true]
                .into_iter()
                .flat_map(|f| [(f, (0, 10)), (f, (1, 8))])
            {
                weights.policy[shape_term(faces_fork, side, number)] =
                    (scale * worth.min(100)) as i16;
            }
        }
        weights
    }

    #[inline(always)]
    pub fn replace(&self, sums: &mut Sums, before: Shape, after: Shape) {
        let (before, after) = (&self.shapes[before.number()], &self.shapes[after.number()]);
        for lane in 0..LANES {
            sums[lane] += after[lane] - before[lane];
        }
    }

    pub fn evaluate(&self, own: &Sums, other: &Sums) -> Score {
        let mut sums = [[0.0; LANES]; 2];
        for lane in 0..LANES {
            sums[0][lane] = own[lane] as f32 / VALUE_UNIT;
            sums[1][lane] = other[lane] as f32 / VALUE_UNIT;
        }
        (self.head.run(&sums).logit * POINTS_PER_LOGIT) as Score
    }

    #[inline(always)]
    pub fn promise(&self, features: &MoveFeatures) -> i32 {
        features
            .terms()
            .into_iter()
            .map(|term| i32::from(self.policy[term]))
            .sum()
    }
}
