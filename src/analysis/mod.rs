//! The one judge of a move, and the names of what is on the board.

mod hint;
mod idea;
mod judge;
mod reason;
mod review;
mod ruling;
mod run;
mod sighting;
mod survey;

pub use hint::{Hint, Purpose};
pub use idea::Idea;
pub use judge::{Judge, Look, MOST_TESTED};
pub use reason::Reason;
pub use review::{Blunder, Review};
pub use ruling::{Ruling, Value};
pub use run::{Run, stones_in_line};
pub use sighting::Sighting;
pub use survey::{Fault, Survey, Verdict};
