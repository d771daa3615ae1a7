//! The engine's workshop: matches, the benchmark and tuning.

pub mod bench;
pub mod contest;
mod greedy;
mod openings;
mod peer;
mod player;
mod statistics;
pub mod tune;

#[cfg(test)]
pub use greedy::greedy_move;
pub use openings::read_openings;
pub use player::Contestant;
pub use statistics::SequentialTest;
