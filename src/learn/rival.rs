//! What one player's Rival knows of one win length and rule, apart from its lessons.

use serde::{Deserialize, Serialize};

use super::{Ideas, linear_model::LinearModel};
use crate::{
    analysis::{Idea, MotifFound},
    engine::weights::Weights,
    game::{Cell, Game, Mark, Rules},
};

/// An example keeps the stones this near to its own, and at most so many of them.
const NEARBY: u8 = 6;
const MOST_NEARBY: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rival {
    /// In the order gained.
    pub ideas: Vec<KnownIdea>,
    #[serde(rename = "judgement")]
    pub(super) model: LinearModel,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownIdea {
    pub idea: Idea,
    /// `None` for an idea carried over from release 0.1.0, which kept no examples.
    pub example: Option<Example>,
}

/// The position that showed an idea. It is a copy, so it stays when its game is deleted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    /// The id of the game.
    pub game: String,
    pub rules: Rules,
    #[serde(rename = "sighting")]
    pub found: MotifFound,
    /// The stones near the motif, as they stood after its move.
    pub stones: Vec<(Cell, Mark)>,
}

impl Rival {
    pub fn rank(&self) -> usize {
        self.ideas.len()
    }

    pub fn known(&self) -> Ideas {
        self.ideas.iter().map(|known| known.idea).collect()
    }

    /// The Rival's model, in the form that the engine reads.
    pub fn weights(&self) -> Weights {
        Weights::linear(&self.model)
    }

    pub(super) fn gain(&mut self, found: MotifFound, game: &Game, name: &str) {
        let distance = |cell: Cell| found.cells.iter().map(|it| it.distance(cell)).min();
        let mut stones: Vec<(Cell, Mark)> = game.stones().take(found.ply).collect();
        stones.retain(|&(cell, _)| distance(cell) <= Some(NEARBY));
        stones.sort_by_cached_key(|&(cell, _)| distance(cell));
        stones.truncate(MOST_NEARBY);
        self.ideas.push(KnownIdea {
            idea: found.idea,
            example: Some(Example {
                game: name.to_owned(),
                rules: game.rules(),
                found,
                stones,
            }),
        });
    }
}
