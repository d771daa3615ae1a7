//! Creating a newcomer's rows in the commit of their first write, and checking whom a browser holds.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    error::Result,
    rows::{column, execute, exists},
};
use crate::model::{BrowserId, BrowserRefusal, MOST_PLAYERS, PlayerId, Visitor};

/// Days since 1970, UTC.
pub fn day_of(time: Timestamp) -> i64 {
    time.as_second() / (24 * 60 * 60)
}

/// Comes first in every write that a visitor makes for their player. Creates a newcomer's player,
/// and refuses a player who has been deleted or signed out since the request began.
pub fn admit(db: &Connection, visitor: &Visitor) -> Result<()> {
    if let Some(earlier_newcomers) = visitor.newcomer {
        insert_browser(db, &visitor.browser)?;
        let sql = "UPDATE browsers SET newcomers = ?2 + 1 WHERE digest = ?1 AND newcomers = ?2";
        if execute(db, sql, (visitor.browser.digest(), earlier_newcomers))? > 0 {
            insert_player(db, &visitor.player)?;
            switch_to(db, &visitor.browser, &visitor.player)?;
        }
    }
    check_holds(db, &visitor.browser, &visitor.player)
}

/// Returns whether the browser is new.
pub fn insert_browser(db: &Connection, browser: &BrowserId) -> Result<bool> {
    let sql = "INSERT OR IGNORE INTO browsers (digest) VALUES (?)";
    Ok(execute(db, sql, [browser.digest()])? > 0)
}

pub fn insert_player(db: &Connection, player: &PlayerId) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO players (id, seen_on) VALUES (?, ?)";
    execute(db, sql, (player, day_of(Timestamp::now()))).map(drop)
}

pub fn check_holds(db: &Connection, browser: &BrowserId, player: &PlayerId) -> Result<()> {
    let sql = "SELECT 1 FROM browser_players WHERE browser = ? AND player = ? AND turn IS NOT NULL";
    if !exists(db, sql, (browser.digest(), player))? {
        return Err(BrowserRefusal::NotHere.into());
    }
    Ok(())
}

/// Puts the player on the browser if need be, and makes them the one who is playing.
pub fn switch_to(db: &Connection, browser: &BrowserId, player: &PlayerId) -> Result<()> {
    let digest = browser.digest();
    // Once somebody plays here again, the browser need not be told of earlier sign-outs.
    let forget = "DELETE FROM browser_players WHERE browser = ? AND turn IS NULL";
    execute(db, forget, [digest])?;
    let switch = "INSERT OR REPLACE INTO browser_players
        SELECT ?1, ?2, ifnull(max(turn), 0) + 1 FROM browser_players WHERE browser = ?1";
    execute(db, switch, (digest, player))?;
    let held = "SELECT player FROM browser_players WHERE browser = ?";
    if column::<PlayerId>(db, held, [digest])?.len() > MOST_PLAYERS {
        return Err(BrowserRefusal::Full.into());
    }
    Ok(())
}
