//! Whether a file is a sound inarow database.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use rusqlite::{Connection, ErrorCode};

use super::{error::StoreError, migrations};

/// Set by the first migration: "inar" in ASCII.
const APPLICATION_ID: i64 = 0x696e_6172;

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// The header's byte that is 2 in a database with a write-ahead log.
const WRITE_VERSION_AT: usize = 18;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it is not a regular file")]
    NotAFile,
    #[error("it is empty")]
    Empty,
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("it is from a newer version of inarow")]
    Newer,
    #[error("it belongs to another program")]
    Foreign,
    #[error(transparent)]
    File(#[from] io::Error),
    #[error("{0}")]
    Sql(rusqlite::Error),
    #[error("it cannot be brought to this version's format ({0})")]
    Migration(rusqlite::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journal {
    /// As a server leaves a database: a log beside it is part of it.
    WriteAhead,
    /// As `backup` writes one: a log beside it is some other database's.
    Rollback,
}

/// Must run before SQLite sees a file, because SQLite takes one of 0 or 1 bytes as new and deletes its log.
///
/// Closing any handle to a file drops the process's SQLite locks on it, so no connection may be open.
pub fn header(path: &Path) -> Result<Journal, OpenError> {
    let file = path.metadata()?;
    if !file.is_file() {
        return Err(OpenError::NotAFile);
    }
    if file.len() <= 1 {
        return Err(OpenError::Empty);
    }
    let mut header = Vec::new();
    File::open(path)?.take(100).read_to_end(&mut header)?;
    if !header.starts_with(SQLITE_MAGIC) {
        return Err(OpenError::Damaged("not an SQLite database".into()));
    }
    match header.get(WRITE_VERSION_AT) {
        Some(2) => Ok(Journal::WriteAhead),
        _ => Ok(Journal::Rollback),
    }
}

/// A check that is quick enough for every start.
pub fn contents(connection: &Connection) -> Result<(), OpenError> {
    identity(connection)?;
    run_check(connection, "PRAGMA quick_check(1)")
}

/// Also compares the indexes with their tables, and the tables with the format.
pub fn contents_thoroughly(connection: &Connection) -> Result<(), OpenError> {
    let format = identity(connection)?;
    run_check(connection, "PRAGMA integrity_check(1)")?;
    let found = tables(connection)?;
    for table in tables(&migrations::blank_database(format)?)? {
        if !found.contains(&table) {
            return Err(OpenError::Damaged(format!("it has no table {table}")));
        }
    }
    Ok(())
}

/// SQLite fills a last page that is cut short with zeros, and may find nothing wrong.
pub fn length(connection: &Connection, path: &Path) -> Result<(), OpenError> {
    let expected =
        number(connection, "PRAGMA page_count")? * number(connection, "PRAGMA page_size")?;
    if path.metadata()?.len() < expected.unsigned_abs() {
        return Err(OpenError::Damaged("its end is cut off".into()));
    }
    Ok(())
}

/// The database's format, if it is one that this version can read.
pub fn identity(connection: &Connection) -> Result<usize, OpenError> {
    if number(connection, "SELECT count(*) FROM sqlite_schema")? == 0 {
        return Err(OpenError::Empty);
    }
    if number(connection, "PRAGMA application_id")? != APPLICATION_ID {
        return Err(OpenError::Foreign);
    }
    match usize::try_from(number(connection, "PRAGMA user_version")?) {
        Ok(0) | Err(_) => Err(OpenError::Damaged("it states no format".into())),
        Ok(format) if format > migrations::LATEST_FORMAT => Err(OpenError::Newer),
        Ok(format) => Ok(format),
    }
}

fn run_check(connection: &Connection, pragma: &str) -> Result<(), OpenError> {
    let verdict: String = connection.query_row(pragma, [], |row| row.get(0))?;
    if verdict == "ok" {
        Ok(())
    } else {
        Err(OpenError::Damaged(verdict.replace('\n', " ")))
    }
}

fn tables(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    connection
        .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")?
        .query_map([], |row| row.get(0))?
        .collect()
}

fn number(connection: &Connection, sql: &str) -> rusqlite::Result<i64> {
    connection.query_row(sql, [], |row| row.get(0))
}
