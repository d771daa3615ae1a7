//! The games to be learned from, and what each taught.

use rusqlite::{Connection, OptionalExtension, Row};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Commit, Pupil, Store, StoreError, StoredRival,
    columns::{BadColumn, Json, get, json, optional_json},
    learning::{save_lessons, save_rival},
    reader::Source,
};
use crate::model::{GameId, Opponent, PlayerId, SeatedGame};

const STUDIES: Source = Source {
    table: "studies",
    key: &["game"],
};

pub enum StoredStudy<Findings> {
    Due,
    Done(Findings),
}

pub struct DueStudy {
    pub game: GameId,
    pub owner: PlayerId,
}

/// Everything that one study changes.
pub struct StudyResult<Findings, Lesson, Rival, Notebook> {
    pub game: GameId,
    pub owner: PlayerId,
    pub pupil: Pupil,
    pub format: u32,
    pub findings: Findings,
    /// Each with its position.
    pub lessons: Vec<(i64, Lesson)>,
    pub rival: Option<StoredRival<Rival, Notebook>>,
}

impl Store {
    /// The learner's studied games, the latest first.
    pub fn studied_games<Findings: DeserializeOwned>(
        &self,
        owner: &PlayerId,
        skip: u32,
        limit: u32,
    ) -> Result<Vec<(SeatedGame, Findings)>, StoreError> {
        let sql = "SELECT game, findings FROM studies
                   WHERE owner = ? AND opponent = 'learner' AND findings IS NOT NULL
                   ORDER BY seq DESC LIMIT ? OFFSET ?";
        let studies: Vec<(GameId, Findings)> =
            self.read_all(STUDIES, sql, (owner, limit, skip), |row| {
                Ok((get(row, "game")?, json(row, "findings")?))
            })?;
        let mut games = Vec::new();
        for (id, findings) in studies {
            let game = self
                .read_sound_games("SELECT * FROM games WHERE id = ?", [id])?
                .pop();
            games.extend(game.map(|seated| (seated, findings)));
        }
        Ok(games)
    }

    /// How the last games against the learner on the board of `seated` went, up to that one and
    /// the latest first.
    pub fn games_up_to(
        &self,
        seated: &SeatedGame,
        limit: u32,
    ) -> Result<Vec<SeatedGame>, StoreError> {
        let sql = "SELECT * FROM games WHERE seq IN (
                       SELECT seq FROM games
                       WHERE owner = ? AND opponent = 'learner' AND size = ? AND win_length = ?
                       AND rule = ? AND opening = ?
                       AND standing IN ('won', 'drawn', 'lost') AND counted
                       AND seq <= (SELECT seq FROM games WHERE id = ?) ORDER BY seq DESC LIMIT ?)
                   ORDER BY seq DESC";
        let rules = seated.game.rules();
        let parameters = (
            &seated.owner,
            rules.size(),
            rules.win_length(),
            rules.rule(),
            seated.opening,
            &seated.id,
            limit,
        );
        self.read_sound_games(sql, parameters)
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
    pub fn save_study<Findings, Lesson, Rival, Notebook>(
        &self,
        result: StudyResult<Findings, Lesson, Rival, Notebook>,
    ) -> Commit<()>
    where
        Findings: Serialize + Send + 'static,
        Lesson: Serialize + Send + 'static,
        Rival: Serialize + Send + 'static,
        Notebook: Serialize + Send + 'static,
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
            if let Some(rival) = &result.rival {
                save_rival(db, owner, rival)?;
            }
            save_lessons(db, owner, result.pupil, &result.game, &result.lessons)
        })
    }

    /// For a game that turns out to have nothing to teach.
    pub fn drop_study(&self, game: &GameId) -> Commit<()> {
        let game = game.clone();
        self.writer.write(move |db| {
            db.execute("DELETE FROM studies WHERE game = ?", [game])?;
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

    /// Forgets what was learned, and makes every finished game against a computer that learns due.
    /// Those that were forgotten come first, and the others keep their order.
    pub fn relearn(&self, owner: &PlayerId) -> Commit<()> {
        let owner = owner.clone();
        let pupils: Vec<Opponent> = Opponent::all()
            .filter(|opponent| matches!(opponent, Opponent::Computer(bot) if bot.learns()))
            .collect();
        let sql = "SELECT id FROM games LEFT JOIN studies ON studies.game = games.id
                   WHERE games.owner = ? AND games.opponent IN (SELECT value FROM json_each(?))
                   AND standing IN ('won', 'drawn', 'lost') ORDER BY studies.seq, games.seq";
        self.writer.write(move |db| {
            let games: Vec<GameId> = db
                .prepare(sql)?
                .query_map((&owner, Json(&pupils)), |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            db.execute("DELETE FROM studies WHERE owner = ?", [&owner])?;
            unlearn(db, &owner)?;
            games.iter().try_for_each(|game| schedule_study(db, game))
        })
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

fn parse_due_study(row: &Row<'_>) -> Result<DueStudy, BadColumn> {
    Ok(DueStudy {
        game: get(row, "game")?,
        owner: get(row, "owner")?,
    })
}

pub(super) fn unlearn(db: &Connection, owner: &PlayerId) -> rusqlite::Result<()> {
    for sql in [
        "DELETE FROM lessons WHERE owner = ?",
        "DELETE FROM rivals WHERE owner = ?",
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
