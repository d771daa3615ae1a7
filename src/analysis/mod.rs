//! Judges positions and moves, and names the threats on the board. Reviews, hints, puzzles and the
//! Rival's training are built on this.

mod advice;
mod answer;
mod blunder;
mod clue;
mod game_evaluation;
mod hint;
mod idea;
mod judge;
mod motif;
mod motif_found;
mod puzzle;
mod reason;
mod review;
mod run;
mod threats;
mod verdict;
mod winning_line;

pub use advice::Advice;
pub use answer::{Answer, Refutation};
pub use blunder::{Blunder, Cause};
pub use clue::Clue;
pub use game_evaluation::{Consequence, GameEvaluation, ProvedMistake};
pub use hint::{Hint, Purpose};
pub use idea::Idea;
pub use judge::{Judge, MOST_TESTED, SearchEffort};
pub use motif::Motif;
pub use motif_found::MotifFound;
pub use puzzle::{Digest, Puzzle, Solution, WinFound};
pub use reason::Reason;
pub use review::{Decider, Review};
pub use run::{Run, stones_in_line};
pub use threats::{ThreatLine, Threats};
pub use verdict::{Value, Verdict};
pub use winning_line::WinningLine;
