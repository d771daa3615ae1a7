//! A visitor's games, a page at a time. The cost depends on the kinds of game, not on their number.

use rusqlite::named_params;

use super::{PlayerId, Standing, Store, StoreError, StoredGame, columns};
use crate::game::{Opponent, Rules};

const PAGE_LENGTH: usize = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct HistoryQuery {
    pub standing: Option<Standing>,
    pub opponent: Option<Opponent>,
    pub rules: Option<Rules>,
    /// A cursor from another page: list the games older than it.
    pub before: Option<i64>,
    /// A cursor from another page: list the games newer than it.
    pub after: Option<i64>,
}

#[derive(Debug, Default)]
pub struct HistoryPage {
    /// Newest first.
    pub games: Vec<StoredGame>,
    pub newer: Option<i64>,
    pub older: Option<i64>,
}

/// How many of a visitor's games are of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Shelf {
    pub opponent: Opponent,
    pub rules: Rules,
    pub standing: Standing,
    pub games: u32,
}

impl Store {
    pub fn history(
        &self,
        owner: &PlayerId,
        query: HistoryQuery,
    ) -> Result<HistoryPage, StoreError> {
        let (comparison, order, cursor) = match query.after {
            Some(after) => (">", "ASC", after),
            None => ("<", "DESC", query.before.unwrap_or(i64::MAX)),
        };
        // One page's worth from each matching shelf, then the best of those.
        let sql = format!(
            "SELECT * FROM games WHERE seq IN (
                 SELECT shelved.seq FROM totals CROSS JOIN games AS shelved ON shelved.seq IN (
                     SELECT seq FROM games
                     WHERE owner = totals.owner AND opponent = totals.opponent AND size = totals.size
                     AND win_length = totals.win_length AND standing = totals.standing AND seq {comparison} :cursor
                     ORDER BY seq {order} LIMIT :limit)
                 WHERE totals.owner = :owner AND totals.standing != 'replaced'
                 AND ifnull(totals.standing = :standing, 1) AND ifnull(totals.opponent = :opponent, 1)
                 AND ifnull(totals.size = :size AND totals.win_length = :win_length, 1)
                 ORDER BY shelved.seq {order} LIMIT :limit)
             ORDER BY seq {order}"
        );
        let parameters = named_params! {
            ":owner": owner, ":cursor": cursor, ":limit": PAGE_LENGTH as i64 + 1, ":standing": query.standing,
            ":opponent": query.opponent, ":size": query.rules.map(Rules::size),
            ":win_length": query.rules.map(Rules::win_length),
        };
        let mut rows: Vec<(i64, StoredGame)> = self.read_all(&sql, parameters, |row| {
            Ok((row.get("seq")?, StoredGame::from_row(row)?))
        })?;
        let more = rows.len() > PAGE_LENGTH;
        rows.truncate(PAGE_LENGTH);
        let (has_newer, has_older) = if query.after.is_some() {
            (more, true)
        } else {
            (query.before.is_some(), more)
        };
        rows.sort_unstable_by_key(|(seq, _)| -seq);
        Ok(HistoryPage {
            newer: rows.first().filter(|_| has_newer).map(|(seq, _)| *seq),
            older: rows.last().filter(|_| has_older).map(|(seq, _)| *seq),
            games: rows.into_iter().map(|(_, stored)| stored).collect(),
        })
    }

    pub fn shelves(&self, owner: &PlayerId) -> Result<Vec<Shelf>, StoreError> {
        self.read_all(
            "SELECT * FROM totals WHERE owner = ? AND standing != 'replaced' AND games > 0",
            [owner],
            |row| {
                Ok(Shelf {
                    opponent: row.get("opponent")?,
                    rules: columns::rules(row)?,
                    standing: row.get("standing")?,
                    games: row.get("games")?,
                })
            },
        )
    }
}
