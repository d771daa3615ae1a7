//! Each player's attempts at puzzles.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension};

use super::{
    Commit, Store, StoreError,
    columns::{flag, get},
    reader::Source,
};
use crate::model::{GameId, PlayerId, PuzzleAttempt, Training};

/// A player's older attempts are forgotten.
const MOST_KEPT: u32 = 1000;

const TRAININGS: Source = Source {
    table: "trainings",
    key: &["player"],
};
const ATTEMPTS: Source = Source {
    table: "puzzle_attempts",
    key: &["player", "puzzle"],
};

const TRAINING: &str = "SELECT * FROM trainings WHERE player = ?";

/// Writes nothing for a puzzle whose game has been deleted meanwhile.
const SAVE_ATTEMPT: &str = "
    INSERT OR REPLACE INTO puzzle_attempts SELECT ?1, ?2, ?3, ?4, ?5
    WHERE ?3 IS NULL OR EXISTS (SELECT 1 FROM games WHERE id = ?3)";

/// Each takes the heir as `?1` and the former player as `?2`. Where both tried, the heir's holds.
const HAND_OVER: [&str; 2] = [
    "INSERT INTO trainings SELECT ?1, attempts, solved, points FROM trainings WHERE player = ?2
     ON CONFLICT DO UPDATE SET attempts = attempts + excluded.attempts,
         solved = solved + excluded.solved, points = max(points, excluded.points)",
    "UPDATE OR IGNORE puzzle_attempts SET player = ?1 WHERE player = ?2",
];

impl Store {
    pub fn training(&self, player: &PlayerId) -> Result<Training, StoreError> {
        let training = self.read_one(TRAININGS, TRAINING, [player], |row| {
            Ok(Training {
                attempts: get(row, "attempts")?,
                solved: get(row, "solved")?,
                points: get(row, "points")?,
            })
        })?;
        Ok(training.unwrap_or_default())
    }

    /// By the puzzle's id.
    pub fn puzzle_attempts(
        &self,
        player: &PlayerId,
    ) -> Result<HashMap<String, PuzzleAttempt>, StoreError> {
        let sql = "SELECT * FROM puzzle_attempts WHERE player = ?";
        let attempts = self.read_all(ATTEMPTS, sql, [player], |row| {
            let attempt = PuzzleAttempt {
                number: get(row, "number")?,
                is_solved: flag(row, "solved")?,
            };
            Ok((get(row, "puzzle")?, attempt))
        })?;
        Ok(attempts.into_iter().collect())
    }

    /// Yields whether the attempt counted. That is decided in the commit, so of two at once one does.
    pub fn record_attempt(
        &self,
        player: &PlayerId,
        puzzle: &str,
        game: Option<&GameId>,
        is_solved: bool,
    ) -> Commit<bool> {
        let player = player.clone();
        let puzzle = puzzle.to_owned();
        let game = game.cloned();
        self.writer.write(move |db| {
            let before = training_in(db, &player)?;
            if !before.counts(last_attempt(db, &player, &puzzle)?) {
                return Ok(false);
            }
            let now = before.after(is_solved);
            db.execute(
                "INSERT OR REPLACE INTO trainings VALUES (?, ?, ?, ?)",
                (&player, now.attempts, now.solved, now.points),
            )?;
            db.execute(
                SAVE_ATTEMPT,
                (&player, &puzzle, &game, now.attempts, is_solved),
            )?;
            db.execute(
                "DELETE FROM puzzle_attempts WHERE player = ? AND number <= ?",
                (&player, now.attempts.saturating_sub(MOST_KEPT)),
            )?;
            Ok(true)
        })
    }
}

pub(super) fn hand_over(
    db: &Connection,
    heir: &PlayerId,
    former: &PlayerId,
) -> rusqlite::Result<()> {
    for sql in HAND_OVER {
        db.execute(sql, (heir, former))?;
    }
    db.execute("DELETE FROM trainings WHERE player = ?", [former])?;
    db.execute("DELETE FROM puzzle_attempts WHERE player = ?", [former])?;
    Ok(())
}

fn training_in(db: &Connection, player: &PlayerId) -> rusqlite::Result<Training> {
    let training = db.query_row(TRAINING, [player], |row| {
        Ok(Training {
            attempts: row.get("attempts")?,
            solved: row.get("solved")?,
            points: row.get("points")?,
        })
    });
    Ok(training.optional()?.unwrap_or_default())
}

fn last_attempt(
    db: &Connection,
    player: &PlayerId,
    puzzle: &str,
) -> rusqlite::Result<Option<PuzzleAttempt>> {
    let sql = "SELECT * FROM puzzle_attempts WHERE player = ? AND puzzle = ?";
    let attempt = db.query_row(sql, (player, puzzle), |row| {
        Ok(PuzzleAttempt {
            number: row.get("number")?,
            is_solved: row.get("solved")?,
        })
    });
    attempt.optional()
}
