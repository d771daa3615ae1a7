//! The one judge of a move, and the names of what is on the board.

mod advice;
mod answer;
mod blunder;
mod hint;
mod idea;
mod judge;
mod menace;
mod motif;
mod puzzle;
mod reason;
mod review;
mod ruling;
mod run;
mod sighting;
mod survey;
mod winning_line;

pub use advice::Advice;
pub use answer::{Answer, Refutation};
pub use blunder::{Blunder, Cause};
pub use hint::{Hint, Purpose};
pub use idea::Idea;
pub use judge::{Judge, Look, MOST_TESTED};
pub use menace::{Menace, MenaceKind, Menaces};
pub use motif::Motif;
pub use puzzle::{Digest, Find, Puzzle, Solution};
pub use reason::Reason;
pub use review::{Decider, Review};
pub use ruling::{Ruling, Value};
pub use run::{Run, stones_in_line};
pub use sighting::Sighting;
pub use survey::{Fault, Survey, Verdict};
pub use winning_line::WinningLine;
