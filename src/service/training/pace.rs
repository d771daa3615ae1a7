//! How hard the Rival is to try in a game that is about to start.

use super::Training;
use crate::{
    computer::{
        ceiling,
        pace::{GAMES_RECALLED, PacedGame, next_level},
        worth,
    },
    game::{Mark, Outcome},
    learn::Rival,
    model::{Effort, Opening, Pace, PlayerId, SeatedGame, Variant},
    service::{blocking::blocking, error::Result},
};

impl Training {
    pub(in crate::service) async fn effort_for(
        &self,
        player: &PlayerId,
        seated: &SeatedGame,
    ) -> Result<Effort> {
        // Effort is a share of what the Rival knows, and the last game may have added to that.
        self.catch_up_before_move(player).await?;
        let (player, variant, side) = (player.clone(), seated.variant(), paced_side(seated));
        let (opening, pace) = (seated.options.opening, seated.options.pace);
        blocking(self, move |training| {
            let ideas = training.store.rival::<Rival>(&player, variant)?.known();
            let all_out = ceiling(ideas);
            let level = match pace {
                Pace::Full => all_out,
                Pace::Even => {
                    let games = training.paced_games(&player, variant, opening)?;
                    next_level(&games, side, all_out)
                }
            };
            Ok(Effort {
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

/// The side whose level a game follows. Balanced and swap2 games share one level, which is kept as
/// X's, because in swap2 the player has no side yet when the effort is fixed.
fn paced_side(seated: &SeatedGame) -> Mark {
    match seated.options.opening {
        Opening::Free => seated.seats.creator_side(),
        Opening::Balanced | Opening::Swap2 => Mark::X,
    }
}

fn paced(seated: &SeatedGame) -> Option<PacedGame> {
    let side = paced_side(seated);
    Some(PacedGame {
        level: seated.effort()?.level,
        side,
        winner: match seated.outcome() {
            Outcome::Won(winner) if winner == seated.seats.creator_side() => Some(side),
            Outcome::Won(_) => Some(!side),
            Outcome::Draw | Outcome::Playing => None,
        },
        is_assisted: seated.assisted,
    })
}
