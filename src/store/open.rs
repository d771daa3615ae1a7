//! Creating, checking, migrating and copying the database file.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

pub const FILE_NAME: &str = "inarow.db";

/// Only ever append to this list: released databases have run what is in it.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("migrations/01-games.sql")),
    M::up(include_str!("migrations/02-learning.sql")),
    M::up(include_str!("migrations/03-reviews.sql")),
];

/// Set by the first migration: "inar" in ASCII.
const APPLICATION_ID: i64 = 0x696e_6172;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "it is damaged ({0}) and was left untouched; put a backup in its place, or move it away to start afresh"
    )]
    Damaged(String),
    #[error(
        "it is from a newer version of inarow and was left untouched; upgrade inarow, or put an older backup in its place"
    )]
    Newer,
    #[error(
        "it belongs to another program and was left untouched; choose another folder with --data"
    )]
    Foreign,
    #[error(transparent)]
    File(#[from] io::Error),
    #[error("{0}")]
    Sql(rusqlite::Error),
    #[error("{0}")]
    Migration(rusqlite_migration::Error),
}

impl From<rusqlite::Error> for OpenError {
    fn from(error: rusqlite::Error) -> OpenError {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                OpenError::Damaged(error.to_string())
            }
            _ => OpenError::Sql(error),
        }
    }
}

/// The one writing connection, and the key that signs cookies.
pub fn for_writing(path: &Path) -> Result<(Connection, [u8; 64]), OpenError> {
    if path.exists() {
        set_aside_foreign_log(path)?;
        check(&for_reading(path)?)?;
    }
    // It holds the signing key. SQLite gives its side files the same permissions.
    keep_private(&OpenOptions::new().create(true).append(true).open(path)?)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216;",
    )?;
    Migrations::from_slice(MIGRATIONS)
        .to_latest(&mut connection)
        .map_err(OpenError::Migration)?;
    let mut fresh = [0_u8; 64];
    rand::fill(&mut fresh);
    connection.execute(
        "INSERT OR IGNORE INTO secrets VALUES ('signing_key', ?)",
        [fresh],
    )?;
    let key = connection.query_row(
        "SELECT value FROM secrets WHERE name = 'signing_key'",
        [],
        |row| row.get(0),
    )?;
    Ok((connection, key))
}

pub fn for_reading(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )
}

/// Moves the log into the database, so that after a clean stop the one file holds everything.
pub fn checkpoint(path: &Path) -> rusqlite::Result<()> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_millis(500))?;
    connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
}

/// Writes a consistent copy, even while a server is using the database. Copying the file itself would
/// miss whatever is still in its log.
pub fn backup(database: &Path, copy: &Path) -> Result<(), OpenError> {
    let connection = for_reading(database)?;
    check(&connection)?;
    let partial = with_suffix(&std::path::absolute(copy)?, ".partial");
    let file = File::create(&partial)?;
    let write = || -> Result<(), OpenError> {
        keep_private(&file)?;
        connection.execute(
            "VACUUM INTO ?",
            [partial
                .to_str()
                .ok_or_else(|| io::Error::other("the path is not UTF-8"))?],
        )?;
        file.sync_all()?;
        Ok(fs::rename(&partial, copy)?)
    };
    write().inspect_err(|_| _ = fs::remove_file(&partial))
}

fn check(connection: &Connection) -> Result<(), OpenError> {
    let number = |sql: &str| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
    if number("PRAGMA user_version")? > MIGRATIONS.len() as i64 {
        return Err(OpenError::Newer);
    }
    if number("PRAGMA application_id")? != APPLICATION_ID
        && number("SELECT count(*) FROM sqlite_schema")? > 0
    {
        return Err(OpenError::Foreign);
    }
    match connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(()),
        verdict => Err(OpenError::Damaged(verdict.replace('\n', " "))),
    }
}

/// A backup is not in WAL mode, so a log beside one is left over from the database that it replaced.
/// SQLite would replay that log into it all the same, and ruin it.
fn set_aside_foreign_log(path: &Path) -> io::Result<()> {
    let (mut header, log) = ([0; 19], with_suffix(path, "-wal"));
    let is_backup = File::open(path)?.read_exact(&mut header).is_ok()
        && header.starts_with(b"SQLite format 3")
        && header[18] == 1;
    if is_backup && log.metadata().is_ok_and(|log| log.len() > 0) {
        let aside = with_suffix(path, "-wal.replaced");
        log::warn!(
            "{} is left from the database before the restore; moving it to {}",
            log.display(),
            aside.display()
        );
        fs::rename(log, aside)?;
    }
    Ok(())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(unix)]
fn keep_private(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    match file.set_permissions(fs::Permissions::from_mode(0o600)) {
        // Some file systems have no permissions to set.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            log::warn!("cannot make the database private: {error}")
        }
        other => other?,
    }
    Ok(())
}

/// Elsewhere the user's own data folder is private already.
#[cfg(not(unix))]
fn keep_private(_: &File) -> io::Result<()> {
    Ok(())
}
