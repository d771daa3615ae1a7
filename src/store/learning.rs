//! Reading what each player's computers have learned. The caller gives the types that are kept as JSON.

use rusqlite::{Connection, Row, ToSql, types::ToSqlOutput};
use serde::de::DeserializeOwned;
use strum::IntoStaticStr;

use super::{
    columns::{self, BadColumn, get, json, optional_json},
    error::Result,
    pool::Store,
    rows::{Table, execute},
};
use crate::model::{Bot, GameId, PlayerId, Variant};

const LESSONS: Table = Table::new("lessons", &["seq"]);
const RIVALS: Table = Table::new("rivals", &["player", "win_length", "rule"]);

/// Whose lessons they are. The Rival has its own, and the levels that learn share theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum LessonBook {
    Rival,
    Ladder,
}

impl LessonBook {
    /// `None` for a computer that learns nothing.
    pub fn of(bot: Bot) -> Option<LessonBook> {
        match bot {
            Bot::Rival => Some(LessonBook::Rival),
            Bot::Level(_) => bot.learns().then_some(LessonBook::Ladder),
        }
    }
}

impl ToSql for LessonBook {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(<&str>::from(self).into())
    }
}

pub struct StoredLesson<Lesson> {
    pub position: i64,
    /// The game that taught it, unless that was deleted.
    pub game: Option<GameId>,
    pub lesson: Lesson,
}

pub struct StoredRival<Rival, ReplayBuffer> {
    pub variant: Variant,
    pub rank: u32,
    pub rival: Rival,
    pub replay_buffer: ReplayBuffer,
}

impl Store {
    pub fn lesson<Lesson: DeserializeOwned>(
        &self,
        player: &PlayerId,
        book: LessonBook,
        position: i64,
    ) -> Result<Option<StoredLesson<Lesson>>> {
        let sql = "SELECT * FROM lessons WHERE player = ? AND book = ? AND position = ?";
        self.read(|db| LESSONS.one(db, sql, (player, book, position), parse_lesson))
    }

    pub fn lessons<Lesson: DeserializeOwned>(
        &self,
        player: &PlayerId,
        book: LessonBook,
    ) -> Result<Vec<StoredLesson<Lesson>>> {
        let sql = "SELECT * FROM lessons WHERE player = ? AND book = ?";
        self.read(|db| LESSONS.all(db, sql, (player, book), parse_lesson))
    }

    pub fn rivals<Rival: DeserializeOwned>(
        &self,
        player: &PlayerId,
    ) -> Result<Vec<(Variant, Rival)>> {
        let sql = "SELECT player, win_length, rule, rival FROM rivals WHERE player = ?";
        let parse = |row: &Row<'_>| Ok((columns::variant(row)?, json(row, "rival")?));
        self.read(|db| RIVALS.all(db, sql, [player], parse))
    }

    /// A Rival that has not been trained starts from its default.
    pub fn rival<Rival: DeserializeOwned + Default>(
        &self,
        player: &PlayerId,
        variant: Variant,
    ) -> Result<Rival> {
        self.rival_column(player, variant, "rival", json)
    }

    pub fn rank(&self, player: &PlayerId, variant: Variant) -> Result<u32> {
        self.rival_column(player, variant, "rank", get)
    }

    pub fn replay_buffer<ReplayBuffer: DeserializeOwned>(
        &self,
        player: &PlayerId,
        variant: Variant,
    ) -> Result<Option<ReplayBuffer>> {
        self.rival_column(player, variant, "replay_buffer", optional_json)
    }

    /// Reads one column alone, since the others are large.
    fn rival_column<T: Default>(
        &self,
        player: &PlayerId,
        variant: Variant,
        column: &'static str,
        parse: fn(&Row<'_>, &'static str) -> Result<T, BadColumn>,
    ) -> Result<T> {
        let sql = format!(
            "SELECT player, win_length, rule, {column} FROM rivals
            WHERE player = ? AND win_length = ? AND rule = ?"
        );
        let key = (player, variant.win_length, variant.rule);
        let found = self.read(|db| RIVALS.one(db, &sql, key, |row| parse(row, column)))?;
        Ok(found.unwrap_or_default())
    }
}

pub fn schedule_training(
    db: &Connection,
    game: &GameId,
    player: &PlayerId,
    book: LessonBook,
) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO trainings (game, player, book) VALUES (?, ?, ?)";
    execute(db, sql, (game, player, book)).map(drop)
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
