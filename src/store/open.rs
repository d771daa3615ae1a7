//! Opening the database, and creating it if there is none.

use std::{
    fs::File,
    io,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, OpenFlags, config::DbConfig};
use tempfile::TempDir;

use super::{
    check::{self, Journal, OpenError},
    files::{self, SideFiles},
    lock, migrations,
};

/// How long a start or a command waits for another writer, which may be migrating the database.
const OPEN_TIMEOUT: Duration = Duration::from_secs(600);
/// How long a running server waits for another writer before it refuses a change.
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);
/// More than the store has, so that none is prepared twice.
const CACHED_STATEMENTS: usize = 96;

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

    let connection = migrated(path)?;
    let key = signing_key(&connection)?;
    connection.busy_timeout(WRITE_TIMEOUT)?;
    Ok((connection, key))
}

/// A durable writing connection to the database in this version's format.
fn migrated(path: &Path) -> Result<Connection, OpenError> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(OPEN_TIMEOUT)?;
    keep_statements(&connection)?;
    // SQLite does not wait for a lock here, so of two servers that start at once, one is refused.
    let start = Instant::now();
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        let is_busy = error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy);
        if !is_busy || start.elapsed() > OPEN_TIMEOUT {
            return Err(error.into());
        }
        thread::sleep(Duration::from_millis(20));
    }
    // On macOS only `fullfsync` makes a sync reach the disk.
    connection.execute_batch(
        "PRAGMA secure_delete = ON;
         PRAGMA synchronous = FULL;
         PRAGMA fullfsync = ON;
         PRAGMA journal_size_limit = 16777216;",
    )?;
    // Earlier versions did not overwrite what they deleted.
    if migrations::migrate(&mut connection).map_err(OpenError::Migration)?
        && let Err(error) = connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    {
        log::warn!("the database keeps its free pages: {error}");
    }
    Ok(connection)
}

/// A writing connection for a command that may run while a server does.
pub fn beside_server(path: &Path) -> Result<Connection, OpenError> {
    let path = &files::follow_links(path)?;
    let is_old = is_outdated(&for_command(path)?)?;
    // That server could not use the database any more once it was migrated.
    if is_old && lock::is_open_elsewhere(path) {
        let cause = "an older version of inarow is using it; restart the server first";
        return Err(io::Error::other(cause).into());
    }
    migrated(path)
}

pub struct Snapshot {
    pub connection: Connection,
    _folder: Option<TempDir>,
}

/// For reading only: the database itself or, if that is from an older version, a migrated copy.
pub fn in_latest_format(path: &Path) -> Result<Snapshot, OpenError> {
    let mut connection = for_command(&files::follow_links(path)?)?;
    let mut folder = None;
    if is_outdated(&connection)? {
        let copy = folder.insert(TempDir::new()?).path().join(files::FILE_NAME);
        // Made first, so that it is private.
        File::create(&copy)?;
        files::keep_private(&copy)?;
        connection.execute("VACUUM INTO ?", [copy.to_string_lossy()])?;
        connection = Connection::open(copy)?;
        migrations::migrate(&mut connection).map_err(OpenError::Migration)?;
    }
    Ok(Snapshot {
        connection,
        _folder: folder,
    })
}

fn for_command(path: &Path) -> Result<Connection, OpenError> {
    if has_stray_log(path)? {
        let cause = "the log beside it is not its own; start the server once to set that aside";
        return Err(io::Error::other(cause).into());
    }
    checked(path)
}

fn is_outdated(connection: &Connection) -> Result<bool, OpenError> {
    Ok(check::identity(connection)? < migrations::LATEST_FORMAT)
}

pub fn for_reading(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    keep_statements(&connection)?;
    Ok(connection)
}

/// Prepares each statement once. Without a stable query planner, SQLite would prepare a statement
/// again for each new parameter that a partial index might depend on.
fn keep_statements(connection: &Connection) -> rusqlite::Result<()> {
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(())
}

/// A reading connection to a database that has proved sound.
pub fn checked(path: &Path) -> Result<Connection, OpenError> {
    check::header(path)?;
    let connection = for_reading(path)?;
    check::contents(&connection)?;
    Ok(connection)
}

/// Moves the log into the database, so that after a clean stop the one file holds everything.
pub fn checkpoint(path: &Path) -> Result<(), OpenError> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_millis(500))?;
    connection.pragma_update(None, "fullfsync", true)?;
    let is_blocked =
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if is_blocked {
        return Err(io::Error::other("another connection blocks the checkpoint").into());
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_writer_asks_for_a_sync_that_reaches_the_disk() {
        let folder = TempDir::new().unwrap();
        let (connection, _) = for_writing(&folder.path().join("inarow.db")).unwrap();
        let setting = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
        assert_eq!(setting("synchronous").unwrap(), 2);
        assert_eq!(setting("fullfsync").unwrap(), 1);
    }
}
