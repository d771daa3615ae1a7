//! Opening the database, and creating it if there is none.

use std::{io, path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags};

use super::{
    check::{self, Journal, OpenError},
    files::{self, SideFiles},
    migrations,
};

/// The one writing connection, and the key that signs cookies.
pub fn for_writing(path: &Path) -> Result<(Connection, [u8; 64]), OpenError> {
    let path = &files::follow_links(path)?;
    if has_stray_log(path)? {
        set_side_files_aside(path)?;
    }
    if !path.exists() {
        create(path)?;
    }
    checked(path)?;
    // It holds the signing key. SQLite gives its side files the same permissions.
    files::keep_private(path)?;

    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL;
         PRAGMA synchronous = FULL;
         PRAGMA journal_size_limit = 16777216;",
    )?;
    migrations::migrate(&mut connection)?;
    let key = signing_key(&connection)?;
    Ok((connection, key))
}

pub fn for_reading(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )
}

/// A reading connection to a database that has proved sound.
pub fn checked(path: &Path) -> Result<Connection, OpenError> {
    check::header(path)?;
    let connection = for_reading(path)?;
    check::contents(&connection)?;
    Ok(connection)
}

/// Moves the log into the database, so that after a clean stop the one file holds everything.
pub fn checkpoint(path: &Path) -> rusqlite::Result<()> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_millis(500))?;
    connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
}

/// Whether the log at `path` is left from a database that was since removed, or replaced by a backup.
/// SQLite would delete it in the first case, and ruin the backup with it in the second.
pub fn has_stray_log(path: &Path) -> Result<bool, OpenError> {
    if !files::has_content(&SideFiles::of(path).log) {
        return Ok(false);
    }
    Ok(!path.exists() || check::header(path)? == Journal::Rollback)
}

fn set_side_files_aside(path: &Path) -> io::Result<()> {
    let side_files = SideFiles::of(path);
    if let Some(aside) = files::keep_aside(path, &side_files.all())? {
        log::warn!(
            "{} is left from a database that is no longer there; moving it to {}",
            side_files.log.display(),
            aside.display()
        );
    }
    side_files
        .all()
        .into_iter()
        .try_for_each(files::remove_if_present)
}

/// The database appears whole or not at all, so an empty one is never the mark of a crash here.
fn create(path: &Path) -> Result<(), OpenError> {
    let draft = files::draft_of(path)?;
    migrations::migrate(&mut Connection::open(draft.path())?)?;
    match files::publish(draft, path) {
        // Another server on this folder was quicker.
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        published => Ok(published?),
    }
}

fn signing_key(connection: &Connection) -> rusqlite::Result<[u8; 64]> {
    let mut fresh = [0_u8; 64];
    rand::fill(&mut fresh);
    connection.execute(
        "INSERT OR IGNORE INTO secrets VALUES ('signing_key', ?)",
        [fresh],
    )?;
    connection.query_row(
        "SELECT value FROM secrets WHERE name = 'signing_key'",
        [],
        |row| row.get(0),
    )
}
