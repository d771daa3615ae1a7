//! Creating, checking and migrating the database file.

use std::{io, path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

pub const FILE_NAME: &str = "inarow.db";

/// Only ever append to this list: released databases have run what is in it.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("migrations/01-games.sql")),
    M::up(include_str!("migrations/02-learning.sql")),
    M::up(include_str!("migrations/03-reviews.sql")),
];

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Migration(#[from] rusqlite_migration::Error),
}

/// The one writing connection, and the key that signs cookies.
pub fn for_writing(path: &Path) -> Result<(Connection, [u8; 64]), OpenError> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    connection
        .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    let mut fresh = [0_u8; 64];
    rand::fill(&mut fresh);
    connection.execute("INSERT OR IGNORE INTO secrets VALUES ('signing_key', ?)", [fresh])?;
    let key =
        connection.query_row("SELECT value FROM secrets WHERE name = 'signing_key'", [], |row| row.get(0))?;
    Ok((connection, key))
}

pub fn for_reading(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)
}
