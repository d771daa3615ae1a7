//! The one judge of a move, and the names of what is on the board.

mod idea;
mod review;
mod teacher;

pub use idea::{Hint, Idea, Purpose};
pub use review::{Blunder, Review, Verdict};
pub use teacher::Teacher;
