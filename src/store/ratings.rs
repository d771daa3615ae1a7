//! Each player's rating for each win length and rule, as it stood after their latest rated games.

use rusqlite::{Connection, Row};

use super::{
    columns::{self, BadColumn, get},
    error::Result,
    pool::Store,
    rows::{Table, execute},
};
use crate::{
    game::Rules,
    model::{FEWEST_GAMES_SHOWN, GameId, PlayerId, RatedResult, Rating, SeatedGame},
};

/// For each player, win length and rule.
const MOST_STEPS: u32 = 200;

pub const RATINGS: Table = Table::new("ratings", &["player", "win_length", "rule", "number"]);

/// What one game did to a rating.
#[derive(Clone, Copy, Debug)]
pub struct RatingStep {
    /// How many games are rated with this one.
    pub number: u32,
    pub rules: Rules,
    pub points_before: u32,
    pub rating: Rating,
}

impl RatingStep {
    pub fn is_shown(&self) -> bool {
        self.number >= FEWEST_GAMES_SHOWN
    }

    /// `None` unless the rating before this game was shown too.
    pub fn shown_before(&self) -> Option<u32> {
        (self.number > FEWEST_GAMES_SHOWN).then_some(self.points_before)
    }
}

impl Store {
    /// By win length and rule, and then oldest first.
    pub fn rating_steps(&self, player: &PlayerId) -> Result<Vec<RatingStep>> {
        let sql = "SELECT * FROM ratings WHERE player = ? ORDER BY win_length, rule, number";
        self.read(|db| RATINGS.all(db, sql, [player], parse))
    }

    /// `None` if the game was not rated, or was rated too long ago.
    pub fn rating_step(&self, seated: &SeatedGame) -> Result<Option<RatingStep>> {
        let sql = "SELECT * FROM ratings WHERE player = ? AND win_length = ? AND game = ?";
        let parameters = (seated.creator(), seated.variant().win_length, &seated.id);
        self.read(|db| RATINGS.one(db, sql, parameters, parse))
    }
}

/// Does nothing unless the game has ended and is one that is rated.
pub fn rate(db: &Connection, player: &PlayerId, seated: &SeatedGame) -> Result<()> {
    match RatedResult::of(seated) {
        Some(result) => add_step(db, player, &seated.id, seated.game.rules(), result),
        None => Ok(()),
    }
}

pub fn add_step(
    db: &Connection,
    player: &PlayerId,
    game: &GameId,
    rules: Rules,
    result: RatedResult,
) -> Result<()> {
    let (win_length, rule) = (rules.win_length(), rules.rule());
    let sql = "SELECT * FROM ratings WHERE player = ? AND win_length = ? AND rule = ?
        ORDER BY number DESC LIMIT 1";
    let latest = RATINGS.one(db, sql, (player, win_length, rule), parse)?;
    let before = latest.map_or(Rating::NEWCOMER, |step| step.rating);
    let number = latest.map_or(1, |step| step.number + 1);
    let after = before.after(result);
    let sql = "INSERT INTO ratings (player, win_length, rule, number, game, size, points_before,
        rating, deviation, volatility) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let values = rusqlite::params![
        player,
        win_length,
        rule,
        number,
        game,
        rules.size(),
        before.points(),
        after.value,
        after.deviation,
        after.volatility,
    ];
    execute(db, sql, values)?;
    let sql =
        "DELETE FROM ratings WHERE player = ? AND win_length = ? AND rule = ? AND number <= ?";
    let newest_dropped = number.saturating_sub(MOST_STEPS);
    execute(db, sql, (player, win_length, rule, newest_dropped)).map(drop)
}

pub fn parse(row: &Row<'_>) -> Result<RatingStep, BadColumn> {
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
