//! A player's past games.

use std::{collections::BTreeSet, sync::Arc};

use jiff::Timestamp;

use super::{HistoryQuery, Result, Service, ServiceError};
use crate::{
    game::Rules,
    model::{GameId, Opponent, PlayerId, PlayerResult, SeatedGame},
    store::{HistoryPage, Shelf},
};

#[derive(Default)]
pub struct History {
    /// The games that the query asked for.
    pub listed: HistoryPage,
    /// How many games there are, counted or not.
    pub game_count: u32,
    /// How many of them the filter lets through.
    pub match_count: u32,
    /// Those who were played, in the order in which pages list them.
    pub opponents: Vec<Opponent>,
    /// Over all counted games, for each opponent that has any.
    pub totals: Vec<(Opponent, Tally)>,
    /// Over all counted games against the computer.
    pub against_computer: Tally,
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
            tally.add(shelf.result, shelf.counted);
        }
        tally
    }

    pub(super) fn add(&mut self, result: PlayerResult, games: u32) {
        match result {
            PlayerResult::Won => self.won += games,
            PlayerResult::Drawn => self.drawn += games,
            PlayerResult::Lost => self.lost += games,
            PlayerResult::Playing => self.playing += games,
        }
    }

    /// The same games as the other side counts them.
    fn reversed(self) -> Tally {
        Tally {
            won: self.lost,
            lost: self.won,
            ..self
        }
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
            service.settle_overdue(Timestamp::now())?;
            let listed = service.nearest_page(&player, query)?;
            let shelves = service.store.shelves(&player, None)?;
            let was_played =
                |opponent: &Opponent| shelves.iter().any(|shelf| shelf.opponent == *opponent);
            let totals = Opponent::all()
                .map(|opponent| (opponent, Tally::against(opponent, &shelves)))
                .filter(|(_, tally)| tally.total() > 0);
            let matching = shelves.iter().filter(|shelf| query.admits(shelf));
            let with_computer = shelves
                .iter()
                .filter(|shelf| matches!(shelf.opponent, Opponent::Computer(_)));
            Ok(History {
                listed,
                game_count: shelves.iter().map(|shelf| shelf.games).sum(),
                match_count: matching.map(|shelf| shelf.games).sum(),
                against_computer: Tally::of(with_computer),
                opponents: Opponent::all().filter(was_played).collect(),
                totals: totals.collect(),
                boards: shelves.iter().map(|shelf| shelf.rules).collect(),
            })
        })
        .await
    }

    /// The page asked for or, once all of its games are deleted, the one next to it.
    fn nearest_page(&self, player: &PlayerId, mut query: HistoryQuery) -> Result<HistoryPage> {
        let page = self.store.history(player, query)?;
        if !page.games.is_empty() {
            return Ok(page);
        }
        match (query.after.take(), query.before.take()) {
            (None, None) => Ok(page),
            (Some(_), _) => Ok(self.store.history(player, query)?),
            (None, Some(cursor)) => {
                query.after = Some(cursor.saturating_sub(1));
                let oldest = self.store.history(player, query)?;
                Ok(HistoryPage {
                    older: None,
                    ..oldest
                })
            }
        }
    }

    /// The running score of the two people in `seated` on its board, for the one who plays X in it.
    /// Where names do not tell them apart, it is the score of the sides.
    pub(super) fn score_at_one_screen(&self, seated: &SeatedGame) -> Result<Tally> {
        let rules = seated.game.rules();
        let results = |names| {
            self.store
                .results_at_one_screen(&seated.owner, rules, names)
        };
        let swapped = seated.names.swapped();
        let mut tally = Tally::default();
        if swapped != seated.names {
            for (result, games) in results(&swapped)? {
                tally.add(result, games);
            }
            tally = tally.reversed();
        }
        for (result, games) in results(&seated.names)? {
            tally.add(result, games);
        }
        Ok(tally)
    }

    /// The visitor's own game, or `None` if it is gone already.
    pub async fn game_to_delete(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
    ) -> Result<Option<SeatedGame>> {
        match self.game(id).await {
            Ok(mut seated) => {
                seated.turn_to(visitor);
                // The friend's copy is still there, but the visitor's is gone.
                let has_left = visitor.is_some_and(|player| seated.seats.were_left_by(player));
                if has_left && !seated.is_owned_by(visitor) {
                    return Ok(None);
                }
                seated.check_owner(visitor)?;
                Ok(Some(seated))
            }
            // A stranger has had no game to delete.
            Err(ServiceError::NoSuchGame) if visitor.is_some() => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub async fn delete(self: &Arc<Self>, visitor: Option<&PlayerId>, id: &GameId) -> Result<()> {
        match self.game_to_delete(visitor, id).await? {
            Some(seated) if seated.is_between_friends() => {
                self.store.leave_game(id, &seated.owner).await?;
            }
            Some(_) => {
                self.store.delete_game(id).await?;
                self.queue.cancel_all_about(id);
            }
            None => {}
        }
        self.watchers.wake(id);
        Ok(())
    }
}
