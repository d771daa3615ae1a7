//! The games that the computer is due to train on, and storing what each one taught.

use rusqlite::{Connection, Row};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    columns::{BadColumn, Json, get, json, optional_json},
    error::{Result, unless_damaged},
    games::{SideEffects, change_in},
    learning::{LessonBook, StoredRival, schedule_training},
    pool::Store,
    rows::{Table, column, execute},
    writer::Commit,
};
use crate::model::{Effort, GameId, Opponent, PlayerId, SeatedGame};

/// A book's oldest lessons are dropped beyond this many.
const MOST_LESSONS: i64 = 1000;

const TRAININGS: Table = Table::new("trainings", &["game"]);

pub enum StoredTraining<Findings> {
    Due,
    Done(Findings),
}

pub struct DueTraining {
    pub game: GameId,
    pub player: PlayerId,
}

/// Everything that training on one game changes.
pub struct TrainingResult<Findings, Lesson, Rival, ReplayBuffer> {
    pub game: GameId,
    pub player: PlayerId,
    pub book: LessonBook,
    pub format: u32,
    pub findings: Findings,
    /// Each with its position.
    pub lessons: Vec<(i64, Lesson)>,
    pub rival: Option<StoredRival<Rival, ReplayBuffer>>,
}

impl Store {
    /// The games that the Rival has trained on, the latest first.
    pub fn trained_games<Findings: DeserializeOwned>(
        &self,
        player: &PlayerId,
        skip: u32,
        limit: u32,
    ) -> Result<Vec<(SeatedGame, Findings)>> {
        let sql = "SELECT game, findings FROM trainings
            WHERE player = ? AND book = 'rival' AND findings IS NOT NULL
            ORDER BY seq DESC LIMIT ? OFFSET ?";
        let parse = |row: &Row<'_>| Ok((get(row, "game")?, json(row, "findings")?));
        let mut games = Vec::new();
        for (id, findings) in
            self.read(|db| TRAININGS.all(db, sql, (player, limit, skip), parse))?
        {
            games.extend(self.load_all(vec![id])?.sound.pop().zip(Some(findings)));
        }
        Ok(games)
    }

    /// `None` for a game that the computer does not train on.
    pub fn training<Findings: DeserializeOwned>(
        &self,
        game: &GameId,
    ) -> Result<Option<StoredTraining<Findings>>> {
        let sql = "SELECT * FROM trainings WHERE game = ?";
        let found =
            self.read(|db| TRAININGS.one(db, sql, [game], |row| optional_json(row, "findings")))?;
        Ok(found.map(|findings| findings.map_or(StoredTraining::Due, StoredTraining::Done)))
    }

    /// The training that has waited longest, of one player or of anybody, except for `skipped` games.
    pub fn next_training(
        &self,
        player: Option<&PlayerId>,
        skipped: &[GameId],
    ) -> Result<Option<DueTraining>> {
        let whose = if player.is_some() {
            "player = ?"
        } else {
            "? IS NULL"
        };
        let sql = format!(
            "SELECT game, player FROM trainings WHERE findings IS NULL AND {whose}
            AND game NOT IN (SELECT value FROM json_each(?)) ORDER BY seq LIMIT 1"
        );
        self.read(|db| TRAININGS.one(db, &sql, (player, Json(skipped)), parse_due))
    }

    /// All or nothing, and only while the game is still due. So a game counts once, whenever the
    /// server dies.
    pub fn save_training<Findings, Lesson, Rival, ReplayBuffer>(
        &self,
        result: TrainingResult<Findings, Lesson, Rival, ReplayBuffer>,
    ) -> Commit<()>
    where
        Findings: Serialize + Send + 'static,
        Lesson: Serialize + Send + 'static,
        Rival: Serialize + Send + 'static,
        ReplayBuffer: Serialize + Send + 'static,
    {
        self.writer.write(move |db| {
            let (player, book) = (&result.player, result.book);
            let sql = "UPDATE trainings SET findings = ? WHERE game = ? AND findings IS NULL";
            if execute(db, sql, (Json(&result.findings), &result.game))? == 0 {
                return Ok(());
            }
            let sql = "UPDATE players SET learning_format = ? WHERE id = ?";
            execute(db, sql, (result.format, player))?;
            if let Some(stored) = &result.rival {
                let sql = "INSERT OR REPLACE INTO rivals VALUES (?, ?, ?, ?, ?, ?)";
                let (win_length, rule) = (stored.variant.win_length, stored.variant.rule);
                let (rival, replay_buffer) = (Json(&stored.rival), Json(&stored.replay_buffer));
                execute(db, sql, (player, win_length, rule, stored.rank, rival, replay_buffer))?;
            }
            for (position, lesson) in &result.lessons {
                let sql = "INSERT OR REPLACE INTO lessons (player, book, position, game, lesson)
                    VALUES (?, ?, ?, ?, ?)";
                execute(db, sql, (player, book, position, &result.game, Json(lesson)))?;
            }
            let drop_oldest = "DELETE FROM lessons WHERE seq IN (
                SELECT seq FROM lessons WHERE player = ? AND book = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)";
            execute(db, drop_oldest, (player, book, MOST_LESSONS)).map(drop)
        })
    }

    /// For a game that turns out to have nothing to teach.
    pub fn drop_training(&self, game: GameId) -> Commit<()> {
        let sql = "DELETE FROM trainings WHERE game = ?";
        self.writer
            .write(move |db| execute(db, sql, [game]).map(drop))
    }

    /// Forgets what was learned, and that the games so far were ever due for training. The games in
    /// play against the Rival go on with the `effort` that a new one gives them.
    pub fn forget(
        &self,
        player: PlayerId,
        effort: impl Fn(&SeatedGame) -> Effort + Send + 'static,
    ) -> Commit<()> {
        let sql = "SELECT game FROM seats WHERE player = ? AND opponent = 'learner' AND result = 'playing'";
        self.writer.write(move |db| {
            for id in column(db, sql, [&player])? {
                let changed = change_in(db, &id, |seated, _| {
                    seated.set_effort(effort(seated));
                    Ok(((), SideEffects::only(None::<()>)))
                });
                unless_damaged(changed.map(drop))?;
            }
            forget(db, &player)
        })
    }

    /// Forgets what was learned, and makes every finished game against a computer that learns due.
    /// Games that had been forgotten come first, and the others keep their order.
    pub fn relearn(&self, player: PlayerId) -> Commit<()> {
        let sql = "SELECT seats.game, opponent FROM seats LEFT JOIN trainings USING (game)
            WHERE seats.player = ? AND result != 'playing' ORDER BY trainings.seq, seats.seq";
        self.writer.write(move |db| {
            let parse = |row: &Row<'_>| Ok((get(row, "game")?, get(row, "opponent")?));
            let games: Vec<(GameId, Opponent)> = TRAININGS.all(db, sql, [&player], parse)?;
            forget(db, &player)?;
            for (game, opponent) in games {
                if let Some(book) = opponent.bot().and_then(LessonBook::of) {
                    schedule_training(db, &game, &player, book)?;
                }
            }
            Ok(())
        })
    }

    /// Makes the games of every player whose learning is in another format due again.
    pub fn relearn_outdated(&self, format: u32) -> Commit<()> {
        self.writer.write(move |db| {
            let sql = "SELECT id FROM players WHERE learning_format != ?";
            column(db, sql, [format])?
                .iter()
                .try_for_each(|player| unlearn(db, player))
        })
    }
}

fn parse_due(row: &Row<'_>) -> Result<DueTraining, BadColumn> {
    Ok(DueTraining {
        game: get(row, "game")?,
        player: get(row, "player")?,
    })
}

fn forget(db: &Connection, player: &PlayerId) -> Result<()> {
    execute(db, "DELETE FROM trainings WHERE player = ?", [player])?;
    unlearn(db, player)
}

fn unlearn(db: &Connection, player: &PlayerId) -> Result<()> {
    for sql in [
        "DELETE FROM lessons WHERE player = ?",
        "DELETE FROM rivals WHERE player = ?",
        "UPDATE trainings SET findings = NULL WHERE player = ?",
        "UPDATE players SET learning_format = NULL WHERE id = ?",
    ] {
        execute(db, sql, [player])?;
    }
    Ok(())
}
