//! Removing the players who have not been seen for long, even while a server uses the database.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use rusqlite::{Connection, TransactionBehavior};

use super::{
    check::OpenError,
    error::Result,
    open, players,
    rows::{column, exists},
    visitors::day_of,
};
use crate::model::PlayerId;

/// The server cannot write during a batch, so each is short and is followed by a rest.
const BATCH: Duration = Duration::from_millis(20);
const REST: Duration = Duration::from_millis(40);

/// How many players `prune` would remove. It changes nothing.
pub fn count_absent(database: &Path, days: u32, now: Timestamp) -> Result<usize, OpenError> {
    let snapshot = open::in_latest_format(database)?;
    Ok(absent_players(&snapshot.connection, cutoff(days, now))?.len())
}

/// Removes the players last seen more than `days` days before `now`, and returns how many.
pub fn prune(database: &Path, days: u32, now: Timestamp) -> Result<usize, OpenError> {
    let mut connection = open::beside_server(database)?;
    let cutoff = cutoff(days, now);
    let mut absent = absent_players(&connection, cutoff)?;
    let mut removed = 0;
    while !absent.is_empty() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let start = Instant::now();
        while start.elapsed() < BATCH
            && let Some(player) = absent.pop()
        {
            // The player may have come back since the list was made.
            let sql = "SELECT 1 FROM players WHERE id = ? AND seen_on < ?";
            if exists(&transaction, sql, (&player, cutoff))? {
                players::delete(&transaction, &player)?;
                removed += 1;
            }
        }
        transaction.commit()?;
        thread::sleep(REST);
    }
    Ok(removed)
}

/// The earliest day of a last visit that keeps a player.
fn cutoff(days: u32, now: Timestamp) -> i64 {
    day_of(now) - i64::from(days)
}

fn absent_players(db: &Connection, cutoff: i64) -> Result<Vec<PlayerId>> {
    column(db, "SELECT id FROM players WHERE seen_on < ?", [cutoff])
}
