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
    /// How many games there are, counted or not.
    pub game_count: u32,
    /// Those who were played, in the order in which pages list them.
    pub opponents: Vec<Opponent>,
    /// Over all counted games, for each opponent that has any.
    pub totals: Vec<(Opponent, Tally)>,
    /// The boards that were played on.
    pub boards: BTreeSet<Rules>,
}

/// How many counted games came to each result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub playing: u32,
}

impl Tally {
    pub(super) fn against(opponent: Opponent, shelves: &[Shelf]) -> Tally {
        Tally::of(shelves.iter().filter(|shelf| shelf.opponent == opponent))
    }

    pub(super) fn on_board(rules: Rules, shelves: &[Shelf]) -> Tally {
        Tally::of(shelves.iter().filter(|shelf| shelf.rules == rules))
    }

    fn of<'a>(shelves: impl Iterator<Item = &'a Shelf>) -> Tally {
        let mut tally = Tally::default();
        for shelf in shelves {
            match shelf.result {
                PlayerResult::Won => tally.won += shelf.counted,
                PlayerResult::Drawn => tally.drawn += shelf.counted,
                PlayerResult::Lost => tally.lost += shelf.counted,
                PlayerResult::Playing => tally.playing += shelf.counted,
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
            let was_played =
                |opponent: &Opponent| shelves.iter().any(|shelf| shelf.opponent == *opponent);
            let totals = Opponent::all()
                .map(|opponent| (opponent, Tally::against(opponent, &shelves)))
                .filter(|(_, tally)| tally.total() > 0);
            Ok(History {
                listed,
                game_count: shelves.iter().map(|shelf| shelf.games).sum(),
                opponents: Opponent::all().filter(was_played).collect(),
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
