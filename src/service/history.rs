//! A player's past games.

use std::{collections::BTreeSet, sync::Arc};

use super::{HistoryQuery, Result, Service};
use crate::{
    game::Rules,
    model::{GameId, Opponent, PlayerId, PlayerResult},
    store::{HistoryPage, Shelf},
};

#[derive(Default)]
pub struct History {
    /// The games that the query asked for.
    pub listed: HistoryPage,
    /// Over all games, for each opponent that was played.
    pub totals: Vec<(Opponent, Tally)>,
    /// The boards that were played on.
    pub boards: BTreeSet<Rules>,
}

/// How many games came to each result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub playing: u32,
}

impl Tally {
    pub(super) fn against(opponent: Opponent, shelves: &[Shelf]) -> Tally {
        let mut tally = Tally::default();
        for shelf in shelves.iter().filter(|shelf| shelf.opponent == opponent) {
            match shelf.result {
                PlayerResult::Won => tally.won += shelf.games,
                PlayerResult::Drawn => tally.drawn += shelf.games,
                PlayerResult::Lost => tally.lost += shelf.games,
                PlayerResult::Playing => tally.playing += shelf.games,
            }
        }
        tally
    }

    pub fn finished(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    pub fn total(self) -> u32 {
        self.finished() + self.playing
    }
}

impl Service {
    pub async fn history(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        query: HistoryQuery,
    ) -> Result<History> {
        let Some(player) = visitor.cloned() else {
            return Ok(History::default());
        };
        self.read(move |service| {
            let listed = service.store.history(&player, query)?;
            let shelves = service.store.shelves(&player, None)?;
            let totals = Opponent::all()
                .map(|opponent| (opponent, Tally::against(opponent, &shelves)))
                .filter(|(_, tally)| tally.total() > 0);
            Ok(History {
                listed,
                totals: totals.collect(),
                boards: shelves.iter().map(|shelf| shelf.rules).collect(),
            })
        })
        .await
    }

    pub async fn delete(self: &Arc<Self>, visitor: Option<&PlayerId>, id: &GameId) -> Result<()> {
        self.game(id).await?.check_owner(visitor)?;
        Ok(self.store.delete_game(id).await?)
    }

    /// For two players who turn out to be one person: `heir` gets all of `former`'s games.
    pub async fn merge_players(&self, heir: &PlayerId, former: &PlayerId) -> Result<()> {
        self.store.merge_players(heir, former).await?;
        self.study_bell.ring();
        Ok(())
    }
}
