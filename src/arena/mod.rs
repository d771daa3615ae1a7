//! Tools for working on the engine: matches, the benchmark, tuning and making puzzles.

mod allowance;
pub mod bench;
pub mod contest;
mod contestant;
mod failure;
mod openings;
mod peer;
pub mod puzzles;
mod statistics;
pub mod tune;

pub use allowance::Allowance;
pub use openings::read_openings;
pub use statistics::SequentialTest;

pub use crate::engine::weights::{Trained, WIN_LENGTHS};
