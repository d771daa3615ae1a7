//! Position, evaluation, search and prover. Synchronous, and repeatable from a seed when limited
//! by nodes. A [`Player`] chooses moves; an [`Analyst`] says what a position is worth.

mod analyst;
mod budget;
mod control;
mod evaluator;
mod line;
pub mod network;
mod player;
mod point;
mod position;
mod prover;
mod root_moves;
pub mod score;
mod search;
mod shape;
mod solver;
#[cfg(test)]
mod tests;
mod transposition;
pub mod weights;

pub use analyst::{Analyst, Assessment};
pub use budget::Limits;
pub use control::{Cancelled, Control};
pub use evaluator::Instructions;
pub use line::Line;
pub use player::{Player, Strength};
pub use point::Point;
pub use position::{Position, Tactics};
pub use prover::{Means, Win, holding_move};
pub use shape::{Lines, Shape, Threat};
pub use transposition::table_bytes_for;
