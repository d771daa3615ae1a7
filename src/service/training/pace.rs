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
        let (player, seated) = (player.clone(), seated.clone());
        blocking(self, move |training| {
            let (variant, options) = (seated.variant(), seated.options);
            let rival = training.store.rival(&player, variant)?;
            let games = match options.pace {
                Pace::Full => Vec::new(),
                Pace::Even => training.paced_games(&player, variant, options.opening)?,
            };
            Ok(effort(&seated, &rival, &games))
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

/// How hard `rival` tries in `seated`, after these `games` at the even pace.
pub(super) fn effort(seated: &SeatedGame, rival: &Rival, games: &[PacedGame]) -> Effort {
    let all_out = ceiling(rival.known());
    let level = match seated.options.pace {
        Pace::Full => all_out,
        Pace::Even => next_level(games, paced_side(seated), all_out),
    };
    Effort {
        share: level / all_out,
        level,
        worth: level.min(worth(rival.known())),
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
