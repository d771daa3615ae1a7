//! The layers that see the whole board at once.

use fearless_simd::{i16x16, i32x8, prelude::*};

use super::{FEATURE_UNIT, LANES, Lanes, WIDTH};
use crate::{
    engine::score::{POLICY_UNIT, SCORE_PER_LOGIT, Score},
    game::Mark,
};

pub const HIDDEN: usize = 32;

// The integers that stand for 1.0.
pub const ACTIVATION_UNIT: i16 = 256;
pub const WEIGHT_UNIT: i16 = 1024;

/// The pool is divided by this on its way into the head.
pub const POOL_SCALE: i32 = 8;

/// How much the stones have added to each mixed lane, over all cells. X's lanes come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool([i32; WIDTH]);

impl Pool {
    pub const EMPTY: Pool = Pool([0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, change: &Lanes) {
        for (sum, &lane) in self.0.iter_mut().zip(&change.0) {
            *sum += i32::from(lane);
        }
    }

    /// The mover's lanes come first.
    #[inline(always)]
    fn inputs(&self, turn: Mark) -> [i16; WIDTH] {
        const SHIFT: u32 = (FEATURE_UNIT as i32 * POOL_SCALE / ACTIVATION_UNIT as i32).ilog2();
        let (sides, _) = self.0.as_chunks::<LANES>();
        let mut inputs = [0; WIDTH];
        for (inputs, mark) in inputs.chunks_exact_mut(LANES).zip([turn, !turn]) {
            for (input, sum) in inputs.iter_mut().zip(&sides[mark.index()]) {
                *input = (sum >> SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
        inputs
    }
}

/// A fully connected layer with twice `PAIRS` inputs.
#[derive(Clone)]
pub struct Dense<const PAIRS: usize, const OUTPUTS: usize> {
    /// Two inputs' weights lie side by side, as a pairwise multiply-add takes them.
    pub weights: [[[i16; 2]; OUTPUTS]; PAIRS],
    pub biases: [i16; OUTPUTS],
}

impl<const PAIRS: usize, const OUTPUTS: usize> Dense<PAIRS, OUTPUTS> {
    pub const ZERO: Self = Dense {
        weights: [[[0; 2]; OUTPUTS]; PAIRS],
        biases: [0; OUTPUTS],
    };

    fn numbers_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        let weights = self.weights.as_flattened_mut().as_flattened_mut();
        weights.iter_mut().chain(&mut self.biases)
    }

    /// No output is less than `least`.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, inputs: &[i16], least: i16) -> [i16; OUTPUTS] {
        let (pairs, _) = inputs.as_chunks::<2>();
        let mut outputs = self.biases;
        for (at, output) in outputs.as_chunks_mut().0.iter_mut().enumerate() {
            let mut sums = [i32x8::splat(simd, i32::from(WEIGHT_UNIT) / 2); 2];
            for (&pair, weights) in pairs.iter().zip(&self.weights) {
                let pair: i32 = zerocopy::transmute!(pair);
                let pair: i16x16<S> = i32x8::splat(simd, pair).bitcast();
                let (weights, _) = weights.as_flattened().as_chunks::<LANES>();
                for (half, sum) in sums.iter_mut().enumerate() {
                    let weights = i16x16::load_array_ref(simd, &weights[2 * at + half]);
                    *sum += simd.pairwise_dot_product_i16x16(pair, weights);
                }
            }
            let shift = WEIGHT_UNIT.ilog2();
            let sums = simd.saturating_narrow_i32x8(sums[0] >> shift, sums[1] >> shift);
            let biases = i16x16::load_array_ref(simd, output);
            sums.saturating_add(biases).max(least).store_array(output);
        }
        outputs
    }
}

#[derive(Clone)]
pub struct Head {
    pub first: Dense<LANES, HIDDEN>,
    pub second: Dense<{ HIDDEN / 2 }, HIDDEN>,
    /// From the second layer.
    pub value: Dense<{ HIDDEN / 2 }, 1>,
    /// From the first layer.
    pub query: Dense<{ HIDDEN / 2 }, WIDTH>,
}

impl Head {
    pub(super) const ZERO: Head = Head {
        first: Dense::ZERO,
        second: Dense::ZERO,
        value: Dense::ZERO,
        query: Dense::ZERO,
    };

    pub(super) fn numbers_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        let hidden = self.first.numbers_mut().chain(self.second.numbers_mut());
        hidden
            .chain(self.value.numbers_mut())
            .chain(self.query.numbers_mut())
    }

    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, pool: &Pool, turn: Mark) -> Score {
        let first = self.first.apply(simd, &pool.inputs(turn), 0);
        let second = self.second.apply(simd, &first, 0);
        let weights = self.value.weights.as_flattened().as_flattened();
        let sum = dot(simd, &second, weights) / i32::from(WEIGHT_UNIT);
        let logit = sum + i32::from(self.value.biases[0]);
        logit * SCORE_PER_LOGIT as Score / Score::from(ACTIVATION_UNIT)
    }

    /// The query for `turn`, whose product with a cell's lanes is that move's prior. X's lanes come
    /// first, as they do in a cell.
    #[inline(always)]
    pub fn query<S: Simd>(&self, simd: S, pool: &Pool, turn: Mark) -> Lanes {
        let first = self.first.apply(simd, &pool.inputs(turn), 0);
        let mut query = Lanes(self.query.apply(simd, &first, i16::MIN));
        if turn == Mark::O {
            query.0.rotate_left(LANES);
        }
        query
    }

    /// On the scale of `POLICY_UNIT`.
    #[inline(always)]
    pub fn prior<S: Simd>(simd: S, query: &Lanes, mixed: &Lanes) -> i32 {
        const UNIT: i32 = ACTIVATION_UNIT as i32 * FEATURE_UNIT as i32;
        dot(simd, &query.0, &mixed.0) >> (UNIT / POLICY_UNIT as i32).ilog2()
    }
}

#[inline(always)]
fn dot<S: Simd>(simd: S, left: &[i16], right: &[i16]) -> i32 {
    let mut sums = i32x8::splat(simd, 0);
    for (left, right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        let left = i16x16::load_array_ref(simd, left);
        let right = i16x16::load_array_ref(simd, right);
        sums += simd.pairwise_dot_product_i16x16(left, right);
    }
    sums.reduce_sum()
}
