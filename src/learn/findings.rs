//! What one game taught, for telling the player.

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
    /// The idea that the rival gained.
    pub idea: Option<MotifFound>,
    /// The rival's rank after the game.
    pub rank: usize,
    pub blame: Option<Blame>,
    /// In how many of the game's positions it will now play otherwise.
    pub lessons: usize,
    /// How many positions its judgement was fitted to.
    pub positions: usize,
}

/// The computer's move that lost the game, as the review of that game rules too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blame {
    pub played: Cell,
    #[serde(rename = "fault")]
    pub mistake: ProvedMistake,
}

/// The one thing that the rival has to say of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comment {
    /// It was beaten with an idea that was new to it, and knows it now.
    Learned(Idea),
    /// It was beaten with an idea that it knew.
    BeatenBy(Idea),
    /// This was the player's only winning cell, and it played elsewhere.
    Overlooked(Cell),
    /// It won with an idea that it knew.
    WonBy(Idea),
    /// The player left this, its only winning cell, open.
    LeftOpen(Cell),
    /// Nothing beyond the result.
    #[default]
    Nothing,
}
