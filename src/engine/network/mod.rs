//! The network that judges a position and its moves, in integers.
//!
//! 1. An empty cell's *features* are the sum of a row for each line that it sees and for its shape.
//! 2. Each lane of them is *mixed* with the same lane of the eight cells around.
//! 3. The mixed lanes are *pooled* over the board, and the head turns the pool into the value.
//! 4. The head also gives a *query*, whose product with a cell's mixed lanes is that move's prior.
//!
//! Both sides have lanes of their own, made by the same weights.

mod head;
mod lanes;
mod trunk;
mod view;

pub use head::{ACTIVATION_UNIT, Dense, HIDDEN, Head, POOL_SCALE, Pool, WEIGHT_UNIT};
pub use lanes::{LANES, Lanes, WIDTH};
pub use trunk::{FEATURE_UNIT, KERNEL_UNIT, Kernel, MOST_MIXED, ROW_UNIT, Trunk};
pub use view::{Outlook, ViewTable, half_views};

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
