//! The engine's workshop: matches, the benchmark and tuning.

mod allowance;
pub mod bench;
pub mod contest;
mod contestant;
mod openings;
mod peer;
mod statistics;
pub mod tune;

pub use allowance::Allowance;
pub use openings::read_openings;
pub use statistics::SequentialTest;
