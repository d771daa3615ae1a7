//! When each player was last seen.

use std::collections::HashSet;

use jiff::Timestamp;
use rusqlite::Connection;

use super::Store;
use crate::model::PlayerId;

pub(super) const DAY_SECONDS: i64 = 24 * 60 * 60;
/// Past this many in a day the list starts again, at the price of a second write for some.
const MOST_REMEMBERED: usize = 50_000;

const RECORD: &str = "
    INSERT INTO visits VALUES (?, ?)
    ON CONFLICT DO UPDATE SET day = excluded.day WHERE day < excluded.day";

/// Whose visit is written already.
#[derive(Default)]
pub struct SeenToday {
    day: i64,
    players: HashSet<PlayerId>,
}

impl Store {
    /// Writes once a day for each player, and does not wait for that.
    pub fn note_visit(&self, player: &PlayerId, now: Timestamp) {
        let day = day_of(now);
        let mut seen = self.seen_today.lock();
        if seen.day != day || seen.players.len() == MOST_REMEMBERED {
            seen.day = day;
            seen.players.clear();
        }
        if seen.players.insert(player.clone()) {
            let player = player.clone();
            drop(self.writer.write(move |db| record(db, &player, day)));
        }
    }
}

pub(super) fn day_of(time: Timestamp) -> i64 {
    time.as_second() / DAY_SECONDS
}

pub(super) fn record(db: &Connection, player: &PlayerId, day: i64) -> rusqlite::Result<()> {
    db.prepare_cached(RECORD)?.execute((player, day)).map(drop)
}
