//! How hard the learner is to try in a game that is about to start.

use std::sync::Arc;

use super::{Result, Service};
use crate::{
    computer::{
        ceiling,
        pace::{GAMES_RECALLED, PacedGame, next_level},
        worth,
    },
    game::{Mark, Outcome, Rules},
    model::{Effort, Pace, PlayerId, SeatedGame},
};

impl Service {
    /// `side` is the player's.
    pub(super) async fn effort_for(
        self: &Arc<Self>,
        player: &PlayerId,
        rules: Rules,
        side: Mark,
        pace: Pace,
    ) -> Result<Effort> {
        // Effort is a share of what it knows, and the last game may have added to that.
        self.await_studies(player).await?;
        let player = player.clone();
        self.read(move |service| {
            let ideas = service.rival(&player, rules.win_length())?.known();
            let all_out = ceiling(ideas);
            let level = match pace {
                Pace::Full => all_out,
                Pace::Even => next_level(&service.paced_games(&player, rules)?, side, all_out),
            };
            Ok(Effort {
                pace,
                share: level / all_out,
                level,
                worth: level.min(worth(ideas)),
            })
        })
        .await
    }

    /// Oldest first.
    fn paced_games(&self, player: &PlayerId, rules: Rules) -> Result<Vec<PacedGame>> {
        let limit = GAMES_RECALLED as u32;
        let games = self
            .store
            .recent_even_games(player, rules.win_length(), limit)?;
        Ok(games.iter().rev().filter_map(paced).collect())
    }
}

fn paced(seated: &SeatedGame) -> Option<PacedGame> {
    Some(PacedGame {
        level: seated.effort?.level,
        side: seated.owner_side(),
        winner: match seated.outcome() {
            Outcome::Won(winner) => Some(winner),
            Outcome::Draw | Outcome::Playing => None,
        },
        is_assisted: seated.assisted,
    })
}
