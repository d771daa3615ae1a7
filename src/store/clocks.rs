//! The clocks that run, and the heartbeat by which a restart knows how long the server was down.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{Commit, Store, StoreError, columns::get, friend_row::game_id, game_row::GAMES};
use crate::model::GameId;

const BEAT: &str = "INSERT INTO heartbeat VALUES (1, ?) ON CONFLICT DO UPDATE SET at = excluded.at";

const GIVE_BACK: &str = "
    UPDATE games SET deadline = deadline + ?1 - ifnull((SELECT at FROM heartbeat), ?1)
    WHERE deadline IS NOT NULL";

impl Store {
    /// Moves every deadline on by the time since the last heartbeat.
    pub fn give_back_downtime(&self, now: Timestamp) -> Commit<()> {
        self.writer.write(move |db| {
            if db.execute(GIVE_BACK, [now.as_millisecond()])? > 0 {
                beat(db, now)?;
            }
            Ok(())
        })
    }

    pub fn record_heartbeat(&self) -> Commit<()> {
        self.writer.write(|db| beat(db, Timestamp::now()))
    }

    /// Whether a clock runs that has time left at `now`.
    pub fn is_any_clock_running(&self, now: Timestamp) -> Result<bool, StoreError> {
        let sql = "SELECT id FROM games WHERE deadline > ? LIMIT 1";
        let running = self.read_one(GAMES, sql, [now.as_millisecond()], |_| Ok(()))?;
        Ok(running.is_some())
    }

    /// The games whose flag has fallen, and that are still stored as playing. One may come twice.
    pub fn overdue_games(&self, now: Timestamp) -> Result<Vec<GameId>, StoreError> {
        let sql = "SELECT id FROM games WHERE deadline <= ?";
        self.read_all(GAMES, sql, [now.as_millisecond()], |row| {
            Ok(game_id(&get::<String>(row, "id")?))
        })
    }
}

pub(super) fn beat(db: &Connection, now: Timestamp) -> rusqlite::Result<()> {
    db.prepare_cached(BEAT)?.execute([now.as_millisecond()])?;
    Ok(())
}
