//! The network that judges a position and its moves, in integers.
//!
//! 1. An empty cell's *features* are the sum of a row for each line that it sees and for its shape.
//! 2. Each lane of them is *mixed* with the same lane of the eight cells around.
//! 3. The mixed lanes are *pooled* over the board, and the head turns the pool into the value.
//! 4. The head also gives a *query*, whose product with a cell's mixed lanes is that move's prior.
//!
//! Both sides have lanes of their own, made by the same weights.

mod head;
mod trunk;
mod view;

pub use head::{ACTIVATION_UNIT, Dense, HIDDEN, Head, POOL_SCALE, Pool, WEIGHT_UNIT};
pub use trunk::{FEATURE_UNIT, KERNEL_UNIT, Kernel, MOST_MIXED, ROW_UNIT, Trunk};
pub use view::{Outlook, ViewTable, half_views};

use fearless_simd::{i16x16, prelude::*};

/// For each side: as many as one vector holds.
pub const LANES: usize = 16;
/// Of both sides.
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
    fn half<S: Simd>(&self, simd: S, side: usize) -> i16x16<S> {
        i16x16::load_array_ref(simd, &self.0.as_chunks().0[side])
    }

    #[inline(always)]
    fn set_half<S: Simd>(&mut self, side: usize, lanes: i16x16<S>) {
        lanes.store_array(&mut self.0.as_chunks_mut().0[side]);
    }
}

#[derive(Clone)]
pub struct Network {
    pub win_length: u8,
    pub trunk: Trunk,
    pub head: Head,
}

impl Network {
    pub fn zero(win_length: u8) -> Network {
        Network {
            win_length,
            trunk: Trunk::zero(win_length),
            head: Head::ZERO,
        }
    }

    /// In the order of the file.
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        self.trunk.numbers_mut().chain(self.head.numbers_mut())
    }
}
