//! The vector of 16-bit numbers that the network keeps for a cell.

use fearless_simd::{i16x16, prelude::*};

/// The lanes of one side: as many as one vector register holds.
pub const LANES: usize = 16;
/// The lanes of both sides.
pub const WIDTH: usize = 2 * LANES;

/// One side's lanes, then the other's. Aligned to lie in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lanes(pub [i16; WIDTH]);

impl Lanes {
    pub const ZERO: Lanes = Lanes([0; WIDTH]);

    #[inline(always)]
    pub fn add_difference<S: Simd>(&mut self, simd: S, after: &Lanes, before: &Lanes) {
        for side in 0..2 {
            let difference = after.half(simd, side) - before.half(simd, side);
            self.set_half(side, self.half(simd, side) + difference);
        }
    }

    #[inline(always)]
    pub(super) fn half<S: Simd>(&self, simd: S, side: usize) -> i16x16<S> {
        i16x16::load_array_ref(simd, &self.0.as_chunks().0[side])
    }

    #[inline(always)]
    pub(super) fn set_half<S: Simd>(&mut self, side: usize, lanes: i16x16<S>) {
        lanes.store_array(&mut self.0.as_chunks_mut().0[side]);
    }
}
