//! The heartbeat by which the clocks give back time in which the server could not take a move.
//!
//! While any clock runs, the server commits a heartbeat each second. A longer gap means that it was
//! stopped, asleep or unable to write, and every deadline moves on by that gap.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    error::Result,
    pool::Store,
    rows::{column, execute, exists},
    writer::Commit,
};
use crate::model::GameId;

pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// A gap of up to this many milliseconds is the ordinary wait for the next heartbeat.
const LONGEST_GAP_MS: i64 = 2 * HEARTBEAT.as_millis() as i64;

impl Store {
    /// At a start, the whole gap since the last heartbeat is downtime, however short it is.
    pub fn give_back_downtime(&self) -> Commit<()> {
        self.writer.write(|db| {
            let now = Timestamp::now();
            let gap = last_beat(db)?.map_or(0, |beat| now.as_millisecond() - beat);
            if postpone_deadlines(db, gap)? > 0 {
                record_beat(db, now)?;
            }
            Ok(())
        })
    }

    pub fn heartbeat(&self) -> Commit<()> {
        self.writer.write(|db| beat(db, Timestamp::now()))
    }

    /// The games whose clock runs out by `time`, as far as their stored deadlines tell.
    pub fn games_due_by(&self, time: Timestamp) -> Result<Vec<GameId>> {
        let sql = "SELECT id FROM games WHERE deadline <= ?";
        self.read(|db| column(db, sql, [time.as_millisecond()]))
    }

    pub fn is_any_clock_running(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM games WHERE deadline IS NOT NULL";
        self.read(|db| exists(db, sql, []))
    }
}

/// The milliseconds that the next heartbeat will add to every stored deadline.
pub fn downtime(last_beat: Option<i64>, now: Timestamp) -> i64 {
    let gap = last_beat.map_or(0, |beat| now.as_millisecond().saturating_sub(beat));
    if gap > LONGEST_GAP_MS { gap } else { 0 }
}

/// Must come before any deadline is written, so that the new one is not postponed for an old gap.
pub fn beat(db: &Connection, now: Timestamp) -> Result<()> {
    match downtime(last_beat(db)?, now) {
        0 => 0,
        gap => postpone_deadlines(db, gap)?,
    };
    record_beat(db, now)
}

fn last_beat(db: &Connection) -> Result<Option<i64>> {
    Ok(column(db, "SELECT at FROM heartbeat", [])?.pop())
}

fn record_beat(db: &Connection, now: Timestamp) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO heartbeat VALUES (1, ?)";
    execute(db, sql, [now.as_millisecond()]).map(drop)
}

fn postpone_deadlines(db: &Connection, milliseconds: i64) -> Result<usize> {
    let sql = "UPDATE games SET deadline = deadline + ? WHERE deadline IS NOT NULL";
    execute(db, sql, [milliseconds])
}
