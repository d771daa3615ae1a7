//! What each player's computers have learned. The caller gives the types of what is kept as JSON.

use rusqlite::{Connection, Params, Row};
use serde::{Serialize, de::DeserializeOwned};
use strum::IntoStaticStr;

use super::{
    Store, StoreError,
    columns::{self, BadColumn, Json, get, json, optional_json},
    reader::Source,
};
use crate::model::{Bot, GameId, PlayerId, Variant};

/// A pupil's oldest lessons make way beyond this many.
const MOST_LESSONS: i64 = 1000;

const LESSONS: Source = Source {
    table: "lessons",
    key: &["seq"],
};
const RIVALS: Source = Source {
    table: "rivals",
    key: &["owner", "win_length", "rule"],
};

/// Who keeps a lesson. The levels that learn share theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Pupil {
    Rival,
    Ladder,
}

impl Pupil {
    /// `None` for a computer that learns nothing.
    pub fn of(bot: Bot) -> Option<Pupil> {
        match bot {
            Bot::Learner => Some(Pupil::Rival),
            _ if bot.learns() => Some(Pupil::Ladder),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        self.into()
    }
}

pub struct StoredLesson<Lesson> {
    pub position: i64,
    /// The game that taught it, unless that was deleted.
    pub game: Option<GameId>,
    pub lesson: Lesson,
}

pub struct StoredRival<Rival, Notebook> {
    pub variant: Variant,
    pub rank: u32,
    pub rival: Rival,
    pub notebook: Notebook,
}

impl Store {
    pub fn lesson<Lesson: DeserializeOwned>(
        &self,
        owner: &PlayerId,
        pupil: Pupil,
        position: i64,
    ) -> Result<Option<StoredLesson<Lesson>>, StoreError> {
        let sql = "SELECT * FROM lessons WHERE owner = ? AND pupil = ? AND position = ?";
        self.read_one(LESSONS, sql, (owner, pupil.name(), position), parse_lesson)
    }

    pub fn lessons<Lesson: DeserializeOwned>(
        &self,
        owner: &PlayerId,
        pupil: Pupil,
    ) -> Result<Vec<StoredLesson<Lesson>>, StoreError> {
        let sql = "SELECT * FROM lessons WHERE owner = ? AND pupil = ?";
        self.read_all(LESSONS, sql, (owner, pupil.name()), parse_lesson)
    }

    pub fn rival<Rival: DeserializeOwned>(
        &self,
        owner: &PlayerId,
        variant: Variant,
    ) -> Result<Option<Rival>, StoreError> {
        let sql = "SELECT owner, win_length, rule, rival FROM rivals
                   WHERE owner = ? AND win_length = ? AND rule = ?";
        self.read_one(RIVALS, sql, key(owner, variant), |row| json(row, "rival"))
    }

    pub fn rivals<Rival: DeserializeOwned>(
        &self,
        owner: &PlayerId,
    ) -> Result<Vec<(Variant, Rival)>, StoreError> {
        let sql = "SELECT owner, win_length, rule, rival FROM rivals WHERE owner = ?";
        self.read_all(RIVALS, sql, [owner], |row| {
            Ok((columns::variant(row)?, json(row, "rival")?))
        })
    }

    pub fn rank(&self, owner: &PlayerId, variant: Variant) -> Result<u32, StoreError> {
        let sql = "SELECT owner, win_length, rule, rank FROM rivals
                   WHERE owner = ? AND win_length = ? AND rule = ?";
        let rank = self.read_one(RIVALS, sql, key(owner, variant), |row| get(row, "rank"))?;
        Ok(rank.unwrap_or(0))
    }

    pub fn notebook<Notebook: DeserializeOwned>(
        &self,
        owner: &PlayerId,
        variant: Variant,
    ) -> Result<Option<Notebook>, StoreError> {
        let sql = "SELECT * FROM rivals WHERE owner = ? AND win_length = ? AND rule = ?";
        let parse = |row: &Row<'_>| optional_json(row, "notebook");
        let notebook = self.read_one(RIVALS, sql, key(owner, variant), parse)?;
        Ok(notebook.flatten())
    }
}

fn key(owner: &PlayerId, variant: Variant) -> impl Params {
    (owner, variant.win_length, variant.rule)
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

pub(super) fn save_rival(
    db: &Connection,
    owner: &PlayerId,
    stored: &StoredRival<impl Serialize, impl Serialize>,
) -> rusqlite::Result<()> {
    let rival = Json(&stored.rival);
    let notebook = Json(&stored.notebook);
    let Variant { rule, win_length } = stored.variant;
    db.prepare_cached("INSERT OR REPLACE INTO rivals VALUES (?, ?, ?, ?, ?, ?)")?
        .execute((owner, win_length, stored.rank, rival, notebook, rule))?;
    Ok(())
}

pub(super) fn save_lessons(
    db: &Connection,
    owner: &PlayerId,
    pupil: Pupil,
    game: &GameId,
    lessons: &[(i64, impl Serialize)],
) -> rusqlite::Result<()> {
    let insert = "INSERT OR REPLACE INTO lessons (owner, pupil, position, game, lesson)
                  VALUES (?, ?, ?, ?, ?)";
    for (position, lesson) in lessons {
        db.prepare_cached(insert)?
            .execute((owner, pupil.name(), position, game, Json(lesson)))?;
    }
    let drop_oldest = "DELETE FROM lessons WHERE seq IN (
                           SELECT seq FROM lessons WHERE owner = ? AND pupil = ?
                           ORDER BY seq DESC LIMIT -1 OFFSET ?)";
    db.prepare_cached(drop_oldest)?
        .execute((owner, pupil.name(), MOST_LESSONS))?;
    Ok(())
}
