//! What each visitor's computer has learned. Lessons, shapes and findings are opaque text here.

use rusqlite::{Connection, OptionalExtension, Row};

use super::{Commit, GameId, PlayerId, Standing, Store, StoreError};

/// A visitor's oldest lessons make way beyond this many.
const MOST_LESSONS: i64 = 1000;
const MOST_RESULTS: i64 = 200;

pub struct StoredLesson {
    pub position: i64,
    /// The game that taught it, unless that was deleted.
    pub game: Option<GameId>,
    pub lesson: String,
}

/// Everything that one study changes.
pub struct StudyResult {
    pub game: GameId,
    pub owner: PlayerId,
    pub format: u32,
    pub findings: String,
    pub lessons: Vec<(i64, String)>,
    /// The win length and its new weights.
    pub shapes: Option<(u8, String)>,
}

fn lesson_from_row(row: &Row<'_>) -> rusqlite::Result<StoredLesson> {
    Ok(StoredLesson {
        position: row.get("position")?,
        game: row.get("game")?,
        lesson: row.get("lesson")?,
    })
}

impl Store {
    pub fn lesson(
        &self,
        owner: &PlayerId,
        position: i64,
    ) -> Result<Option<StoredLesson>, StoreError> {
        self.read_one(
            "SELECT * FROM lessons WHERE owner = ? AND position = ?",
            (owner, position),
            lesson_from_row,
        )
    }

    /// Newest first.
    pub fn lessons(&self, owner: &PlayerId) -> Result<Vec<StoredLesson>, StoreError> {
        self.read_all(
            "SELECT * FROM lessons WHERE owner = ? ORDER BY seq DESC",
            [owner],
            lesson_from_row,
        )
    }

    pub fn shapes(&self, owner: &PlayerId, win_length: u8) -> Result<Option<String>, StoreError> {
        self.read_one(
            "SELECT weights FROM shapes WHERE owner = ? AND win_length = ?",
            (owner, win_length),
            |row| row.get(0),
        )
    }

    pub fn all_shapes(&self, owner: &PlayerId) -> Result<Vec<(u8, String)>, StoreError> {
        self.read_all(
            "SELECT win_length, weights FROM shapes WHERE owner = ? ORDER BY win_length",
            [owner],
            |row| row.try_into(),
        )
    }

    /// The visitor's latest results against the learner, newest first.
    pub fn learner_results(&self, owner: &PlayerId) -> Result<Vec<Standing>, StoreError> {
        let sql = "SELECT standing FROM studies JOIN games ON games.id = studies.game
                   WHERE studies.owner = ? AND studies.opponent = 'learner' ORDER BY studies.seq DESC LIMIT ?";
        self.read_all(sql, (owner, MOST_RESULTS), |row| row.get(0))
    }

    /// `None` for a game that is not to be studied, and `Some(None)` for one that is not studied yet.
    pub fn findings(&self, game: &GameId) -> Result<Option<Option<String>>, StoreError> {
        self.read_one(
            "SELECT findings FROM studies WHERE game = ?",
            [game],
            |row| row.get(0),
        )
    }

    /// Whose game has waited longest for its study.
    pub fn next_student(&self) -> Result<Option<PlayerId>, StoreError> {
        self.read_one(
            "SELECT owner FROM studies WHERE findings IS NULL ORDER BY seq LIMIT 1",
            [],
            |row| row.get(0),
        )
    }

    pub fn next_study(&self, owner: &PlayerId) -> Result<Option<GameId>, StoreError> {
        self.read_one(
            "SELECT game FROM studies WHERE findings IS NULL AND owner = ? ORDER BY seq LIMIT 1",
            [owner],
            |row| row.get(0),
        )
    }

    /// All or nothing, and only while the game is still due: so a game counts once, whenever the server dies.
    pub fn save_study(&self, result: StudyResult) -> Commit<()> {
        self.writer.write(move |db| {
            let StudyResult { game, owner, format, findings, lessons, shapes } = &result;
            if db.prepare_cached("UPDATE studies SET findings = ? WHERE game = ? AND findings IS NULL")?.execute((findings, game))? == 0 {
                return Ok(());
            }
            db.prepare_cached("INSERT OR REPLACE INTO learners VALUES (?, ?)")?.execute((owner, format))?;
            if let Some((win_length, weights)) = shapes {
                db.prepare_cached("INSERT OR REPLACE INTO shapes VALUES (?, ?, ?)")?.execute((owner, win_length, weights))?;
            }
            for (position, lesson) in lessons {
                db.prepare_cached("INSERT OR REPLACE INTO lessons (owner, position, game, lesson) VALUES (?, ?, ?, ?)")?
                    .execute((owner, position, game, lesson))?;
            }
            db.prepare_cached(
                "DELETE FROM lessons WHERE seq IN (SELECT seq FROM lessons WHERE owner = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)",
            )?
            .execute((owner, MOST_LESSONS))?;
            Ok(())
        })
    }

    /// Forgets what was learned, and that the games so far were ever to be learned from.
    pub fn forget(&self, owner: &PlayerId) -> Commit<()> {
        let owner = owner.clone();
        self.writer.write(move |db| {
            db.execute("DELETE FROM studies WHERE owner = ?", [&owner])?;
            unlearn(db, &owner)
        })
    }

    /// Forgets what was learned, and makes the games due again.
    pub fn relearn(&self, owner: &PlayerId) -> Commit<()> {
        let owner = owner.clone();
        self.writer.write(move |db| unlearn(db, &owner))
    }

    /// Relearns for every visitor whose learning is in another format.
    pub fn relearn_outdated(&self, format: u32) -> Commit<()> {
        self.writer.write(move |db| {
            while let Some(owner) = db
                .query_row(
                    "SELECT owner FROM learners WHERE format != ?",
                    [format],
                    |row| row.get(0),
                )
                .optional()?
            {
                unlearn(db, &owner)?;
            }
            Ok(())
        })
    }
}

fn unlearn(db: &Connection, owner: &PlayerId) -> rusqlite::Result<()> {
    for table in ["lessons", "shapes", "learners"] {
        db.execute(&format!("DELETE FROM {table} WHERE owner = ?"), [owner])?;
    }
    db.execute(
        "UPDATE studies SET findings = NULL WHERE owner = ?",
        [owner],
    )
    .map(drop)
}

/// In the same commit as the move that ends the game, so that no kill can come between them.
pub(super) fn schedule_study(db: &Connection, game: &GameId) -> rusqlite::Result<()> {
    db.prepare_cached("INSERT OR IGNORE INTO studies (game, owner, opponent) SELECT id, owner, opponent FROM games WHERE id = ?")?.execute([game]).map(drop)
}
