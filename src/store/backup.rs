//! Copying the database, even while a server uses it.

use std::{io, path::Path};

use super::{check::OpenError, files, open};

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("that name already exists; choose a new one")]
    NameTaken,
    #[error("the log beside the database is not its own; start the server once to set it aside")]
    StrayLog,
    #[error("the database cannot be used: {0}")]
    Database(OpenError),
    #[error("{0}")]
    Sql(rusqlite::Error),
    #[error(transparent)]
    File(#[from] io::Error),
}

/// Writes a consistent copy, which appears whole or not at all and replaces nothing. Copying the file
/// itself would miss whatever is still in its log.
pub fn backup(database: &Path, copy: &Path) -> Result<(), BackupError> {
    let database = &files::follow_links(database)?;
    let copy = &std::path::absolute(copy)?;
    // This check only saves work. `publish` is what decides between two backups at once.
    if files::is_taken(copy) {
        return Err(BackupError::NameTaken);
    }
    if open::has_stray_log(database).map_err(BackupError::Database)? {
        return Err(BackupError::StrayLog);
    }
    let connection = open::checked(database).map_err(BackupError::Database)?;

    let draft = files::draft_of(copy)?;
    let Some(draft_path) = draft.path().to_str() else {
        return Err(io::Error::other("the folder's name is not UTF-8").into());
    };
    connection
        .execute("VACUUM INTO ?", [draft_path])
        .map_err(BackupError::Sql)?;
    match files::publish(draft, copy) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(BackupError::NameTaken),
        published => Ok(published?),
    }
}
