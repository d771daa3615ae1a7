//! Making digests of a player's finished games, a few for each request that needs them.

use super::Puzzles;
use crate::{
    analysis::Digest,
    computer::Control,
    game::Mark,
    model::{Occupant, PlayerId, SeatedGame},
    service::{
        blocking::blocking,
        error::{Result, ServiceError},
    },
    store::{Finished, Store},
};

/// Puzzles and the summary come from this many latest games.
const LATEST_GAMES: u32 = 40;
const MOST_A_REQUEST: usize = 6;

pub(super) struct Digested {
    pub seated: SeatedGame,
    /// `None` until it has been made.
    pub digest: Option<Digest>,
}

impl Puzzles {
    /// Newest first. A few of the games that are `needed` and have no digest yet get one.
    pub(super) async fn digested_games(
        &self,
        player: &PlayerId,
        which: Finished,
        is_needed: impl Fn(&SeatedGame) -> bool,
    ) -> Result<Vec<Digested>> {
        let own = player.clone();
        let mut games =
            blocking(&self.store, move |store| stored_digests(store, &own, which)).await?;
        let waiting = games
            .iter_mut()
            .filter(|game| game.digest.is_none() && is_needed(&game.seated));
        for game in waiting.take(MOST_A_REQUEST) {
            match self.make_digest(player, &game.seated).await {
                Ok(digest) => game.digest = Some(digest),
                // The page is of use without it, and the next request tries again.
                Err(
                    ServiceError::Busy | ServiceError::TooMuchWork { .. } | ServiceError::Store(_),
                ) => break,
                Err(ServiceError::NoSuchGame) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(games)
    }

    async fn make_digest(&self, asker: &PlayerId, seated: &SeatedGame) -> Result<Digest> {
        let about = Some(&seated.id);
        let store = self.store.clone();
        let seated = seated.clone();
        let work = move |control: &Control| -> Result<Digest> {
            let mut sides = Mark::BOTH.to_vec();
            // Two friends share one digest, and each is set the puzzles of their own side.
            sides.retain(|&side| seated.seats[side].occupant != Occupant::Computer);
            let digest = Digest::of(&seated.game, seated.outcome(), &sides, control)?;
            store
                .save_digest(&seated.id, Digest::FORMAT, digest.clone())
                .wait()?;
            Ok(digest)
        };
        self.queue.answer(asker, about, work).await
    }
}

fn stored_digests(store: &Store, player: &PlayerId, which: Finished) -> Result<Vec<Digested>> {
    let games = store.finished_games(player, which, LATEST_GAMES)?;
    let with_digest = |seated: SeatedGame| {
        let digest = store.digest(&seated.id, Digest::FORMAT)?;
        Ok(Digested { seated, digest })
    };
    games.into_iter().map(with_digest).collect()
}
