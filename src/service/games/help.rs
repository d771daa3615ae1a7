//! The engine's help with a position that the asker is still playing in some game. Against a friend it
//! is refused, and against the computer it marks that game as assisted.

use super::Games;
use crate::{
    game::{Game, Symmetry},
    model::{Action, Actor, GameId, PlayerId, Refusal, SeatedGame},
    service::{
        blocking::blocking,
        error::{Result, ServiceError},
    },
    store::SideEffects,
};

/// The best line of a position this many moves back still runs through the present one.
const MOST_MOVES_BACK: usize = 2;

impl Games {
    /// Must pass before the engine says anything of `position`. `asked_in` is a game whose own action
    /// records the help.
    pub async fn admit_help(
        &self,
        player: &PlayerId,
        position: &Game,
        asked_in: Option<&GameId>,
    ) -> Result<()> {
        let (own, position) = (player.clone(), position.clone());
        let mut helped = blocking(self, move |games| games.helped_by(&own, &position)).await?;
        helped.retain(|seated| Some(&seated.id) != asked_in);
        self.admit_help_with(player, &helped).await
    }

    /// The same for help with any position of these games, whoever's they are.
    pub async fn admit_help_with(&self, player: &PlayerId, games: &[SeatedGame]) -> Result<()> {
        let is_own_in_play = |it: &&SeatedGame| !it.is_over() && it.seats.side_of(player).is_some();
        let in_play = || games.iter().filter(is_own_in_play);
        if in_play().any(has_friend) {
            return Err(Refusal::NoHelp.into());
        }
        for seated in in_play().filter(|it| it.bot().is_some() && !it.assisted) {
            let player = player.clone();
            let change = move |seated: &mut SeatedGame, now| {
                let actor = Actor::Person {
                    player: &player,
                    seen: None,
                };
                seated.apply(actor, Action::UseHelp, now)?;
                Ok(((), SideEffects::only(None)))
            };
            match self.commit(&seated.id, None, change).await {
                // The game has ended or gone meanwhile.
                Ok(_) | Err(ServiceError::Refused(_) | ServiceError::NoSuchGame) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Marks no game, since the positions may be copies of the player's own.
    pub(in crate::service) async fn refuse_help_against_friends(
        &self,
        player: &PlayerId,
        positions: Vec<Game>,
    ) -> Result<()> {
        let player = player.clone();
        blocking(self, move |games| {
            for position in &positions {
                if games.helped_by(&player, position)?.iter().any(has_friend) {
                    return Err(Refusal::NoHelp.into());
                }
            }
            Ok(())
        })
        .await
    }

    /// Blocks.
    fn helped_by(&self, player: &PlayerId, position: &Game) -> Result<Vec<SeatedGame>> {
        let stones = position.moves().len();
        if stones == 0 {
            return Ok(Vec::new());
        }
        let moves = stones / 2..=stones + MOST_MOVES_BACK;
        let mut games = self.store.games_in_play(player, position.rules(), moves)?;
        games.retain(|seated| is_near(position, &seated.game));
        let mut games: Vec<_> = games
            .into_iter()
            .map(|it| self.up_to_date(it))
            .collect::<Result<_>>()?;
        games.retain(|seated| !seated.is_over());
        Ok(games)
    }
}

fn has_friend(seated: &SeatedGame) -> bool {
    seated.is_between_friends() && seated.seats.are_both_held()
}

/// Whether `position` is `live`, however it is turned and in any order of moves, or a little before or
/// after it. The leeway grows with the game, so that one opening move does not shut out all analysis.
fn is_near(position: &Game, live: &Game) -> bool {
    let (stones, live_stones) = (position.moves().len(), live.moves().len());
    let leeway = live_stones / 2;
    let (fewer, more, leeway) = if stones < live_stones {
        (position, live, leeway.min(MOST_MOVES_BACK))
    } else {
        (live, position, leeway)
    };
    stones.abs_diff(live_stones) <= leeway && Symmetry::matching(fewer, more).next().is_some()
}
