//! A player's past games: listing, importing and exporting them.

use std::{
    collections::BTreeSet,
    ops::{Range, RangeInclusive},
    sync::Arc,
};

use jiff::Timestamp;

use super::{
    blocking::blocking,
    error::{Result, ServiceError},
    games::{Games, Remark},
};
use crate::{
    game::Rules,
    model::{GameId, Opponent, PlayerId, SeatedGame, Visitor},
    notation::{self, Record},
    store::{HistoryQuery, ListedGames, LoadedGames, Store, Tally},
};

#[derive(Clone)]
pub struct Histories {
    store: Arc<Store>,
    games: Games,
}

pub struct History {
    /// The games that the query asked for.
    pub listed: ListedGames,
    /// How many games there are, counted or not.
    pub game_count: u32,
    /// How many of them the filter lets through.
    pub match_count: u32,
    /// The opponents that were played, in the order in which pages list them.
    pub opponents: Vec<Opponent>,
    /// Over all counted games, for each opponent that has any.
    pub totals: Vec<(Opponent, Tally)>,
    /// Over all counted games against the computer.
    pub against_computer: Tally,
    /// The boards that were played on.
    pub boards: BTreeSet<Rules>,
}

/// One file's worth of a player's games.
pub struct ExportPart {
    pub games: LoadedGames,
    pub part_count: usize,
}

impl Histories {
    pub(super) fn new(store: Arc<Store>, games: Games) -> Histories {
        Histories { store, games }
    }

    pub async fn page(&self, player: &PlayerId, query: HistoryQuery) -> Result<History> {
        let player = player.clone();
        blocking(self, move |Histories { store, games }| {
            games.end_overdue()?;
            let buckets = store.buckets(&player, None)?;
            let against = |opponent| buckets.iter().filter(move |it| it.opponent == opponent);
            let opponents: Vec<_> = Opponent::all()
                .filter(|&it| against(it).next().is_some())
                .collect();
            let totals = opponents
                .iter()
                .map(|&opponent| (opponent, Tally::of(against(opponent))));
            let matching = buckets.iter().filter(|bucket| query.admits(bucket));
            Ok(History {
                listed: nearest_page(store, &player, query)?,
                game_count: buckets.iter().map(|bucket| bucket.games).sum(),
                match_count: matching.map(|bucket| bucket.games).sum(),
                totals: totals.filter(|(_, tally)| tally.total() > 0).collect(),
                opponents,
                against_computer: Tally::of(
                    buckets.iter().filter(|it| it.opponent.bot().is_some()),
                ),
                boards: buckets.iter().map(|bucket| bucket.rules).collect(),
            })
        })
        .await
    }

    /// Stores every record or none, and returns the first game.
    pub async fn import(&self, visitor: &Visitor, records: Vec<Record>) -> Result<GameId> {
        let now = Timestamp::now();
        let seat = |record: Record| record.into_game(&visitor.player, now);
        let games: Vec<SeatedGame> = records.into_iter().map(seat).collect();
        // The computer moves in a game that comes back unfinished, which would be help too.
        let in_play = games
            .iter()
            .filter(|it| it.bot().is_some() && !it.is_over());
        let positions = in_play.map(|seated| seated.game.clone()).collect();
        self.games
            .refuse_help_against_friends(&visitor.player, positions)
            .await?;
        let first = games.first().ok_or(ServiceError::NoSuchGame)?.id.clone();
        let remark = (games.len() > 1).then_some(Remark::FirstOf(games.len()));
        self.store
            .import_games(visitor.clone(), games, remark)
            .await?;
        Ok(first)
    }

    /// `index` counts from zero. `None` past the last part.
    pub async fn export(&self, player: &PlayerId, index: usize) -> Result<Option<ExportPart>> {
        let player = player.clone();
        blocking(&self.store, move |store| {
            let plan = plan_export(store, &player)?;
            let part_count = plan.len().max(1);
            let games = match plan.get(index) {
                Some(cursors) => store.games_between(&player, cursors.clone())?,
                None => LoadedGames::default(),
            };
            Ok((index < part_count).then_some(ExportPart { games, part_count }))
        })
        .await
    }
}

/// The page asked for or, once all of its games are deleted, the one next to it.
fn nearest_page(store: &Store, player: &PlayerId, mut query: HistoryQuery) -> Result<ListedGames> {
    let page = store.history(player, query)?;
    if !page.games.sound.is_empty() || !page.games.damaged.is_empty() {
        return Ok(page);
    }
    match (query.after.take(), query.before.take()) {
        (None, None) => Ok(page),
        (Some(_), _) => Ok(store.history(player, query)?),
        (None, Some(cursor)) => {
            query.after = Some(cursor.saturating_sub(1));
            let oldest = store.history(player, query)?;
            Ok(ListedGames {
                older: None,
                ..oldest
            })
        }
    }
}

/// The first and last game of each part. The oldest come first, so that a new game shifts no part.
fn plan_export(store: &Store, player: &PlayerId) -> Result<Vec<RangeInclusive<i64>>> {
    let games = store.game_lengths(player)?;
    let parts = notation::parts(games.iter().map(|&(_, moves)| moves.into()));
    let cursors = |part: Range<usize>| games[part.start].0..=games[part.end - 1].0;
    Ok(parts.into_iter().map(cursors).collect())
}
