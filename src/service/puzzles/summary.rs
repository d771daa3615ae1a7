//! What a player's latest games against the computer have in common.

use std::cmp::Reverse;

use super::{Puzzles, digests::Digested};
use crate::{
    analysis::Motif,
    game::Mark,
    model::{PlayerId, PlayerResult, SeatedGame},
    service::error::Result,
    store::Finished,
};

/// Earlier and recent games are compared once there are this many of each.
const FEWEST_COMPARED: usize = 5;

pub struct Summary {
    /// Newest first.
    games: Vec<Digested>,
}

/// The games that were lost in one way.
#[derive(Clone, Copy)]
pub struct Losses {
    /// `None` where no forced win was found, as after an early resignation.
    pub motif: Option<Motif>,
    pub games: usize,
}

/// Losses to one motif in the later games, and in all the games before them.
#[derive(Clone, Copy)]
pub struct Trend {
    pub recent: Share,
    pub earlier: Share,
}

#[derive(Clone, Copy)]
pub struct Share {
    pub losses: usize,
    pub games: usize,
}

impl Puzzles {
    pub async fn summary(&self, player: &PlayerId) -> Result<Summary> {
        let games = self.digested_games(player, Finished::Scored, is_lost);
        Ok(Summary {
            games: games.await?,
        })
    }
}

impl Summary {
    pub fn game_count(&self) -> usize {
        self.games.len()
    }

    /// The lost games that have no digest yet.
    pub fn waiting(&self) -> usize {
        let lost = self.games.iter().filter(|game| is_lost(&game.seated));
        lost.filter(|game| game.digest.is_none()).count()
    }

    pub fn results(&self, side: Mark, result: PlayerResult) -> usize {
        let games = self.games.iter().map(|game| &game.seated);
        games
            .filter(|seated| {
                seated.seats.creator_side() == side && seated.creator_result() == result
            })
            .count()
    }

    /// Commonest first, and the unexplained ones last.
    pub fn losses(&self) -> Vec<Losses> {
        let mut causes: Vec<Option<Motif>> = causes(&self.games).collect();
        causes.sort_unstable();
        let count = |alike: &[Option<Motif>]| Losses {
            motif: alike[0],
            games: alike.len(),
        };
        let mut losses: Vec<Losses> = causes.chunk_by(PartialEq::eq).map(count).collect();
        losses.sort_by_key(|losses| (losses.motif.is_none(), Reverse(losses.games)));
        losses
    }

    /// The motif that lost more games than any other, and more than one. It waits for all games.
    pub fn weakness(&self) -> Option<Motif> {
        let mut named = self.losses().into_iter().filter(|it| it.motif.is_some());
        let most = named.next()?;
        let next_most = named.next().map_or(1, |losses| losses.games);
        most.motif
            .filter(|_| most.games > next_most && self.waiting() == 0)
    }

    /// `None` with too few games, or while some are waiting.
    pub fn trend(&self, motif: Motif) -> Option<Trend> {
        let (recent, earlier) = self.games.split_at(self.games.len() / 2);
        if recent.len() < FEWEST_COMPARED || self.waiting() > 0 {
            return None;
        }
        let share = |games: &[Digested]| Share {
            losses: causes(games).filter(|&it| it == Some(motif)).count(),
            games: games.len(),
        };
        Some(Trend {
            recent: share(recent),
            earlier: share(earlier),
        })
    }
}

fn is_lost(seated: &SeatedGame) -> bool {
    seated.creator_result() == PlayerResult::Lost
}

/// The cause of each lost game that has a digest.
fn causes(games: &[Digested]) -> impl Iterator<Item = Option<Motif>> {
    let lost = games.iter().filter(|game| is_lost(&game.seated));
    lost.filter_map(|game| Some(game.digest.as_ref()?.lost_to))
}
