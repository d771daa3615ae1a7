//! What each visitor's computer has learned. The caller gives the types of lessons, shapes and findings.

use rusqlite::{Connection, OptionalExtension, Row};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Commit, Store, StoreError,
    columns::{BadColumn, Json, get, json, optional_json},
    game_row::GAMES,
    reader::Source,
};
use crate::model::{GameId, PlayerId, PlayerResult, SeatedGame};

/// A visitor's oldest lessons make way beyond this many.
const MOST_LESSONS: i64 = 1000;
const MOST_RESULTS: i64 = 200;

const LESSONS: Source = Source {
    table: "lessons",
    key: &["seq"],
};
const SHAPES: Source = Source {
    table: "shapes",
    key: &["owner", "win_length"],
};
const STUDIES: Source = Source {
    table: "studies",
    key: &["game"],
};

pub struct StoredLesson<Lesson> {
    pub position: i64,
    /// The game that taught it, unless that was deleted.
    pub game: Option<GameId>,
    pub lesson: Lesson,
}

pub enum StoredStudy<Findings> {
    Due,
    Done(Findings),
}

pub struct DueStudy {
    pub game: GameId,
    pub owner: PlayerId,
}

/// Everything that one study changes.
pub struct StudyResult<Findings, Lesson, Shapes> {
    pub game: GameId,
    pub owner: PlayerId,
    pub format: u32,
    pub findings: Findings,
    /// Each with its position.
    pub lessons: Vec<(i64, Lesson)>,
    /// The win length and its new weights.
    pub shapes: Option<(u8, Shapes)>,
}

impl Store {
    pub fn lesson<Lesson: DeserializeOwned>(
        &self,
        owner: &PlayerId,
        position: i64,
    ) -> Result<Option<StoredLesson<Lesson>>, StoreError> {
        let sql = "SELECT * FROM lessons WHERE owner = ? AND position = ?";
        self.read_one(LESSONS, sql, (owner, position), parse_lesson)
    }

    /// Newest first.
    pub fn lessons<Lesson: DeserializeOwned>(
        &self,
        owner: &PlayerId,
    ) -> Result<Vec<StoredLesson<Lesson>>, StoreError> {
        let sql = "SELECT * FROM lessons WHERE owner = ? ORDER BY seq DESC";
        self.read_all(LESSONS, sql, [owner], parse_lesson)
    }

    pub fn shapes<Shapes: DeserializeOwned>(
        &self,
        owner: &PlayerId,
        win_length: u8,
    ) -> Result<Option<Shapes>, StoreError> {
        let sql = "SELECT * FROM shapes WHERE owner = ? AND win_length = ?";
        self.read_one(SHAPES, sql, (owner, win_length), |row| json(row, "weights"))
    }

    /// Each with its win length, the shortest first.
    pub fn all_shapes<Shapes: DeserializeOwned>(
        &self,
        owner: &PlayerId,
    ) -> Result<Vec<(u8, Shapes)>, StoreError> {
        let sql = "SELECT * FROM shapes WHERE owner = ? ORDER BY win_length";
        self.read_all(SHAPES, sql, [owner], |row| {
            Ok((get(row, "win_length")?, json(row, "weights")?))
        })
    }

    /// The visitor's latest results against the learner, newest first.
    pub fn learner_results(&self, owner: &PlayerId) -> Result<Vec<PlayerResult>, StoreError> {
        let sql = "SELECT id, standing FROM studies JOIN games ON games.id = studies.game
                   WHERE studies.owner = ? AND studies.opponent = 'learner'
                   ORDER BY studies.seq DESC LIMIT ?";
        let parameters = (owner, MOST_RESULTS);
        self.read_all(GAMES, sql, parameters, |row| get(row, "standing"))
    }

    /// `None` for a game that is not to be studied.
    pub fn study<Findings: DeserializeOwned>(
        &self,
        game: &GameId,
    ) -> Result<Option<StoredStudy<Findings>>, StoreError> {
        let sql = "SELECT * FROM studies WHERE game = ?";
        self.read_one(STUDIES, sql, [game], |row| {
            let findings = optional_json(row, "findings")?;
            Ok(findings.map_or(StoredStudy::Due, StoredStudy::Done))
        })
    }

    /// The study that has waited longest, but for those of the `skipped` games.
    pub fn next_study(&self, skipped: &[GameId]) -> Result<Option<DueStudy>, StoreError> {
        let sql = "SELECT game, owner FROM studies WHERE findings IS NULL
                   AND game NOT IN (SELECT value FROM json_each(?)) ORDER BY seq LIMIT 1";
        self.read_one(STUDIES, sql, [Json(skipped)], parse_due_study)
    }

    /// As `next_study`, among one visitor's games.
    pub fn next_study_of(
        &self,
        owner: &PlayerId,
        skipped: &[GameId],
    ) -> Result<Option<DueStudy>, StoreError> {
        let sql = "SELECT game, owner FROM studies WHERE findings IS NULL AND owner = ?
                   AND game NOT IN (SELECT value FROM json_each(?)) ORDER BY seq LIMIT 1";
        self.read_one(STUDIES, sql, (owner, Json(skipped)), parse_due_study)
    }

    /// `None` if the study is no longer due. One that is due for a game which its owner does not
    /// have is damaged: it could never be finished.
    pub fn game_to_study(&self, due: &DueStudy) -> Result<Option<SeatedGame>, StoreError> {
        let sql = "SELECT game, studies.owner IS games.owner AS is_sound
                   FROM studies LEFT JOIN games ON games.id = studies.game WHERE game = ?";
        let found = self.read_one(STUDIES, sql, [&due.game], |row| {
            if !get::<bool>(row, "is_sound")? {
                let cause = "its owner has no such game";
                return Err(BadColumn::new("game or owner", cause));
            }
            Ok(())
        })?;
        match found {
            Some(()) => self.game(&due.game),
            None => Ok(None),
        }
    }

    /// All or nothing, and only while the game is still due: so a game counts once, whenever the
    /// server dies.
    pub fn save_study<Findings, Lesson, Shapes>(
        &self,
        result: StudyResult<Findings, Lesson, Shapes>,
    ) -> Commit<()>
    where
        Findings: Serialize + Send + 'static,
        Lesson: Serialize + Send + 'static,
        Shapes: Serialize + Send + 'static,
    {
        self.writer.write(move |db| {
            let owner = &result.owner;
            let finish =
                "UPDATE studies SET findings = ? WHERE game = ? AND owner = ? AND findings IS NULL";
            let values = (Json(&result.findings), &result.game, owner);
            if db.prepare_cached(finish)?.execute(values)? == 0 {
                return Ok(());
            }
            db.prepare_cached("INSERT OR REPLACE INTO learners VALUES (?, ?)")?
                .execute((owner, result.format))?;
            if let Some((win_length, weights)) = &result.shapes {
                db.prepare_cached("INSERT OR REPLACE INTO shapes VALUES (?, ?, ?)")?
                    .execute((owner, win_length, Json(weights)))?;
            }
            save_lessons(db, owner, &result.game, &result.lessons)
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
        let sql = "SELECT owner FROM learners WHERE format != ?";
        self.writer.write(move |db| {
            while let Some(owner) = db.query_row(sql, [format], |row| row.get(0)).optional()? {
                unlearn(db, &owner)?;
            }
            Ok(())
        })
    }
}

fn parse_lesson<Lesson: DeserializeOwned>(
    row: &Row<'_>,
) -> Result<StoredLesson<Lesson>, BadColumn> {
    Ok(StoredLesson {
        position: get(row, "position")?,
        game: get(row, "game")?,
        lesson: json(row, "lesson")?,
    })
}

fn parse_due_study(row: &Row<'_>) -> Result<DueStudy, BadColumn> {
    Ok(DueStudy {
        game: get(row, "game")?,
        owner: get(row, "owner")?,
    })
}

fn save_lessons(
    db: &Connection,
    owner: &PlayerId,
    game: &GameId,
    lessons: &[(i64, impl Serialize)],
) -> rusqlite::Result<()> {
    let insert =
        "INSERT OR REPLACE INTO lessons (owner, position, game, lesson) VALUES (?, ?, ?, ?)";
    for (position, lesson) in lessons {
        db.prepare_cached(insert)?
            .execute((owner, position, game, Json(lesson)))?;
    }
    let drop_oldest = "DELETE FROM lessons WHERE seq IN (
                           SELECT seq FROM lessons WHERE owner = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)";
    db.prepare_cached(drop_oldest)?
        .execute((owner, MOST_LESSONS))?;
    Ok(())
}

pub(super) fn unlearn(db: &Connection, owner: &PlayerId) -> rusqlite::Result<()> {
    for sql in [
        "DELETE FROM lessons WHERE owner = ?",
        "DELETE FROM shapes WHERE owner = ?",
        "DELETE FROM learners WHERE owner = ?",
        "UPDATE studies SET findings = NULL WHERE owner = ?",
    ] {
        db.execute(sql, [owner])?;
    }
    Ok(())
}

/// In the same commit as the move that ends the game, so that no kill can come between them.
pub(super) fn schedule_study(db: &Connection, game: &GameId) -> rusqlite::Result<()> {
    let sql = "INSERT OR IGNORE INTO studies (game, owner, opponent)
               SELECT id, owner, opponent FROM games WHERE id = ?";
    db.prepare_cached(sql)?.execute([game])?;
    Ok(())
}
