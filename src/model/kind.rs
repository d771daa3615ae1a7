//! The kinds of game, each with the state that only that kind has. A game stores this as JSON.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Clock, GameId, Origin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameKind {
    Computer {
        /// `None` unless the computer is the Rival.
        effort: Option<Effort>,
        /// Whether a busy server gave the computer less time than its level stands for.
        cut_short: bool,
        /// Whether it came back from a downloaded history. A file can say anything, so such a game is
        /// neither rated nor trained on.
        #[serde(default)]
        is_restored: bool,
    },
    /// Two people share one browser, so one player holds both seats.
    OneScreen,
    /// The game was played elsewhere. The player who imported it holds both seats.
    Imported(Origin),
    /// Two players at different screens.
    Friends(Friends),
}

/// How hard the Rival tries in one game. It is fixed before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    /// How much of what it knows it uses, from 0 to 1.
    pub share: f32,
    /// The strength that it plays at, on the ladder's scale, from 0 to 12.
    pub level: f32,
    /// The level of the ladder that it is reckoned to be worth, for the player's rating.
    pub worth: f32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Friends {
    pub clock: Option<Clock>,
    /// The game that an accepted rematch began.
    pub rematch: Option<GameId>,
    /// The revision at which the board last changed. An offer since then makes no move stale.
    pub board_revision: u32,
    /// When the present turn began, or the game ended.
    #[serde(with = "jiff::fmt::serde::timestamp::millisecond::required")]
    pub turn_since: Timestamp,
}
