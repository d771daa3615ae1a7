//! How hard the learner is to try in a game that is about to start.

use std::sync::Arc;

use super::{Result, Service};
use crate::{
    computer::{
        ceiling,
        pace::{GAMES_RECALLED, PacedGame, next_level},
        worth,
    },
    game::{Mark, Outcome},
    model::{Effort, Opening, Pace, PlayerId, SeatedGame, Variant},
};

impl Service {
    pub(super) async fn effort_for(
        self: &Arc<Self>,
        seated: &SeatedGame,
        pace: Pace,
    ) -> Result<Effort> {
        // Effort is a share of what it knows, and the last game may have added to that.
        self.study_before_moving(&seated.owner).await?;
        let player = seated.owner.clone();
        let variant = seated.variant();
        let opening = seated.opening;
        let side = paced_side(seated);
        self.read(move |service| {
            let ideas = service.rival(&player, variant)?.known();
            let all_out = ceiling(ideas);
            let level = match pace {
                Pace::Full => all_out,
                Pace::Even => {
                    let games = service.paced_games(&player, variant, opening)?;
                    next_level(&games, side, all_out)
                }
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
    fn paced_games(
        &self,
        player: &PlayerId,
        variant: Variant,
        opening: Opening,
    ) -> Result<Vec<PacedGame>> {
        let limit = GAMES_RECALLED as u32;
        let games = self
            .store
            .recent_even_games(player, variant, opening, limit)?;
        Ok(games.iter().rev().filter_map(paced).collect())
    }
}

/// The side whose level a game follows. The openings that even the sides out have one level between
/// them, kept as X's, for in swap2 the player has no side yet when the effort is fixed.
fn paced_side(seated: &SeatedGame) -> Mark {
    match seated.opening {
        Opening::Free => seated.owner_side(),
        Opening::Balanced | Opening::Swap2 => Mark::X,
    }
}

fn paced(seated: &SeatedGame) -> Option<PacedGame> {
    let side = paced_side(seated);
    Some(PacedGame {
        level: seated.effort?.level,
        side,
        winner: match seated.outcome() {
            Outcome::Won(winner) if winner == seated.owner_side() => Some(side),
            Outcome::Won(_) => Some(!side),
            Outcome::Draw | Outcome::Playing => None,
        },
        is_assisted: seated.assisted,
    })
}
