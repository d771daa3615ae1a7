//! Reading and writing one game. A remark is the caller's note on the game's present position.

use rusqlite::{Connection, named_params};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Commit, Store, StoreError,
    columns::{Json, optional_json},
    friend_row, friends,
    game_row::{self, GAMES, GameRow},
    ratings::rate,
    studies::schedule_study,
};
use crate::model::{GameId, PlayerId, PlayerResult, RatedResult, SeatedGame};

const SELECT: &str = "SELECT * FROM games WHERE id = ?";

const INSERT: &str = "
    INSERT INTO games (id, owner, x_player, o_player, opponent, size, win_length, moves, given,
                       revision, resigned, assisted, touched, standing, counted, created_at, remark,
                       agreed, pace, effort_share, effort_level, effort_worth, x_name, o_name,
                       forfeit, rule, stated, imported, played_on, rule_inferred, opening, extended, opener)
    VALUES (:id, :owner, :x_player, :o_player, :opponent, :size, :win_length, :moves, :given,
            :revision, :resigned, :assisted, :touched, :standing, :counted, :created_at, :remark,
            :agreed, :pace, :effort_share, :effort_level, :effort_worth, :x_name, :o_name,
            :forfeit, :rule, :stated, :imported, :played_on, :rule_inferred, :opening, :extended,
            :opener)";

/// An untouched game began with its given moves, and with the next one if a person made it.
/// No two balanced games begin with the same moves.
const REPLACE_UNTOUCHED: &str = "
    UPDATE games SET standing = 'replaced'
    WHERE NOT touched AND opening = :opening
    AND (opening = 'balanced' OR given = :given AND :moves = ifnull(
        substr(moves, 1, 2 * (given + (iif(given % 2, o_player, x_player) IS NOT NULL))), x''))
    AND seq = (
        SELECT max(seq) FROM games WHERE owner = :owner AND opponent = :opponent
        AND size = :size AND win_length = :win_length AND rule = :rule AND standing = 'playing')";

const UPDATE: &str = "
    UPDATE games SET cut_short = max(cut_short, :cut_short),
                     moves = :moves, revision = :revision, resigned = :resigned, agreed = :agreed,
                     assisted = max(assisted, :assisted), touched = :touched, remark = :remark,
                     forfeit = :forfeit
    WHERE id = :id AND revision = :expected";

/// Apart from `UPDATE`, so that an ordinary move rewrites no index.
const UPDATE_STANDING: &str = "
    UPDATE games SET standing = ?1, counted = ?2 WHERE id = ?3 AND standing != ?1";

/// A choice in swap2 is the only change that moves a player to another seat.
const UPDATE_CHOICE: &str = "
    UPDATE games SET extended = :extended, opener = :opener, x_player = :x_player,
                     o_player = :o_player, x_name = :x_name, o_name = :o_name
    WHERE id = :id AND (extended, opener) IS NOT (:extended, :opener)";

/// `NOT INDEXED` keeps it to the few rows after the game, however many the owner has. Only an import
/// is touched from the start.
const STARTED_LATER: &str = "
    SELECT later.id FROM games CROSS JOIN games AS later NOT INDEXED
    WHERE games.id = ? AND later.seq > games.seq AND later.owner = games.owner
    AND NOT (later.opponent = 'human' AND later.touched AND later.revision = later.given)
    LIMIT 1";

const CURRENT: &str = "
    SELECT * FROM games WHERE id = (SELECT game FROM current_games WHERE player = ?)";

/// Writes nothing for one more move in the same game.
const MAKE_CURRENT: &str = "
    INSERT OR REPLACE INTO current_games (player, game) SELECT ?1, ?2
    WHERE NOT EXISTS (SELECT 1 FROM current_games WHERE player = ?1 AND game = ?2)";

impl Store {
    /// The game that `player` last started or moved in, unless it is deleted or damaged.
    pub fn current_game(&self, player: &PlayerId) -> Result<Option<GameId>, StoreError> {
        let current = self.read_sound_games(CURRENT, [player])?.pop();
        Ok(current.map(|seated| seated.id))
    }

    pub fn game(&self, id: &GameId) -> Result<Option<SeatedGame>, StoreError> {
        self.read_one(GAMES, SELECT, [id], game_row::parse)
    }

    pub fn game_with_remark<Remark: DeserializeOwned>(
        &self,
        id: &GameId,
    ) -> Result<Option<(SeatedGame, Option<Remark>)>, StoreError> {
        self.read_one(GAMES, SELECT, [id], |row| {
            Ok((game_row::parse(row)?, optional_json(row, "remark")?))
        })
    }

    /// Whether the owner of this game has started another since.
    pub fn has_later_game(&self, id: &GameId) -> Result<bool, StoreError> {
        let later = self.read_one(GAMES, STARTED_LATER, [id], |_| Ok(()))?;
        Ok(later.is_some())
    }

    /// Stores a new game. If the owner's previous one of the kind began the same way and was never
    /// touched, as after a double click, it leaves the history; its link still works.
    pub fn insert_game(
        &self,
        seated: &SeatedGame,
        remark: Option<impl Serialize + Send + 'static>,
    ) -> Commit<()> {
        let row = GameRow::from(seated);
        let is_to_be_studied = seated.is_to_be_studied();
        let friendly = seated.is_between_friends().then(|| seated.clone());
        self.writer.write(move |db| {
            replace_untouched(db, &row)?;
            insert_row(db, &row, remark)?;
            if let Some(seated) = &friendly {
                friend_row::write(db, seated)?;
            }
            make_current(db, &row.owner, &row.id)?;
            if is_to_be_studied {
                schedule_study(db, &row.id)?;
            }
            Ok(())
        })
    }

    /// Stores a changed game, unless the stored one has moved on from the `expected` revision.
    /// Yields whether it did.
    pub fn update_game(
        &self,
        seated: &SeatedGame,
        remark: Option<impl Serialize + Send + 'static>,
        expected: u32,
    ) -> Commit<bool> {
        self.write_change(seated, remark, expected, None)
    }

    /// As `update_game`, after a move by `mover`, whose current game it becomes.
    pub fn record_move(
        &self,
        seated: &SeatedGame,
        mover: &PlayerId,
        expected: u32,
    ) -> Commit<bool> {
        self.write_change(seated, None::<()>, expected, Some(mover.clone()))
    }

    fn write_change(
        &self,
        seated: &SeatedGame,
        remark: Option<impl Serialize + Send + 'static>,
        expected: u32,
        mover: Option<PlayerId>,
    ) -> Commit<bool> {
        debug_assert!(!seated.is_between_friends(), "that has two rows");
        let row = GameRow::from(seated);
        let is_to_be_studied = seated.is_to_be_studied();
        let rated = RatedResult::of(seated);
        self.writer.write(move |db| {
            if !update_row(db, &row, remark, expected)? {
                return Ok(false);
            }
            if let Some(mover) = &mover {
                make_current(db, mover, &row.id)?;
            }
            // The computer's opening move must not bring a replaced game back into the history.
            if row.touched || row.standing != PlayerResult::Playing {
                db.prepare_cached(UPDATE_STANDING)?.execute((
                    row.standing,
                    row.counted,
                    &row.id,
                ))?;
            }
            if is_to_be_studied {
                schedule_study(db, &row.id)?;
            }
            if let Some(result) = rated {
                rate(db, &row, result)?;
            }
            Ok(true)
        })
    }

    pub fn delete_game(&self, id: &GameId) -> Commit<()> {
        let id = id.clone();
        self.writer.write(move |db| {
            db.execute("DELETE FROM games WHERE id = ?", [id])?;
            Ok(())
        })
    }
}

/// Removes all of `player`'s games, as their deleting each would. Their friends keep their copies.
pub(super) fn leave_all(db: &Connection, player: &PlayerId) -> rusqlite::Result<()> {
    friends::leave_friends(db, player)?;
    db.execute("DELETE FROM games WHERE owner = ?", [player])?;
    db.execute("DELETE FROM current_games WHERE player = ?", [player])?;
    Ok(())
}

pub(super) fn insert_row(
    db: &Connection,
    row: &GameRow,
    remark: Option<impl Serialize>,
) -> rusqlite::Result<()> {
    db.prepare_cached(INSERT)?.execute(named_params! {
        ":id": row.id,
        ":owner": row.owner,
        ":x_player": row.x_player,
        ":o_player": row.o_player,
        ":x_name": row.names.x,
        ":o_name": row.names.o,
        ":opponent": row.opponent,
        ":size": row.size,
        ":win_length": row.win_length,
        ":moves": row.moves,
        ":given": row.given,
        ":revision": row.revision,
        ":resigned": row.resigned,
        ":agreed": row.agreed,
        ":forfeit": row.forfeit,
        ":assisted": row.assisted,
        ":touched": row.touched,
        ":standing": row.standing,
        ":counted": row.counted,
        ":pace": row.effort.map(|effort| effort.pace),
        ":effort_share": row.effort.map(|effort| effort.share),
        ":effort_level": row.effort.map(|effort| effort.level),
        ":effort_worth": row.effort.map(|effort| effort.worth),
        ":rule": row.rule,
        ":opening": row.opening,
        ":extended": row.swap2.is_some_and(|swap2| swap2.is_extended),
        ":opener": row.swap2.and_then(|swap2| swap2.opener),
        ":stated": row.stated,
        ":imported": row.origin.is_some(),
        ":played_on": row.origin.and_then(|origin| origin.date).map(|date| date.to_string()),
        ":rule_inferred": row.origin.is_some_and(|origin| origin.is_rule_inferred),
        ":created_at": row.created_at,
        ":remark": remark.map(Json),
    })?;
    Ok(())
}

/// Says whether the row was still at the `expected` revision.
pub(super) fn update_row(
    db: &Connection,
    row: &GameRow,
    remark: Option<impl Serialize>,
    expected: u32,
) -> rusqlite::Result<bool> {
    let changed = db.prepare_cached(UPDATE)?.execute(named_params! {
        ":id": row.id,
        ":expected": expected,
        ":cut_short": row.cut_short,
        ":moves": row.moves,
        ":revision": row.revision,
        ":resigned": row.resigned,
        ":agreed": row.agreed,
        ":forfeit": row.forfeit,
        ":assisted": row.assisted,
        ":touched": row.touched,
        ":remark": remark.map(Json),
    })?;
    if changed == 0 {
        return Ok(false);
    }
    if let Some(swap2) = row.swap2 {
        db.prepare_cached(UPDATE_CHOICE)?.execute(named_params! {
            ":id": row.id,
            ":extended": swap2.is_extended,
            ":opener": swap2.opener,
            ":x_player": row.x_player,
            ":o_player": row.o_player,
            ":x_name": row.names.x,
            ":o_name": row.names.o,
        })?;
    }
    Ok(true)
}

pub(super) fn make_current(
    db: &Connection,
    player: &PlayerId,
    game: &GameId,
) -> rusqlite::Result<()> {
    db.prepare_cached(MAKE_CURRENT)?.execute((player, game))?;
    Ok(())
}

fn replace_untouched(db: &Connection, row: &GameRow) -> rusqlite::Result<()> {
    db.prepare_cached(REPLACE_UNTOUCHED)?
        .execute(named_params! {
            ":owner": row.owner,
            ":opponent": row.opponent,
            ":size": row.size,
            ":win_length": row.win_length,
            ":rule": row.rule,
            ":opening": row.opening,
            ":moves": row.moves,
            ":given": row.given,
        })?;
    Ok(())
}
