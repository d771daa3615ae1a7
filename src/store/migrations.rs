//! Bringing a database to this version's format. A format's number is how many migrations it has run.

use rusqlite::{Connection, TransactionBehavior, ffi};

/// Only ever append to this list: released databases have run what is in it.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/01-games.sql"),
    include_str!("migrations/02-learning.sql"),
    include_str!("migrations/03-reviews.sql"),
    include_str!("migrations/04-ladder.sql"),
    include_str!("migrations/05-rivals.sql"),
    include_str!("migrations/06-current-games.sql"),
    include_str!("migrations/07-names.sql"),
    include_str!("migrations/08-puzzles.sql"),
    include_str!("migrations/09-friends.sql"),
    include_str!("migrations/10-players.sql"),
    include_str!("migrations/11-records.sql"),
    include_str!("migrations/12-visits.sql"),
    include_str!("migrations/13-rules.sql"),
    include_str!("migrations/14-cut-short.sql"),
    include_str!("migrations/15-rivals.sql"),
    include_str!("migrations/16-seats.sql"),
    include_str!("migrations/17-origins.sql"),
];

pub const LATEST_FORMAT: usize = MIGRATIONS.len();

/// All or nothing. Returns whether it changed anything. Foreign keys are enforced afterwards.
pub fn migrate(connection: &mut Connection) -> rusqlite::Result<bool> {
    apply(connection, MIGRATIONS)
}

/// The tables of `format`, in memory.
pub fn blank_database(format: usize) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    apply(&mut connection, &MIGRATIONS[..format])?;
    Ok(connection)
}

fn apply(connection: &mut Connection, scripts: &[&str]) -> rusqlite::Result<bool> {
    // Rebuilding a table drops the old one, which would cascade to every row that refers to it.
    // SQLite ignores this pragma inside a transaction, so a migration cannot do it for itself.
    connection.pragma_update(None, "foreign_keys", false)?;
    // The format is read under the write lock, so a second server waits and then finds nothing to do.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let format: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let pending = scripts.get(format as usize..).unwrap_or_default();
    if !pending.is_empty() {
        // Orphans from a host's own edits are no reason to refuse an upgrade.
        let orphans_before = count_orphans(&transaction)?;
        for script in pending {
            transaction.execute_batch(script)?;
        }
        if count_orphans(&transaction)? > orphans_before {
            let code = ffi::Error::new(ffi::SQLITE_CONSTRAINT_FOREIGNKEY);
            let cause = "a migration breaks a foreign key".into();
            return Err(rusqlite::Error::SqliteFailure(code, Some(cause)));
        }
        transaction.pragma_update(None, "user_version", scripts.len() as i64)?;
    }
    transaction.commit()?;
    connection.pragma_update(None, "foreign_keys", true)?;
    Ok(!pending.is_empty())
}

/// Rows that refer to a row which is not there.
fn count_orphans(connection: &Connection) -> rusqlite::Result<i64> {
    connection.query_row("SELECT count(*) FROM pragma_foreign_key_check", [], |row| {
        row.get(0)
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    const REBUILD_GAMES: &str = "
        DROP TRIGGER delete_unheld_game;
        CREATE TABLE rebuilt (id TEXT PRIMARY KEY);
        INSERT INTO rebuilt SELECT id FROM games;
        DROP TABLE games;
        ALTER TABLE rebuilt RENAME TO games;";

    fn released_database(folder: &TempDir) -> Connection {
        let path = folder.path().join("inarow.db");
        fs::copy("tests/fixtures/0.1.0/inarow.db", &path).unwrap();
        let mut connection = Connection::open(path).unwrap();
        migrate(&mut connection).unwrap();
        connection
    }

    fn migrate_further(connection: &mut Connection, script: &str) -> rusqlite::Result<bool> {
        apply(connection, &[MIGRATIONS, &[script]].concat())
    }

    /// Trainings, reviews, and lessons that name their game.
    fn dependants(connection: &Connection) -> [i64; 3] {
        ["trainings", "reviews", "lessons"].map(|table| {
            let sql = format!("SELECT count(game) FROM {table}");
            connection.query_row(&sql, [], |row| row.get(0)).unwrap()
        })
    }

    #[test]
    fn rebuilding_games_keeps_what_refers_to_them_and_then_enforces_the_keys() {
        let folder = TempDir::new().unwrap();
        let mut connection = released_database(&folder);
        let before = dependants(&connection);
        assert!(!before.contains(&0), "{before:?}");

        migrate_further(&mut connection, REBUILD_GAMES).unwrap();
        assert_eq!(dependants(&connection), before);

        connection.execute("DELETE FROM games", []).unwrap();
        assert_eq!(dependants(&connection), [0; 3]);
    }

    #[test]
    fn a_migration_that_orphans_rows_is_rolled_back() {
        let folder = TempDir::new().unwrap();
        let mut connection = released_database(&folder);
        let error = migrate_further(&mut connection, "DELETE FROM games").unwrap_err();
        assert!(error.to_string().contains("foreign key"), "{error}");
        assert_eq!(count_orphans(&connection).unwrap(), 0);
    }
}
