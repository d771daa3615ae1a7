//! Keeping a restore and a server apart.

use std::{
    fs::{File, TryLockError},
    path::Path,
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, OpenFlags, config::DbConfig};

use super::{
    check::{self, Journal},
    files::SideFiles,
};

/// The system's lock on the data folder. It ends when it is dropped or its process dies.
#[must_use]
pub struct FolderLock {
    _folder: Option<File>,
}

impl FolderLock {
    /// For a server; several may share a folder. `None` during a restore.
    pub fn shared(folder: &Path) -> Option<FolderLock> {
        FolderLock::take(folder, File::try_lock_shared)
    }

    /// `None` while anyone else has the lock.
    pub(super) fn exclusive(folder: &Path) -> Option<FolderLock> {
        FolderLock::take(folder, File::try_lock)
    }

    fn take(folder: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Option<FolderLock> {
        let lock = || {
            let folder = File::open(folder).map_err(TryLockError::Error)?;
            try_lock(&folder)?;
            Ok(folder)
        };
        match lock() {
            Ok(folder) => Some(FolderLock {
                _folder: Some(folder),
            }),
            Err(TryLockError::WouldBlock) => None,
            // Not every system can lock a folder. There `is_open_elsewhere` has to do alone.
            Err(TryLockError::Error(error)) => {
                log::debug!("cannot lock {}: {error}", folder.display());
                Some(FolderLock { _folder: None })
            }
        }
    }
}

/// Asks SQLite, which also knows of those that take no [`FolderLock`]: version 0.1.0, or an SQL shell.
/// It changes no file.
pub fn is_open_elsewhere(database: &Path) -> bool {
    let side_files = SideFiles::of(database);
    let looks_open = side_files.log.is_file()
        && side_files.log_index.is_file()
        && matches!(check::header(database), Ok(Journal::WriteAhead));
    looks_open
        && read_exclusively(database)
            .is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
}

fn read_exclusively(database: &Path) -> rusqlite::Result<()> {
    let connection = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.busy_timeout(Duration::ZERO)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    connection.query_row("PRAGMA user_version", [], |_| Ok(()))
}
