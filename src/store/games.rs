//! Reading and writing one game.

use jiff::Timestamp;
use rusqlite::{Row, named_params};
use serde::{Deserialize, Serialize};

use super::{
    Commit, GameId, PlayerId, Store, StoreError,
    columns::{self, pack_cells, unpack_cells},
    learning::schedule_study,
};
use crate::game::{Game, Mark, Opponent, Outcome};

/// A game's result from its owner's side, which is X when they play both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Won,
    Drawn,
    Lost,
    Playing,
}

impl Standing {
    pub const ALL: [Standing; 4] = [
        Standing::Won,
        Standing::Drawn,
        Standing::Lost,
        Standing::Playing,
    ];

    pub fn name(self) -> &'static str {
        ["won", "drawn", "lost", "playing"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Standing> {
        Standing::ALL
            .into_iter()
            .find(|standing| standing.name() == name)
    }
}

#[derive(Clone, Debug)]
pub struct StoredGame {
    pub id: GameId,
    pub owner: PlayerId,
    /// Who plays X and who plays O; `None` is the computer.
    pub seats: [Option<PlayerId>; 2],
    pub opponent: Opponent,
    pub game: Game,
    /// How many of the moves the game was started with.
    pub given: usize,
    /// Grows with every change. The number of moves would not: an undo and a move restore it.
    pub revision: u32,
    pub resigned: Option<Mark>,
    /// Whether the owner took a move back or asked for a hint.
    pub assisted: bool,
    /// Whether the owner has done anything in the game since starting it.
    pub touched: bool,
    pub created_at: Timestamp,
    /// Something to tell the player about the current position; opaque here.
    pub remark: Option<String>,
}

impl StoredGame {
    /// The owner's mark; X when they play both sides.
    pub fn side(&self) -> Mark {
        if self.seats[0].as_ref() == Some(&self.owner) {
            Mark::X
        } else {
            Mark::O
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.resigned
            .map_or(self.game.outcome(), |loser| Outcome::Won(!loser))
    }

    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Playing
    }

    pub fn is_computer(&self, mark: Mark) -> bool {
        self.seats[mark.index()].is_none()
    }

    pub fn awaits_computer(&self) -> bool {
        !self.is_over() && self.is_computer(self.game.turn())
    }

    /// Not while the computer is still being played: that would be a hint that leaves no trace.
    pub fn can_be_reviewed(&self) -> bool {
        self.is_over() || self.opponent == Opponent::Human
    }

    pub fn is_to_be_studied(&self) -> bool {
        self.is_over() && self.opponent.learns()
    }

    pub fn standing(&self) -> Standing {
        match self.outcome() {
            Outcome::Playing => Standing::Playing,
            Outcome::Draw => Standing::Drawn,
            Outcome::Won(winner) if winner == self.side() => Standing::Won,
            Outcome::Won(_) => Standing::Lost,
        }
    }

    /// The number of moves left after taking back a person's last one, if there is one.
    pub fn undo_point(&self) -> Option<usize> {
        (0..self.game.moves().len())
            .rev()
            .find(|&ply| !self.is_computer(Mark::after(ply)))
    }

    pub(super) fn from_row(row: &Row<'_>) -> rusqlite::Result<StoredGame> {
        let moves = unpack_cells(row.get_ref("moves")?.as_blob()?);
        Ok(StoredGame {
            id: row.get("id")?,
            owner: row.get("owner")?,
            seats: [row.get("x_player")?, row.get("o_player")?],
            opponent: row.get("opponent")?,
            game: Game::from_moves(columns::rules(row)?, &moves).map_err(columns::invalid)?,
            given: row.get::<_, u16>("given")?.into(),
            revision: row.get("revision")?,
            resigned: row.get("resigned")?,
            assisted: row.get("assisted")?,
            touched: row.get("touched")?,
            remark: row.get("remark")?,
            created_at: Timestamp::from_second(row.get("created_at")?).map_err(columns::invalid)?,
        })
    }
}

impl Store {
    pub fn game(&self, id: &GameId) -> Result<Option<StoredGame>, StoreError> {
        self.read_one(
            "SELECT * FROM games WHERE id = ?",
            [id],
            StoredGame::from_row,
        )
    }

    /// Stores a new game. If the owner's previous one of the kind began the same way and was never
    /// touched, as after a double click, it leaves the history; its link still works.
    pub fn insert_game(&self, stored: &StoredGame) -> Commit<()> {
        let stored = stored.clone();
        self.writer.write(move |db| {
            let (rules, moves) = (stored.game.rules(), pack_cells(stored.game.moves()));
            let kind = named_params! {
                ":owner": stored.owner, ":opponent": stored.opponent, ":size": rules.size(),
                ":win_length": rules.win_length(), ":moves": moves, ":given": stored.given as i64,
            };
            db.prepare_cached(
                "UPDATE games SET standing = 'replaced'
                 WHERE NOT touched AND given = :given AND (given = 0 OR substr(moves, 1, 2 * given) = :moves) AND seq = (
                     SELECT max(seq) FROM games WHERE owner = :owner AND opponent = :opponent
                     AND size = :size AND win_length = :win_length AND standing = 'playing')",
            )?
            .execute(kind)?;
            let rest = named_params! {
                ":id": stored.id, ":x": stored.seats[0], ":o": stored.seats[1], ":revision": stored.revision,
                ":resigned": stored.resigned, ":assisted": stored.assisted, ":touched": stored.touched,
                ":standing": stored.standing(), ":created_at": stored.created_at.as_second(), ":remark": stored.remark,
            };
            db.prepare_cached(
                "INSERT INTO games (id, owner, x_player, o_player, opponent, size, win_length, moves, given,
                                    revision, resigned, assisted, touched, standing, created_at, remark)
                 VALUES (:id, :owner, :x, :o, :opponent, :size, :win_length, :moves, :given,
                         :revision, :resigned, :assisted, :touched, :standing, :created_at, :remark)",
            )?
            .execute([kind, rest].concat().as_slice())?;
if stored.is_to_be_studied() { schedule_study(db, &stored.id)?; }
            Ok(())
        })
    }

    /// Stores a changed game, unless the stored one has moved on from `revision`. Yields whether it did.
    pub fn update_game(&self, stored: &StoredGame, revision: u32) -> Commit<bool> {
        let (moves, standing) = (pack_cells(stored.game.moves()), stored.standing());
        let StoredGame {
            given,
            revision: next,
            resigned,
            assisted,
            touched,
            ..
        } = *stored;
        let (id, remark, is_to_be_studied) = (
            stored.id.clone(),
            stored.remark.clone(),
            stored.is_to_be_studied(),
        );
        self.writer.write(move |db| {
            let changed = db
                .prepare_cached(
                    "UPDATE games SET moves = ?, given = ?, revision = ?, resigned = ?, assisted = max(assisted, ?),
                     touched = ?, remark = ?
                     WHERE id = ? AND revision = ?",
                )?
                .execute((moves, given as i64, next, resigned, assisted, touched, remark, &id, revision))?;
            // Apart from the rest, so that an ordinary move rewrites no index.
            if changed == 1 && (touched || standing != Standing::Playing) {
                db.prepare_cached("UPDATE games SET standing = ?1 WHERE id = ?2 AND standing != ?1")?.execute((standing, &id))?;
            }
            if changed == 1 && is_to_be_studied { schedule_study(db, &id)?; }
Ok(changed == 1)
        })
    }

    pub fn delete_game(&self, id: &GameId) -> Commit<()> {
        let id = id.clone();
        self.writer
            .write(move |db| db.execute("DELETE FROM games WHERE id = ?", [id]).map(drop))
    }
}
