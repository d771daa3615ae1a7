//! A visitor's games, a page at a time. The cost depends on the kinds of game, not on their number.

use rusqlite::{Row, named_params};

use super::{
    Store, StoreError,
    columns::{self, BadColumn, get},
    game_row::GAMES,
    reader::Source,
};
use crate::{
    game::Rules,
    model::{Names, Opening, Opponent, PlayerId, PlayerResult, SeatedGame, Variant},
};

const PAGE_LENGTH: usize = 20;

const TOTALS: Source = Source {
    table: "totals",
    key: &[
        "owner",
        "opponent",
        "size",
        "win_length",
        "rule",
        "standing",
    ],
};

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
    /// Whether the filter lets the shelf's games through.
    pub fn admits(&self, shelf: &Shelf) -> bool {
        self.result.is_none_or(|result| result == shelf.result)
            && self
                .opponent
                .is_none_or(|opponent| opponent == shelf.opponent)
            && self.rules.is_none_or(|rules| rules == shelf.rules)
    }
}

#[derive(Debug, Default)]
pub struct HistoryPage {
    /// Newest first.
    pub games: Vec<SeatedGame>,
    pub newer: Option<i64>,
    pub older: Option<i64>,
}

/// How many of a visitor's games are of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Shelf {
    pub opponent: Opponent,
    pub rules: Rules,
    pub result: PlayerResult,
    pub games: u32,
    /// Those of them that belong in totals and scores.
    pub counted: u32,
}

impl Store {
    pub fn history(
        &self,
        owner: &PlayerId,
        query: HistoryQuery,
    ) -> Result<HistoryPage, StoreError> {
        let sql = match query.after {
            Some(_) => page_sql(">", "ASC"),
            None => page_sql("<", "DESC"),
        };
        let parameters = named_params! {
            ":owner": owner,
            ":cursor": query.after.or(query.before).unwrap_or(i64::MAX),
            ":limit": PAGE_LENGTH as i64 + 1,
            ":standing": query.result,
            ":opponent": query.opponent,
            ":size": query.rules.map(Rules::size),
            ":win_length": query.rules.map(Rules::win_length),
            ":rule": query.rules.map(Rules::rule),
        };
        let mut rows: Vec<(i64, Option<SeatedGame>)> =
            self.read_all(GAMES, &sql, parameters, |row| {
                Ok((get(row, "seq")?, self.sound_game(row)))
            })?;
        let has_more = rows.len() > PAGE_LENGTH;
        rows.truncate(PAGE_LENGTH);
        rows.sort_unstable_by_key(|(seq, _)| -seq);

        let has_newer = match query.after {
            Some(_) => has_more,
            None => query.before.is_some(),
        };
        let has_older = query.after.is_some() || has_more;
        let mut page = HistoryPage::default();
        if has_newer {
            page.newer = rows.first().map(|(seq, _)| *seq);
        }
        if has_older {
            page.older = rows.last().map(|(seq, _)| *seq);
        }
        page.games = rows.into_iter().filter_map(|(_, seated)| seated).collect();
        Ok(page)
    }

    /// The visitor's finished, counted games at the even pace, newest first: those with a free
    /// opening if `opening` is that, and otherwise the rest.
    pub fn recent_even_games(
        &self,
        owner: &PlayerId,
        variant: Variant,
        opening: Opening,
        limit: u32,
    ) -> Result<Vec<SeatedGame>, StoreError> {
        let sql = "SELECT * FROM games INDEXED BY games_at_even_pace
                   WHERE owner = ? AND win_length = ? AND rule = ? AND (opening = 'free') = ?
                   AND pace = 'even' AND counted AND standing IN ('won', 'drawn', 'lost')
                   ORDER BY seq DESC LIMIT ?";
        let is_free = opening == Opening::Free;
        let parameters = (owner, variant.win_length, variant.rule, is_free, limit);
        self.read_sound_games(sql, parameters)
    }

    /// How many counted games at one screen came to each result for X, with `names` on these sides.
    pub fn results_at_one_screen(
        &self,
        owner: &PlayerId,
        rules: Rules,
        names: &Names,
    ) -> Result<Vec<(PlayerResult, u32)>, StoreError> {
        let sql = "SELECT id, standing, count(*) AS games FROM games INDEXED BY games_at_one_screen
                   WHERE owner = ? AND size = ? AND win_length = ? AND rule = ?
                   AND x_name IS ? AND o_name IS ?
                   AND opponent = 'human' AND counted AND standing IN ('won', 'drawn', 'lost')
                   GROUP BY standing";
        let parameters = (
            owner,
            rules.size(),
            rules.win_length(),
            rules.rule(),
            &names.x,
            &names.o,
        );
        self.read_all(GAMES, sql, parameters, |row| {
            Ok((get(row, "standing")?, get(row, "games")?))
        })
    }

    /// The visitor's shelves: all of them, or those of one opponent.
    pub fn shelves(
        &self,
        owner: &PlayerId,
        opponent: Option<Opponent>,
    ) -> Result<Vec<Shelf>, StoreError> {
        let sql = "SELECT * FROM totals WHERE owner = ? AND ifnull(opponent = ?, 1)
                   AND standing IN ('playing', 'won', 'drawn', 'lost') AND games != 0";
        self.read_all(TOTALS, sql, (owner, opponent), parse_shelf)
    }
}

/// One page's worth from each matching shelf, then the best of those.
fn page_sql(comparison: &str, order: &str) -> String {
    format!(
        "SELECT * FROM games WHERE seq IN (
             SELECT shelved.seq FROM totals CROSS JOIN games AS shelved ON shelved.seq IN (
                 SELECT seq FROM games
                 WHERE owner = totals.owner AND opponent = totals.opponent AND size = totals.size
                 AND win_length = totals.win_length AND rule = totals.rule
                 AND standing = totals.standing
                 AND seq {comparison} :cursor
                 ORDER BY seq {order} LIMIT :limit)
             WHERE totals.owner = :owner AND totals.standing != 'replaced'
             AND ifnull(totals.standing = :standing, 1) AND ifnull(totals.opponent = :opponent, 1)
             AND ifnull((totals.size, totals.win_length, totals.rule) = (:size, :win_length, :rule), 1)
             ORDER BY shelved.seq {order} LIMIT :limit)
         ORDER BY seq {order}"
    )
}

fn parse_shelf(row: &Row<'_>) -> Result<Shelf, BadColumn> {
    Ok(Shelf {
        opponent: get(row, "opponent")?,
        rules: columns::rules(row)?,
        result: get(row, "standing")?,
        games: get(row, "games")?,
        counted: get(row, "counted")?,
    })
}
