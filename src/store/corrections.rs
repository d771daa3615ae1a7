//! Corrections to what version 0.2.0 stored, which take the rules of the game and so cannot be SQL.
//! Each is made once. Whatever is damaged is left as it is.

use std::collections::HashSet;

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    columns::{self, get},
    error::{Result, unless_damaged},
    game_row,
    pool::Store,
    ratings::{self, RATINGS, RatingStep},
    rows::{column, execute},
    writer::Commit,
};
use crate::{
    game::{Game, Outcome, Rule, Rules},
    model::{
        GameId, PlayerId, RatedResult, Rating, RecordDate, RuleSource, SeatedGame, Variant,
        is_rated_board,
    },
};

impl Store {
    pub fn make_due_corrections(&self) -> Commit<()> {
        self.writer.write(|db| {
            let is_due = |name| execute(db, "DELETE FROM corrections_due WHERE name = ?", [name]);
            if is_due("ratings")? > 0 {
                correct_ratings(db)?;
            }
            if is_due("playok")? > 0 {
                correct_imports(db)?;
            }
            Ok(())
        })
    }
}

fn correct_ratings(db: &Connection) -> Result<()> {
    let sql = "SELECT DISTINCT player, win_length, rule, 0 AS number FROM ratings";
    let rated = RATINGS.all(db, sql, [], |row| {
        Ok(get(row, "player").ok().zip(columns::variant(row).ok()))
    })?;
    for (player, variant) in rated.into_iter().flatten() {
        unless_damaged(rate_again(db, &player, variant))?;
    }
    Ok(())
}

fn correct_imports(db: &Connection) -> Result<()> {
    let sql = "SELECT game FROM seats WHERE is_creator AND opponent = 'human' AND size = 15
        AND win_length = 5 AND rule = 'freestyle' AND name IS NOT NULL AND partner IS NOT NULL";
    let mut named = column::<GameId>(db, sql, [])?.into_iter();
    named.try_for_each(|id| read_as_exact_if_from_playok(db, &id))
}

fn load(db: &Connection, id: &GameId) -> Result<Option<SeatedGame>> {
    unless_damaged(game_row::load(db, id, Timestamp::now()))
}

/// Works a rating out again from the games on rated boards, allowing for who moved first.
fn rate_again(db: &Connection, player: &PlayerId, variant: Variant) -> Result<()> {
    let key = (player, variant.win_length, variant.rule);
    let sql = "SELECT * FROM ratings WHERE player = ? AND win_length = ? AND rule = ?
        ORDER BY number";
    let steps: Vec<(GameId, RatingStep)> = RATINGS.all(db, sql, key, |row| {
        Ok((get(row, "game")?, ratings::parse(row)?))
    })?;
    let sql = "DELETE FROM ratings WHERE player = ? AND win_length = ? AND rule = ?";
    execute(db, sql, key)?;

    let mut before = Some(Rating::NEWCOMER);
    // Only the latest steps are kept, so the games of the earlier ones come from the history.
    if steps.first().is_some_and(|(_, step)| step.number > 1) {
        before = None;
        let kept: HashSet<&GameId> = steps.iter().map(|(game, _)| game).collect();
        let sql = "SELECT game FROM seats WHERE player = ? AND win_length = ? AND rule = ?
            AND counted AND result != 'playing' ORDER BY seq";
        for id in column::<GameId>(db, sql, key)? {
            if let Some(seated) = load(db, &id)?.filter(|_| !kept.contains(&id)) {
                ratings::rate(db, player, &seated)?;
            }
        }
    }
    for (id, step) in &steps {
        if is_rated_board(step.rules) {
            let result = match load(db, id)? {
                Some(seated) => RatedResult::of(&seated),
                None => before.and_then(|before| before.result_leading_to(step.rating)),
            };
            if let Some(result) = result {
                ratings::add_step(db, player, id, step.rules, result)?;
            }
        }
        before = Some(step.rating);
    }
    Ok(())
}

/// Nothing stored says where an import came from. One from PlayOK has both names, a day and a result,
/// and its rule shows where a player leaves a six unplayed.
fn read_as_exact_if_from_playok(db: &Connection, id: &GameId) -> Result<()> {
    let (Some(before), Ok(exact)) = (load(db, id)?, Rules::GOMOKU.under(Rule::Exact)) else {
        return Ok(());
    };
    let date = before.origin().and_then(|origin| origin.date);
    let mut after = before.clone();
    if matches!(date, Some(RecordDate::Day(_)))
        && before.is_over()
        && after.read_as(exact, RuleSource::LeavesOverline).is_ok()
        && after.ending() == before.ending()
        && leaves_an_overline(&before.game)
    {
        game_row::save(db, Some(&before), &after, None::<()>)?;
    }
    Ok(())
}

/// Whether the side to move could ever have made an overline, and played elsewhere.
fn leaves_an_overline(game: &Game) -> bool {
    let mut board = Game::new(game.rules());
    game.moves().iter().any(|&played| {
        let could_make_one = game.rules().cells().any(|cell| {
            let mut tried = board.clone();
            tried.play(cell).is_ok()
                && tried.winning_line().len() > usize::from(game.rules().win_length())
        });
        board.play(played).is_ok() && could_make_one && board.outcome() == Outcome::Playing
    })
}
