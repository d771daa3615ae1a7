//! A game of self-play as it is kept, and what there is to learn from it.

use serde::{Deserialize, Serialize};

use crate::{
    engine::score::{Score, is_loss, winning_chance},
    game::Cell,
};

/// How much of a position's target comes from what followed it rather than from its own search.
const HINDSIGHT: f32 = 0.8;
/// Where sound play only draws, an advantage shows only after many moves and the other's blunders.
const HINDSIGHT_WITH_BLUNDERS: f32 = 0.95;
/// In games with blunders, the share of an advantage that is left for each move until it pays off.
const DISCOUNT: f32 = 0.985;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    pub opening: Vec<Cell>,
    pub steps: Vec<SelfplayMove>,
    /// Starts a win by fours after the last step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_four: Option<Cell>,
    /// Whether its `explored` moves are blunders, which are part of the game to be learned.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_blunders: bool,
}

/// What one search found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SelfplayMove {
    pub best: Cell,
    pub score: Score,
    /// What was played instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explored: Option<Cell>,
}

/// What the network should say of one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// That the mover wins. `None` where the search would never ask for an estimate.
    pub chance: Option<f32>,
    /// `None` where every move loses.
    pub best: Option<Cell>,
}

impl Episode {
    /// After the opening.
    pub fn moves(&self) -> impl Iterator<Item = Cell> {
        self.steps.iter().map(|it| it.explored.unwrap_or(it.best))
    }

    /// For the position after the opening, and then after each move.
    pub fn targets(&self) -> Vec<Target> {
        let hindsight = if self.has_blunders {
            HINDSIGHT_WITH_BLUNDERS
        } else {
            HINDSIGHT
        };
        let mut targets = Vec::with_capacity(self.steps.len() + 1);
        let mut next_chance = None;
        if self.winning_four.is_some() {
            targets.push(Target {
                chance: None,
                best: self.winning_four,
            });
            next_chance = Some(1.0);
        }
        for step in self.steps.iter().rev() {
            let searched = winning_chance(step.score);
            // What followed an explored move says nothing of the position.
            let followed = match next_chance {
                Some(chance) if self.has_blunders => 0.5 + DISCOUNT * (0.5 - chance),
                Some(chance) if step.explored.is_none() => 1.0 - chance,
                _ => searched,
            };
            next_chance = Some((1.0 - hindsight) * searched + hindsight * followed);
            targets.push(Target {
                chance: next_chance,
                best: (!is_loss(step.score)).then_some(step.best),
            });
        }
        targets.reverse();
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cell;

    #[test]
    fn a_result_reaches_back_past_a_blunder_but_not_past_an_explored_move() {
        let even = |best, explored: Option<&str>| SelfplayMove {
            best: cell(best),
            score: 0,
            explored: explored.map(cell),
        };
        let mut episode = Episode {
            opening: Vec::new(),
            steps: vec![even("a1", Some("a2")), even("b1", None), even("c1", None)],
            winning_four: Some(cell("d1")),
            has_blunders: false,
        };
        let percent = |target: &Target| target.chance.map(|it| (100.0 * it).round() as i32);
        let percents =
            |episode: &Episode| episode.targets().iter().map(percent).collect::<Vec<_>>();
        assert_eq!(percents(&episode), [Some(50), Some(82), Some(10), None]);
        episode.has_blunders = true;
        assert_eq!(percents(&episode)[0], Some(9));
    }
}
