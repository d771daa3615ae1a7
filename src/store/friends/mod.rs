//! Games between friends. Each friend has a row of their own, and one commit changes both.

#[cfg(test)]
mod tests;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension};

use super::{
    Commit, Store, StoreError, clocks,
    columns::get,
    friend_row::{self, copy_id, game_id},
    game_row::{self, GAMES, GameRow},
    games::{insert_row, make_current, update_row},
};
use crate::{
    game::{Mark, Rule},
    model::{GameId, PlayerId, PlayerResult, SeatedGame},
};

const MOST_WAITING_LISTED: u32 = 20;

const UPDATE_SEATS: &str = "
    UPDATE games SET x_player = ?2, o_player = ?3, x_name = ?4, o_name = ?5 WHERE id = ?1";

const UPDATE_STANDING: &str = "
    UPDATE games SET standing = ?4, counted = ?5
    WHERE id IN (?1, ?2) AND owner = ?3 AND (standing, counted) != (?4, ?5)";

/// A move is two bytes, and X makes the even ones. Until swap2's choice, O's seat acts from the
/// third stone, and up to the fifth if it adds two.
const WAITING: &str = "
    SELECT * FROM games INDEXED BY friends_in_play
    WHERE owner = ?1 AND opponent = 'friend' AND standing = 'playing'
    AND x_player IS NOT NULL AND o_player IS NOT NULL
    AND (owner = iif(CASE WHEN opening != 'swap2' OR opener IS NOT NULL THEN length(moves) % 4
                          WHEN extended THEN length(moves) / 2 < 5
                          ELSE length(moves) / 2 = 3 END, o_player, x_player)
         OR NOT offer_declined AND owner = iif(offered_by = 'x', o_player, x_player))
    ORDER BY seq DESC LIMIT ?2";

const RESULTS: &str = "
    SELECT id, standing, count(*) AS games FROM games INDEXED BY friends_by_x
    WHERE opponent = 'friend' AND x_player = ? AND o_player = ? AND owner = ? AND rule = ?
    AND counted AND standing IN ('won', 'drawn', 'lost')
    GROUP BY standing";

/// Each takes the new player as `?1` and the old one as `?2`.
const RESEAT: [&str; 2] = [
    "UPDATE games SET x_player = ?1 WHERE opponent = 'friend' AND x_player = ?2",
    "UPDATE games SET o_player = ?1 WHERE opponent = 'friend' AND o_player = ?2",
];

const FORGET_NAME: [&str; 2] = [
    "UPDATE games SET x_name = NULL WHERE opponent = 'friend' AND x_player = ?",
    "UPDATE games SET o_name = NULL WHERE opponent = 'friend' AND o_player = ?",
];

/// A changed game between friends, with what goes into the same commit.
pub struct FriendlyChange {
    pub seated: SeatedGame,
    /// The revision that the change was made to.
    pub expected: u32,
    /// Whose current game it becomes.
    pub mover: Option<PlayerId>,
    pub rematch: Option<SeatedGame>,
}

impl Store {
    /// Stores a change, unless the stored game has moved on. Yields whether it did.
    pub fn update_friendly(&self, change: FriendlyChange) -> Commit<bool> {
        self.writer.write(move |db| {
            if !update(db, &change.seated, change.expected)? {
                return Ok(false);
            }
            if let Some(mover) = &change.mover {
                make_current(db, mover, &change.seated.id)?;
            }
            if let Some(rematch) = &change.rematch {
                insert_row(db, &GameRow::from(rematch), None::<()>)?;
                make_current(db, &rematch.owner, &rematch.id)?;
                insert_copy(db, rematch)?;
            }
            Ok(true)
        })
    }

    /// As `update_friendly`, for a game whose free seat has just been taken.
    pub fn record_join(&self, seated: &SeatedGame, expected: u32) -> Commit<bool> {
        let seated = seated.clone();
        self.writer.write(move |db| {
            if !update(db, &seated, expected)? {
                return Ok(false);
            }
            let row = GameRow::from(&seated);
            let names = &row.names;
            let seats = (&row.id, &row.x_player, &row.o_player, &names.x, &names.o);
            db.prepare_cached(UPDATE_SEATS)?.execute(seats)?;
            insert_copy(db, &seated)?;
            Ok(true)
        })
    }

    /// Deletes `player`'s copy of a game between friends.
    pub fn leave_game(&self, id: &GameId, player: &PlayerId) -> Commit<()> {
        let id = id.clone();
        let player = player.clone();
        self.writer.write(move |db| leave(db, &id, &player))
    }

    /// The games in which a friend waits for `player`'s move or answer, newest first.
    pub fn games_waiting_for(&self, player: &PlayerId) -> Result<Vec<SeatedGame>, StoreError> {
        let parameters = (player, MOST_WAITING_LISTED);
        self.read_sound_games(WAITING, parameters)
    }

    pub fn games_in_play_with_friends(&self, player: &PlayerId) -> Result<Vec<GameId>, StoreError> {
        let sql = "SELECT id FROM games INDEXED BY friends_in_play
                   WHERE owner = ? AND opponent = 'friend' AND standing = 'playing'";
        self.read_all(GAMES, sql, [player], |row| {
            Ok(game_id(&get::<String>(row, "id")?))
        })
    }

    /// How many of `owner`'s counted games with `friend` under `rule` came to each result, once for
    /// each side.
    pub fn results_with_friend(
        &self,
        owner: &PlayerId,
        friend: &PlayerId,
        rule: Rule,
    ) -> Result<Vec<(PlayerResult, u32)>, StoreError> {
        let mut results = Vec::new();
        for (x, o) in [(owner, friend), (friend, owner)] {
            results.extend(self.read_all(GAMES, RESULTS, (x, o, owner, rule), |row| {
                Ok((get(row, "standing")?, get(row, "games")?))
            })?);
        }
        Ok(results)
    }
}

/// Takes `player` out of every game with a friend. The friends' copies keep neither their name nor
/// their id.
pub(super) fn leave_friends(db: &Connection, player: &PlayerId) -> rusqlite::Result<()> {
    let sql = "SELECT id FROM games WHERE owner = ? AND opponent = 'friend'";
    for id in game_ids(db, sql, [player])? {
        leave(db, &id, player)?;
    }
    for sql in FORGET_NAME {
        db.execute(sql, [player])?;
    }
    reseat(db, &PlayerId::random(), player)
}

/// Gives `heir` the seats that `former` has with friends. Nobody can play themselves by link, so
/// `former` leaves the games between the two.
pub(super) fn hand_over(
    db: &Connection,
    heir: &PlayerId,
    former: &PlayerId,
) -> rusqlite::Result<()> {
    let sql = "SELECT id FROM games
               WHERE owner = ? AND opponent = 'friend' AND ? IN (x_player, o_player)";
    for id in game_ids(db, sql, (former, heir))? {
        leave(db, &id, former)?;
    }
    reseat(db, heir, former)
}

fn reseat(db: &Connection, new: &PlayerId, old: &PlayerId) -> rusqlite::Result<()> {
    for sql in RESEAT {
        db.execute(sql, (new, old))?;
    }
    Ok(())
}

fn game_ids(
    db: &Connection,
    sql: &str,
    parameters: impl rusqlite::Params,
) -> rusqlite::Result<Vec<GameId>> {
    let mut statement = db.prepare(sql)?;
    let ids = statement.query_map(parameters, |row| Ok(game_id(&row.get::<_, String>(0)?)))?;
    ids.collect()
}

fn update(db: &Connection, seated: &SeatedGame, expected: u32) -> rusqlite::Result<bool> {
    let mut row = GameRow::from(seated);
    if !update_row(db, &row, None::<()>, expected)? {
        return Ok(false);
    }
    row.id = copy_id(&seated.id);
    update_row(db, &row, None::<()>, expected)?;
    friend_row::write(db, seated)?;
    for side in Mark::BOTH {
        let player = seated.seats[side].person();
        let standing = PlayerResult::of(seated.outcome(), side);
        let values = (&seated.id, &row.id, player, standing, row.counted);
        db.prepare_cached(UPDATE_STANDING)?.execute(values)?;
    }
    if seated.deadline().is_some() {
        clocks::beat(db, Timestamp::now())?;
    }
    Ok(true)
}

/// The row of the friend who is not `seated`'s owner.
fn insert_copy(db: &Connection, seated: &SeatedGame) -> rusqlite::Result<()> {
    let mut copy = seated.clone();
    copy.turn_to(seated.seats[!seated.owner_side()].person());
    copy.id = copy_id(&seated.id);
    insert_row(db, &GameRow::from(&copy), None::<()>)?;
    make_current(db, &copy.owner, &seated.id)?;
    friend_row::write(db, seated)
}

/// The friend who stays gets the row that has the game's id, so that its address still works.
fn leave(db: &Connection, id: &GameId, player: &PlayerId) -> rusqlite::Result<()> {
    let copy = copy_id(id);
    let sql = "SELECT * FROM games WHERE id = ?";
    let stored = db.query_row(sql, [id], |row| Ok(game_row::parse(row).ok()));
    let shared = stored.optional()?.flatten();
    let shared = shared.filter(|seated| seated.seats.are_both_held());
    db.execute(
        "DELETE FROM current_games WHERE player = ? AND game = ?",
        (player, id),
    )?;
    let Some(mut seated) = shared else {
        let sql = "DELETE FROM games WHERE id IN (?, ?) AND owner = ?";
        return db.execute(sql, (id, &copy, player)).map(drop);
    };
    let Some(side) = seated.seats.side_of(player) else {
        return Ok(());
    };
    let revision = seated.revision;
    seated.leave(player, Timestamp::now());
    db.execute("DELETE FROM games WHERE id = ?", [&copy])?;
    // Naming `standing` makes the trigger move the game from one player's totals to the other's.
    db.execute(
        "UPDATE games SET owner = ?, left_by = ?, standing = standing WHERE id = ?",
        (seated.seats[!side].person(), side, id),
    )?;
    update(db, &seated, revision).map(drop)
}
