//! Each player's attempts at puzzles.

use std::collections::HashMap;

use rusqlite::{Connection, Row};

use super::{
    columns::{BadColumn, flag, get},
    error::Result,
    pool::Store,
    rows::{Table, execute},
    visitors,
    writer::Commit,
};
use crate::model::{GameId, PlayerId, PuzzleAttempt, PuzzleProgress, Visitor};

/// A player's older attempts are forgotten.
const MOST_KEPT: u32 = 1000;

const PROGRESS: Table = Table::new("puzzle_progress", &["player"]);
const ATTEMPTS: Table = Table::new("puzzle_attempts", &["player", "puzzle"]);

/// Writes nothing for a puzzle whose game has been deleted meanwhile.
const SAVE_ATTEMPT: &str = "
    INSERT OR REPLACE INTO puzzle_attempts SELECT ?1, ?2, ?3, ?4, ?5
    WHERE ?3 IS NULL OR EXISTS (SELECT 1 FROM games WHERE id = ?3)";

impl Store {
    pub fn puzzle_progress(&self, player: &PlayerId) -> Result<PuzzleProgress> {
        self.read(|db| progress(db, player))
    }

    /// By the puzzle's id.
    pub fn puzzle_attempts(&self, player: &PlayerId) -> Result<HashMap<String, PuzzleAttempt>> {
        let sql = "SELECT * FROM puzzle_attempts WHERE player = ?";
        let named = |row: &Row<'_>| Ok((get(row, "puzzle")?, parse_attempt(row)?));
        let attempts = self.read(|db| ATTEMPTS.all(db, sql, [player], named))?;
        Ok(attempts.into_iter().collect())
    }

    /// Yields whether the attempt counted. The commit decides that, so of two at once only one does.
    pub fn record_attempt(
        &self,
        visitor: Visitor,
        puzzle: String,
        game: Option<GameId>,
        is_solved: bool,
    ) -> Commit<bool> {
        self.writer.write(move |db| {
            visitors::admit(db, &visitor)?;
            let player = &visitor.player;
            let before = progress(db, player)?;
            let sql = "SELECT * FROM puzzle_attempts WHERE player = ? AND puzzle = ?";
            if !before.counts(ATTEMPTS.one(db, sql, (player, &puzzle), parse_attempt)?) {
                return Ok(false);
            }
            let now = before.after(is_solved);
            let sql = "INSERT OR REPLACE INTO puzzle_progress VALUES (?, ?, ?, ?)";
            execute(db, sql, (player, now.attempts, now.solved, now.points))?;
            execute(
                db,
                SAVE_ATTEMPT,
                (player, &puzzle, &game, now.attempts, is_solved),
            )?;
            let sql = "DELETE FROM puzzle_attempts WHERE player = ? AND number <= ?";
            execute(db, sql, (player, now.attempts.saturating_sub(MOST_KEPT)))?;
            Ok(true)
        })
    }
}

fn progress(db: &Connection, player: &PlayerId) -> Result<PuzzleProgress> {
    let sql = "SELECT * FROM puzzle_progress WHERE player = ?";
    let progress = PROGRESS.one(db, sql, [player], |row| {
        Ok(PuzzleProgress {
            attempts: get(row, "attempts")?,
            solved: get(row, "solved")?,
            points: get(row, "points")?,
        })
    })?;
    Ok(progress.unwrap_or_default())
}

fn parse_attempt(row: &Row<'_>) -> Result<PuzzleAttempt, BadColumn> {
    Ok(PuzzleAttempt {
        number: get(row, "number")?,
        is_solved: flag(row, "solved")?,
    })
}
