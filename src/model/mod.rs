//! A game between people, as plain values: who sits where, who may do what, and how it ended.
//! Nothing here knows about SQL, HTTP or the engine, and the time is passed in.

mod effort;
mod ending;
mod ids;
mod names;
mod opponent;
mod rating;
mod refusal;
mod seat;
mod seated_game;
#[cfg(test)]
mod tests;
mod training;

pub use effort::{Effort, Pace};
pub use ending::{Ending, PlayerResult, Settlement};
pub use ids::{GameId, PlayerId};
pub use names::{Name, NameError, Names};
pub use opponent::{Bot, Opponent};
pub use rating::{RatedResult, Rating};
pub use refusal::{Refusal, place};
pub use seat::{Seat, Seats};
pub use seated_game::SeatedGame;
pub use training::{PuzzleAttempt, Training};
