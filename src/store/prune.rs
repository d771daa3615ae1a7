//! Removing the players who have not been seen for long, even while a server uses the database.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use rusqlite::{Connection, TransactionBehavior};

use super::{
    OpenError, open, players,
    visits::{self, DAY_SECONDS},
};
use crate::model::PlayerId;

/// The server cannot write during a batch, so each is short and is followed by a rest.
const BATCH: Duration = Duration::from_millis(20);
const REST: Duration = Duration::from_millis(40);

const EVERYONE: &str = "
    SELECT owner FROM totals UNION SELECT id FROM players UNION SELECT player FROM visits
    UNION SELECT player FROM trainings UNION SELECT owner FROM learners
    UNION SELECT owner FROM ratings UNION SELECT player FROM current_games";

/// Version 0.1.0 noted no visits, and a program may only post, so the newest game counts too.
const LAST_SEEN: &str = "
    SELECT max(day) FROM (
        SELECT day FROM visits WHERE player = ?1
        UNION ALL SELECT max(created_at) / ?2 FROM games WHERE owner = ?1)";

/// How many players `prune` would remove. It changes nothing.
pub fn count_absent(database: &Path, days: u32, now: Timestamp) -> Result<usize, OpenError> {
    let snapshot = open::in_latest_format(database)?;
    let roll = Roll::call(&snapshot.connection, cutoff(days, now))?;
    Ok(roll.absent.len())
}

/// Removes the players last seen more than `days` days before `now`, and says how many.
pub fn prune(database: &Path, days: u32, now: Timestamp) -> Result<usize, OpenError> {
    let mut connection = open::beside_server(database)?;
    let cutoff = cutoff(days, now);
    let roll = Roll::call(&connection, cutoff)?;
    // Nothing says how long these have been away, so that is counted from today.
    in_batches(&mut connection, roll.undated, |db, player| {
        visits::record(db, player, visits::day_of(now))
    })?;
    let mut removed = 0;
    in_batches(&mut connection, roll.absent, |db, player| {
        // They may have come back since the roll was called.
        if last_seen(db, player)?.is_some_and(|day| day < cutoff) {
            players::erase(db, player)?;
            removed += 1;
        }
        Ok(())
    })?;
    Ok(removed)
}

/// The earliest day of a last visit that keeps a player.
fn cutoff(days: u32, now: Timestamp) -> i64 {
    visits::day_of(now) - i64::from(days)
}

#[derive(Default)]
struct Roll {
    absent: Vec<PlayerId>,
    undated: Vec<PlayerId>,
}

impl Roll {
    fn call(db: &Connection, cutoff: i64) -> rusqlite::Result<Roll> {
        let mut roll = Roll::default();
        for player in db.prepare(EVERYONE)?.query_map([], |row| row.get(0))? {
            let player = player?;
            match last_seen(db, &player)? {
                None => roll.undated.push(player),
                Some(day) if day < cutoff => roll.absent.push(player),
                Some(_) => {}
            }
        }
        Ok(roll)
    }
}

fn last_seen(db: &Connection, player: &PlayerId) -> rusqlite::Result<Option<i64>> {
    db.prepare_cached(LAST_SEEN)?
        .query_row((player, DAY_SECONDS), |row| row.get(0))
}

fn in_batches(
    connection: &mut Connection,
    mut players: Vec<PlayerId>,
    mut change: impl FnMut(&Connection, &PlayerId) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    while !players.is_empty() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let start = Instant::now();
        while let Some(player) = players.pop() {
            change(&transaction, &player)?;
            if start.elapsed() > BATCH {
                break;
            }
        }
        transaction.commit()?;
        thread::sleep(REST);
    }
    Ok(())
}
