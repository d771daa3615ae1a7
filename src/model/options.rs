//! What is chosen before a game starts.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{Bot, Name, Names, Opening, Opponent, TimeControl};
use crate::game::{Mark, Rules};

/// The terms of a game, which hold for both sides and for its rematch.
///
/// A game stores this as JSON. Give a new field `#[serde(default)]`, and no migration is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameOptions {
    pub rules: Rules,
    pub opening: Opening,
    pub opponent: Opponent,
    /// Applies only to the Rival.
    pub pace: Pace,
    /// Applies only to a game between friends.
    pub clock: Option<TimeControl>,
}

impl Default for GameOptions {
    fn default() -> GameOptions {
        GameOptions {
            rules: Rules::GOMOKU,
            opening: Opening::Free,
            opponent: Opponent::Computer(Bot::Rival),
            pace: Pace::Even,
            clock: None,
        }
    }
}

/// Everything in the form for a new game: the options, and who sits where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub options: GameOptions,
    /// The side of the player who starts the game. `None` tosses a coin.
    pub side: Option<Mark>,
    /// Applies only to two people at one screen.
    pub names: Names,
    /// The inviter's name. Applies only to a game between friends.
    pub own_name: Option<Name>,
}

impl From<GameOptions> for Settings {
    fn from(options: GameOptions) -> Settings {
        Settings {
            options,
            side: Some(Mark::X),
            names: Names::default(),
            own_name: None,
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        GameOptions::default().into()
    }
}

/// How hard the Rival tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Pace {
    /// Hard enough that this player wins about half of the games.
    Even,
    /// With all that it knows.
    Full,
}

impl Pace {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
