//! Games and players as plain values: who sits where, who may do what, and how a game ended.
//! Nothing here knows about SQL, HTTP or the engine, and the caller passes the time in.

mod action;
mod browser;
mod clock;
mod ending;
mod ids;
mod kind;
mod level;
mod names;
mod opening;
mod opponent;
mod options;
mod origin;
mod puzzle_progress;
mod rating;
mod record_date;
mod refusal;
mod seat;
mod seated_game;
mod sides;
mod variant;

pub use action::{Action, Actor, Offer, Proposal};
pub use browser::{BrowserRefusal, LinkSecret, MOST_PLAYERS, Profile, SecretHash, Visitor};
pub use clock::{Clock, Running, TimeControl};
pub use ending::{Ending, PlayerResult, Settlement};
pub use ids::{BrowserId, GameId, PlayerId, random_id};
pub use kind::{Effort, Friends, GameKind};
pub use level::{Level, NotALevel};
pub use names::{Name, NameError, Names};
pub use opening::{Opening, Swap2, SwapChoice, SwapStep};
pub use opponent::{Bot, Opponent};
pub use options::{GameOptions, Pace, Settings};
pub use origin::{Origin, RuleSource};
pub use puzzle_progress::{PuzzleAttempt, PuzzleProgress};
pub use rating::{FEWEST_GAMES_SHOWN, RatedResult, Rating, is_rated_board, smallest_rated_size};
pub use record_date::RecordDate;
pub use refusal::{Refusal, place};
pub use seat::{Occupant, Seat, Seats};
pub use seated_game::{HistoryEntry, SeatedGame};
pub use sides::Sides;
pub use variant::Variant;
