//! Looking through a visitor's finished games, a few for each request that needs them.

use std::sync::Arc;

use super::{Result, Service, ServiceError};
use crate::{
    analysis::Digest,
    computer::Control,
    game::Mark,
    model::{PlayerId, SeatedGame},
    store::Finished,
};

/// Puzzles and the summary come from this many latest games.
const LATEST_GAMES: u32 = 40;
const MOST_A_REQUEST: usize = 6;

pub(super) struct Digested {
    pub seated: SeatedGame,
    /// `None` until the game has been looked through.
    pub digest: Option<Digest>,
}

impl Service {
    /// Newest first. `admit` is asked before each game that is `needed` and not yet looked through.
    pub(super) async fn digested_games(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        which: Finished,
        is_needed: impl Fn(&SeatedGame) -> bool,
        admit: impl Fn() -> bool,
    ) -> Result<Vec<Digested>> {
        let Some(player) = visitor else {
            return Ok(Vec::new());
        };
        let owner = player.clone();
        let mut games = self
            .read(move |service| service.stored_digests(&owner, which))
            .await?;
        let waiting = games
            .iter_mut()
            .filter(|game| game.digest.is_none() && is_needed(&game.seated));
        for game in waiting.take(MOST_A_REQUEST).take_while(|_| admit()) {
            match self.make_digest(&game.seated).await {
                Ok(digest) => game.digest = Some(digest),
                // The page is of use without it, and the next request tries again.
                Err(ServiceError::Busy | ServiceError::Store(_)) => break,
                Err(ServiceError::NoSuchGame) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(games)
    }

    fn stored_digests(&self, owner: &PlayerId, which: Finished) -> Result<Vec<Digested>> {
        let games = self.store.finished_games(owner, which, LATEST_GAMES)?;
        let with_digest = |seated: SeatedGame| {
            let digest = self.store.digest(&seated.id, Digest::FORMAT)?;
            Ok(Digested { seated, digest })
        };
        games.into_iter().map(with_digest).collect()
    }

    async fn make_digest(self: &Arc<Self>, seated: &SeatedGame) -> Result<Digest> {
        let asker = &seated.owner;
        let about = Some(&seated.id);
        let service = self.clone();
        let seated = seated.clone();
        let work = move |control: &Control| -> Result<Digest> {
            let mut sides = Mark::BOTH.to_vec();
            // Two friends share one digest, and each is set the puzzles of their own side.
            sides.retain(|&side| seated.seats[side].occupant().is_some());
            let digest = Digest::of(&seated.game, seated.outcome(), &sides, control)?;
            let store = &service.store;
            store
                .save_digest(&seated.id, Digest::FORMAT, digest.clone())
                .wait()?;
            Ok(digest)
        };
        self.queue.answer(asker, about, work).await
    }
}
