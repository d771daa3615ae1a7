//! Each player's rating for each win length and rule, as it stood after their latest rated games.

use rusqlite::{Connection, OptionalExtension, Row, named_params};

use super::{
    Store, StoreError,
    columns::{self, BadColumn, get},
    game_row::GameRow,
    reader::Source,
};
use crate::{
    game::Rules,
    model::{PlayerId, RatedResult, Rating, SeatedGame},
};

/// For each player, win length and rule.
const MOST_STEPS: u32 = 200;

const RATINGS: Source = Source {
    table: "ratings",
    key: &["owner", "win_length", "rule", "number"],
};

const LATEST: &str = "
    SELECT number, rating, deviation, volatility FROM ratings
    WHERE owner = ? AND win_length = ? AND rule = ? ORDER BY number DESC LIMIT 1";

const INSERT: &str = "
    INSERT INTO ratings (owner, win_length, rule, number, game, size, points_before, rating,
                         deviation, volatility)
    VALUES (:owner, :win_length, :rule, :number, :game, :size, :points_before, :rating,
            :deviation, :volatility)";

const DROP_OLDEST: &str =
    "DELETE FROM ratings WHERE owner = ? AND win_length = ? AND rule = ? AND number <= ?";

/// Drops the ratings of `?1` wherever `?2` has rated as many games or more.
const DROP_SHORTER: &str = "
    DELETE FROM ratings WHERE owner = ?1 AND (win_length, rule) IN (
        SELECT win_length, rule FROM ratings WHERE owner IN (?1, ?2) GROUP BY win_length, rule
        HAVING max(iif(owner = ?2, number, 0)) = max(number))";

/// What one game did to a rating.
#[derive(Clone, Copy, Debug)]
pub struct RatingStep {
    /// How many games are rated with this one.
    pub number: u32,
    pub rules: Rules,
    pub points_before: u32,
    pub rating: Rating,
}

impl Store {
    /// By win length and rule, and then oldest first.
    pub fn rating_steps(&self, owner: &PlayerId) -> Result<Vec<RatingStep>, StoreError> {
        let sql = "SELECT * FROM ratings WHERE owner = ? ORDER BY win_length, rule, number";
        self.read_all(RATINGS, sql, [owner], parse)
    }

    /// `None` if the game was not rated, or too long ago.
    pub fn rating_step(&self, seated: &SeatedGame) -> Result<Option<RatingStep>, StoreError> {
        let sql = "SELECT * FROM ratings WHERE owner = ? AND win_length = ? AND game = ?";
        let win_length = seated.game.rules().win_length();
        self.read_one(RATINGS, sql, (&seated.owner, win_length, &seated.id), parse)
    }
}

/// For the commit that ends the game, so that it is rated exactly once.
pub fn rate(db: &Connection, game: &GameRow, result: RatedResult) -> rusqlite::Result<()> {
    let (games, before) = latest(db, game)?.unwrap_or((0, Rating::NEWCOMER));
    let after = before.after(result);
    let number = games + 1;
    db.prepare_cached(INSERT)?.execute(named_params! {
        ":owner": game.owner,
        ":win_length": game.win_length,
        ":rule": game.rule,
        ":number": number,
        ":game": game.id,
        ":size": game.size,
        ":points_before": before.points(),
        ":rating": after.value,
        ":deviation": after.deviation,
        ":volatility": after.volatility,
    })?;
    let last_dropped = number - i64::from(MOST_STEPS);
    db.prepare_cached(DROP_OLDEST)?.execute((
        &game.owner,
        game.win_length,
        game.rule,
        last_dropped,
    ))?;
    Ok(())
}

/// For each variant, `heir` is left with whichever of the two ratings rests on more games.
pub fn hand_over(db: &Connection, heir: &PlayerId, former: &PlayerId) -> rusqlite::Result<()> {
    db.execute(DROP_SHORTER, (former, heir))?;
    db.execute(DROP_SHORTER, (heir, former))?;
    db.execute(
        "UPDATE ratings SET owner = ? WHERE owner = ?",
        (heir, former),
    )?;
    Ok(())
}

fn latest(db: &Connection, game: &GameRow) -> rusqlite::Result<Option<(i64, Rating)>> {
    let read = |row: &Row<'_>| {
        let rating = Rating {
            value: row.get("rating")?,
            deviation: row.get("deviation")?,
            volatility: row.get("volatility")?,
        };
        Ok((row.get("number")?, rating))
    };
    db.prepare_cached(LATEST)?
        .query_row((&game.owner, game.win_length, game.rule), read)
        .optional()
}

fn parse(row: &Row<'_>) -> Result<RatingStep, BadColumn> {
    Ok(RatingStep {
        number: get(row, "number")?,
        rules: columns::rules(row)?,
        points_before: get(row, "points_before")?,
        rating: Rating {
            value: get(row, "rating")?,
            deviation: get(row, "deviation")?,
            volatility: get(row, "volatility")?,
        },
    })
}
