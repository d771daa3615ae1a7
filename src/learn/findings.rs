//! What the Rival learned from one game, in the form that the player is shown.

use serde::{Deserialize, Serialize};

use crate::{
    analysis::{Idea, MotifFound, ProvedMistake},
    game::Cell,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Findings {
    #[serde(rename = "saying")]
    pub comment: Comment,
    /// The idea that the Rival gained.
    pub idea: Option<MotifFound>,
    /// The Rival's rank after the game.
    pub rank: usize,
    pub blame: Option<Blame>,
    /// How many of the game's positions it will now play differently.
    pub lessons: usize,
    /// How many new positions its model was fitted to.
    pub positions: usize,
}

/// The computer's move that lost the game. The review of that game blames the same move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blame {
    pub played: Cell,
    #[serde(rename = "fault")]
    pub mistake: ProvedMistake,
}

/// The Rival's comment on a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comment {
    /// The Rival lost to an idea that was new to it, and knows it now.
    Learned(Idea),
    /// The Rival lost to an idea that it knew.
    BeatenBy(Idea),
    /// The Rival failed to block this cell, the player's only way to win.
    Overlooked(Cell),
    /// The Rival won with an idea that it knew.
    WonBy(Idea),
    /// The player failed to block this cell, the Rival's only way to win.
    LeftOpen(Cell),
    /// Nothing beyond the result.
    #[default]
    Nothing,
}
