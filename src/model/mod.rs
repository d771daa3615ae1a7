//! A game between people, as plain values: who sits where, who may do what, and how it ended.
//! Nothing here knows about SQL, HTTP or the engine, and the time is passed in.

mod browser;
mod clock;
mod effort;
mod ending;
mod friends;
mod ids;
mod level;
mod names;
mod offer;
mod opening;
mod opponent;
mod origin;
mod rating;
mod refusal;
mod seat;
mod seated_game;
#[cfg(test)]
mod tests;
mod training;
mod variant;

pub use browser::{
    Browser, BrowserRefusal, Digest, Founder, LinkSecret, MOST_PLAYERS, Presence, Profile,
};
pub use clock::{Clock, Running, TimeControl};
pub use effort::{Effort, Pace};
pub use ending::{Ending, PlayerResult, Settlement};
pub use friends::{Deed, Friends};
pub use ids::{BrowserId, GameId, PlayerId};
pub use level::{Level, NotALevel};
pub use names::{Name, NameError, Names};
pub use offer::{Offer, Proposal};
pub use opening::{Opening, Swap2, SwapChoice, SwapStep};
pub use opponent::{Bot, Opponent};
pub use origin::{Origin, RecordDate};
pub use rating::{RatedResult, Rating};
pub use refusal::{Refusal, place};
pub use seat::{Seat, Seats};
pub use seated_game::SeatedGame;
pub use training::{PuzzleAttempt, Training};
pub use variant::Variant;
