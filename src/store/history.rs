//! Lists of a player's games. A page's cost depends on the kinds of game, not on their number.
//!
//! A bucket holds a player's games with one opponent, board, rule and result.

use std::ops::RangeInclusive;

use rusqlite::named_params;

use super::{
    columns::{self, get},
    error::Result,
    games::LoadedGames,
    pool::Store,
    rows::{Table, column},
};
use crate::{
    game::Rules,
    model::{GameId, Opening, Opponent, PlayerId, PlayerResult, SeatedGame, Variant},
};

const PAGE_LENGTH: usize = 20;
const MOST_AWAITED_LISTED: u32 = 20;
const MOST_IN_PLAY_LISTED: u32 = 100;

pub const SEATS: Table = Table::new("seats", &["game"]);
const TOTALS: Table = Table::new(
    "totals",
    &["player", "opponent", "size", "win_length", "rule", "result"],
);

/// Continues with further conditions and `ORDER BY seq DESC`.
const FINISHED_AGAINST_RIVAL: &str = "
    SELECT game FROM seats INDEXED BY seats_against_rival CROSS JOIN games ON id = game
    WHERE player = ? AND win_length = ? AND rule = ?
        AND opponent = 'learner' AND counted AND result != 'playing'";

#[derive(Clone, Copy, Debug, Default)]
pub struct HistoryQuery {
    pub result: Option<PlayerResult>,
    pub opponent: Option<Opponent>,
    pub rules: Option<Rules>,
    /// A cursor from another page: list the games older than it.
    pub before: Option<i64>,
    /// A cursor from another page: list the games newer than it.
    pub after: Option<i64>,
}

impl HistoryQuery {
    /// Whether the filter lets the bucket's games through.
    pub fn admits(&self, bucket: &Bucket) -> bool {
        self.result.is_none_or(|result| result == bucket.result)
            && !(self.needs_own_side() && bucket.opponent == Opponent::Human)
            && self.opponent.is_none_or(|it| it == bucket.opponent)
            && self.rules.is_none_or(|rules| rules == bucket.rules)
    }

    /// At one screen and in an import both sides are the player's, so neither wins or loses for them.
    fn needs_own_side(&self) -> bool {
        matches!(self.result, Some(PlayerResult::Won | PlayerResult::Lost))
    }
}

#[derive(Debug, Default)]
pub struct ListedGames {
    /// Newest first.
    pub games: LoadedGames,
    pub newer: Option<i64>,
    pub older: Option<i64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bucket {
    pub opponent: Opponent,
    pub rules: Rules,
    pub result: PlayerResult,
    pub games: u32,
    /// How many of the games belong in totals and scores.
    pub counted: u32,
}

impl Store {
    pub fn history(&self, player: &PlayerId, query: HistoryQuery) -> Result<ListedGames> {
        let buckets = "ifnull(totals.result = :result, 1) AND ifnull(totals.opponent = :opponent, 1)
            AND NOT (:needs_own_side AND totals.opponent = 'human')
            AND ifnull((totals.size, totals.win_length, totals.rule) = (:size, :win_length, :rule), 1)";
        let sql = match query.after {
            Some(_) => from_each_bucket(buckets, "seq > :cursor", "ASC"),
            None => from_each_bucket(buckets, "seq < :cursor", "DESC"),
        };
        let parameters = named_params! {
            ":player": player,
            ":cursor": query.after.or(query.before).unwrap_or(i64::MAX),
            ":limit": PAGE_LENGTH as i64 + 1,
            ":result": query.result,
            ":needs_own_side": query.needs_own_side(),
            ":opponent": query.opponent,
            ":size": query.rules.map(Rules::size),
            ":win_length": query.rules.map(Rules::win_length),
            ":rule": query.rules.map(Rules::rule),
        };
        let mut rows: Vec<(i64, GameId)> = self.read(|db| {
            SEATS.all(db, &sql, parameters, |row| {
                Ok((get(row, "seq")?, get(row, "game")?))
            })
        })?;
        let has_more = rows.len() > PAGE_LENGTH;
        rows.truncate(PAGE_LENGTH);
        rows.sort_unstable_by_key(|(seq, _)| -seq);
        let (has_newer, has_older) = match query.after {
            Some(_) => (has_more, true),
            None => (query.before.is_some(), has_more),
        };
        Ok(ListedGames {
            newer: rows.first().filter(|_| has_newer).map(|(seq, _)| *seq),
            older: rows.last().filter(|_| has_older).map(|(seq, _)| *seq),
            games: self.load_all(rows.into_iter().map(|(_, id)| id).collect())?,
        })
    }

    /// The player's buckets: all of them, or those of one opponent.
    pub fn buckets(&self, player: &PlayerId, opponent: Option<Opponent>) -> Result<Vec<Bucket>> {
        let sql =
            "SELECT * FROM totals WHERE player = ? AND ifnull(opponent = ?, 1) AND games != 0";
        self.read(|db| {
            TOTALS.all(db, sql, (player, opponent), |row| {
                Ok(Bucket {
                    opponent: get(row, "opponent")?,
                    rules: columns::rules(row)?,
                    result: get(row, "result")?,
                    games: get(row, "games")?,
                    counted: get(row, "counted")?,
                })
            })
        })
    }

    /// The games in which a friend waits for `player`'s move or answer, newest first.
    pub fn games_awaiting(&self, player: &PlayerId) -> Result<Vec<SeatedGame>> {
        let sql = "SELECT game FROM seats INDEXED BY seats_awaited
            WHERE player = ? AND is_awaited ORDER BY seq DESC LIMIT ?";
        self.sound_games(sql, (player, MOST_AWAITED_LISTED))
    }

    /// The player's newest games in play against a friend or the computer, on a board of this size and win length,
    /// that have this many `moves`.
    pub fn games_in_play(
        &self,
        player: &PlayerId,
        rules: Rules,
        moves: RangeInclusive<usize>,
    ) -> Result<Vec<SeatedGame>> {
        let buckets = "totals.result = 'playing' AND totals.opponent != 'human'
            AND totals.size = :size AND totals.win_length = :win_length";
        let seats =
            "(SELECT length(moves) / 2 FROM games WHERE id = game) BETWEEN :fewest AND :most";
        let parameters = named_params! {
            ":player": player,
            ":size": rules.size(),
            ":win_length": rules.win_length(),
            ":fewest": *moves.start() as i64,
            ":most": *moves.end() as i64,
            ":limit": MOST_IN_PLAY_LISTED,
        };
        self.sound_games(&from_each_bucket(buckets, seats, "DESC"), parameters)
    }

    /// The player's finished, counted games at the even pace that the Rival has not forgotten, newest
    /// first. They are those with a free opening if `opening` is free, and otherwise the rest.
    pub fn recent_even_games(
        &self,
        player: &PlayerId,
        variant: Variant,
        opening: Opening,
        limit: u32,
    ) -> Result<Vec<SeatedGame>> {
        let sql = format!(
            "{FINISHED_AGAINST_RIVAL} AND json_valid(options) AND options ->> 'pace' = 'even'
            AND EXISTS (SELECT 1 FROM trainings WHERE trainings.game = id)
            AND (options ->> 'opening' = 'free') = ? ORDER BY seq DESC LIMIT ?"
        );
        let is_free = opening == Opening::Free;
        self.sound_games(
            &sql,
            (player, variant.win_length, variant.rule, is_free, limit),
        )
    }

    /// The player's finished, counted games against the Rival with the board and opening of `seated`,
    /// from that game back.
    pub fn rival_games_up_to(&self, seated: &SeatedGame, limit: u32) -> Result<Vec<SeatedGame>> {
        let sql = format!(
            "{FINISHED_AGAINST_RIVAL} AND size = ? AND json_valid(options) AND options ->> 'opening' = ?
            AND seq <= (SELECT seq FROM seats WHERE game = ? AND is_creator) ORDER BY seq DESC LIMIT ?"
        );
        let rules = seated.game.rules();
        let opening = seated.options.opening.name();
        let (size, win_length, rule) = (rules.size(), rules.win_length(), rules.rule());
        let (player, id) = (seated.creator(), &seated.id);
        self.sound_games(&sql, (player, win_length, rule, size, opening, id, limit))
    }

    /// The cursor and the number of moves of each game in the player's history, oldest first.
    pub fn game_lengths(&self, player: &PlayerId) -> Result<Vec<(i64, u16)>> {
        let sql = "SELECT game, seq, min(length(moves) / 2, 10000) AS length
            FROM seats JOIN games ON id = game WHERE player = ? AND result IS NOT NULL ORDER BY seq";
        self.read(|db| {
            SEATS.all(db, sql, [player], |row| {
                Ok((get(row, "seq")?, get(row, "length")?))
            })
        })
    }

    pub fn games_between(
        &self,
        player: &PlayerId,
        cursors: RangeInclusive<i64>,
    ) -> Result<LoadedGames> {
        let sql = "SELECT game FROM seats
            WHERE player = ? AND result IS NOT NULL AND seq BETWEEN ? AND ? ORDER BY seq";
        self.load_all(self.read(|db| column(db, sql, (player, cursors.start(), cursors.end())))?)
    }
}

/// A query that takes `:limit` of `:player`'s `seats` from each of their `buckets`, and then the
/// first `:limit` of all those in `order`.
pub fn from_each_bucket(buckets: &str, seats: &str, order: &str) -> String {
    format!(
        "SELECT listed.game, listed.seq FROM totals CROSS JOIN seats AS listed ON listed.seq IN (
            SELECT seq FROM seats INDEXED BY seats_by_bucket
            WHERE player = totals.player AND opponent = totals.opponent AND size = totals.size
                AND win_length = totals.win_length AND rule = totals.rule AND result = totals.result
                AND {seats}
            ORDER BY seq {order} LIMIT :limit)
        WHERE totals.player = :player AND {buckets}
        ORDER BY listed.seq {order} LIMIT :limit"
    )
}
