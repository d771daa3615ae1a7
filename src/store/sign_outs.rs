//! Keeping a restore from bringing back the browsers and device links that players have cancelled.

use std::{io, path::Path};

use rusqlite::Connection;

use super::check::OpenError;

const IS_SAME_INSTANCE: &str = "
    SELECT 1 FROM main.secrets JOIN former.secrets USING (name, value) WHERE name = 'signing_key'";

/// A player's browsers and link are taken whole from the database in which they changed last.
/// Taking only the sign-outs would lock out a player who signed out the old device from a new one.
const FIND_CHANGES: &str = "
    CREATE TEMP TABLE changed AS
    SELECT id, newer.link, newer.devices_changed_at
    FROM main.players AS older JOIN former.players AS newer USING (id)
    WHERE newer.devices_changed_at >= older.devices_changed_at
        AND (older.link IS NOT newer.link OR EXISTS (
            SELECT browser FROM main.browser_players WHERE player = id AND turn IS NOT NULL
            EXCEPT SELECT browser FROM former.browser_players WHERE player = id AND turn IS NOT NULL))";

const HAS_CHANGES: &str = "
    SELECT 1 FROM changed UNION ALL
    SELECT 1 FROM former.browsers AS newer LEFT JOIN main.browsers AS older USING (digest)
    WHERE newer.generation > ifnull(older.generation, 0)";

/// A browser that is new to the copy brings its players along, or its row would lock them out.
const CARRY: &str = "
    BEGIN;
    PRAGMA defer_foreign_keys = ON;
    INSERT INTO main.browser_players SELECT * FROM former.browser_players
    WHERE browser NOT IN (SELECT digest FROM main.browsers) AND player IN (SELECT id FROM main.players);
    INSERT INTO main.browsers SELECT * FROM former.browsers WHERE true
    ON CONFLICT DO UPDATE SET generation = max(generation, excluded.generation),
        newcomers = max(newcomers, excluded.newcomers);
    UPDATE main.players SET link = changed.link, devices_changed_at = changed.devices_changed_at
    FROM changed WHERE changed.id = players.id;
    DELETE FROM main.browser_players WHERE player IN (SELECT id FROM changed);
    INSERT INTO main.browser_players
    SELECT * FROM former.browser_players WHERE player IN (SELECT id FROM changed);
    COMMIT;";

/// Copies the sign-outs of the `former` database into `db`, and returns whether there were any.
/// Both must be in the latest format.
pub fn carry_over(db: &Connection, former: &Path) -> Result<bool, OpenError> {
    db.execute("ATTACH ? AS former", [former.to_string_lossy()])?;
    if !db.prepare(IS_SAME_INSTANCE)?.exists([])? {
        return Err(io::Error::other("it belongs to another instance").into());
    }
    db.execute_batch(FIND_CHANGES)?;
    let has_changes = db.prepare(HAS_CHANGES)?.exists([])?;
    if has_changes {
        db.execute_batch(CARRY)?;
    }
    Ok(has_changes)
}
