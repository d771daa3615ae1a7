//! Putting a copy in the database's place.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use rusqlite::Connection;
use tempfile::TempDir;

use super::{
    check::{self, Journal, OpenError},
    files::{self, FILE_NAME, SideFiles},
    lock::{self, FolderLock},
    migrations, sign_outs,
};

#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error("{0}; nothing was changed")]
    Copy(OpenError),
    #[error("it is the present database itself; name a copy of it")]
    SameFile,
    #[error("it is a database in use; make a copy with `inarow backup`, and restore that")]
    CopyInUse,
    #[error("a server or another program is using {}; stop it first", .0.display())]
    FolderInUse(PathBuf),
    #[error("{} is not a regular file; move it away first", .0.display())]
    Obstacle(PathBuf),
    #[error(transparent)]
    File(#[from] io::Error),
}

pub struct Restored {
    pub log: CopyLog,
    /// Why the sign-outs made since the copy could not be carried over, if they could not.
    pub sign_outs_lost: Option<String>,
    /// The folder that now holds the former database and its side files, if there were any.
    pub set_aside: Option<PathBuf>,
}

/// What became of a log that lay beside the copy.
pub enum CopyLog {
    Absent,
    Included(PathBuf),
    /// It is another database's, or holds no complete change.
    LeftOut(PathBuf),
}

/// Only ever reads `copy`, and leaves `folder` as it was unless the copy is sound.
pub fn restore(copy: &Path, folder: &Path) -> Result<Restored, RestoreError> {
    let copy = &files::follow_links(copy)?;
    let database = &files::follow_links(&folder.join(FILE_NAME))?;
    // The comparison opens both, which for a pipe would wait for ever.
    let are_files = copy.is_file() && database.is_file();
    if are_files && same_file::is_same_file(copy, database).unwrap_or(false) {
        return Err(RestoreError::SameFile);
    }
    if lock::is_open_elsewhere(copy) {
        return Err(RestoreError::CopyInUse);
    }
    let workspace = workspace_near(database)?;
    let staged = &workspace.path().join(FILE_NAME);
    let log = stage(copy, staged).map_err(RestoreError::Copy)?;

    files::create_private_folder(folder)?;
    let Some(_lock) = FolderLock::exclusive(folder) else {
        return Err(RestoreError::FolderInUse(folder.to_owned()));
    };
    if lock::is_open_elsewhere(database) {
        return Err(RestoreError::FolderInUse(folder.to_owned()));
    }
    let carried = carry_sign_outs(database, staged, workspace.path());
    let set_aside = replace(database, staged)?;
    Ok(Restored {
        log,
        sign_outs_lost: carried.err().map(|error| error.to_string()),
        set_aside,
    })
}

/// Works on copies of both databases, so a failure leaves `staged` as it was. `staged` is migrated
/// only if there is something to carry, so that an older version can otherwise still open it.
fn carry_sign_outs(database: &Path, staged: &Path, workspace: &Path) -> Result<(), OpenError> {
    if !database.exists() {
        return Err(io::Error::other("there is none").into());
    }
    let (former, merged) = (workspace.join("former.db"), workspace.join("merged.db"));
    stage(database, &former)?;
    migrations::migrate(&mut Connection::open(&former)?)?;
    files::copy_privately(staged, &merged)?;
    let mut connection = Connection::open(&merged)?;
    migrations::migrate(&mut connection)?;
    if sign_outs::carry_over(&connection, &former)? {
        drop(connection);
        fs::rename(merged, staged)?;
    }
    Ok(())
}

/// On the database's file system, so that one rename moves the copy in. Its folder may not exist yet.
fn workspace_near(database: &Path) -> io::Result<TempDir> {
    let folder = files::folder_of(database);
    let nearest = folder.ancestors().find(|folder| folder.exists());
    tempfile::Builder::new()
        .prefix(files::UNFINISHED)
        .tempdir_in(nearest.unwrap_or(folder))
}

/// Makes one checked file of the copy and its side files. SQLite never opens the originals, because even
/// reading would leave files beside them.
fn stage(copy: &Path, staged: &Path) -> Result<CopyLog, OpenError> {
    let journal = check::header(copy)?;
    let beside_copy = SideFiles::of(copy);
    let beside_staged = SideFiles::of(staged);
    let has_log = files::has_content(&beside_copy.log);
    files::copy_privately(copy, staged)?;
    if has_log && journal == Journal::WriteAhead {
        files::copy_privately(&beside_copy.log, &beside_staged.log)?;
    }
    if files::has_content(&beside_copy.journal) {
        files::copy_privately(&beside_copy.journal, &beside_staged.journal)?;
    }

    let connection = Connection::open(staged)?;
    let logged_pages: i64 = connection.query_row("PRAGMA wal_checkpoint", [], |row| row.get(1))?;
    check::length(&connection, staged)?;
    check::contents_thoroughly(&connection)?;
    connection.pragma_update(None, "journal_mode", "DELETE")?;
    drop(connection);
    File::options().write(true).open(staged)?.sync_all()?;

    if logged_pages > 0 {
        Ok(CopyLog::Included(beside_copy.log))
    } else if has_log {
        Ok(CopyLog::LeftOut(beside_copy.log))
    } else {
        Ok(CopyLog::Absent)
    }
}

/// A crash at any point leaves either the old database or the new one, whole.
fn replace(database: &Path, staged: &Path) -> Result<Option<PathBuf>, RestoreError> {
    let folder = files::folder_of(database);
    let side_files = SideFiles::of(database);
    let former = [&[database], side_files.all().as_slice()].concat();
    if let Some(obstacle) = former.iter().find(|path| path.exists() && !path.is_file()) {
        return Err(RestoreError::Obstacle(obstacle.to_path_buf()));
    }
    // Root may be restoring for a server that runs as another user.
    let owned = if database.exists() { database } else { folder };
    files::copy_owner(owned, staged)?;

    let set_aside = files::keep_aside(database, &former)?;
    files::remove_if_present(&side_files.journal)?;
    fs::rename(staged, database)?;
    files::sync_folder(folder);
    // The old database needed its log until the rename. If this is never reached, the next start sees
    // from the copy's journal mode that the log is not its own.
    files::remove_if_present(&side_files.log)?;
    files::remove_if_present(&side_files.log_index)?;
    Ok(set_aside)
}
