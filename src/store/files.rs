//! The database as files on disk: their names, their privacy, and moving them without loss.

use std::{
    fs::{self, DirBuilder, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

pub const FILE_NAME: &str = "inarow.db";

/// Begins the name of whatever is still being written.
pub const UNFINISHED: &str = ".inarow-unfinished-";

/// What SQLite keeps beside a database, and finds by name alone.
pub struct SideFiles {
    /// The write-ahead log: changes that the database file does not hold yet.
    pub log: PathBuf,
    pub log_index: PathBuf,
    pub journal: PathBuf,
}

impl SideFiles {
    pub fn of(database: &Path) -> SideFiles {
        let beside = |suffix: &str| {
            let mut name = database.as_os_str().to_owned();
            name.push(suffix);
            PathBuf::from(name)
        };
        SideFiles {
            log: beside("-wal"),
            log_index: beside("-shm"),
            journal: beside("-journal"),
        }
    }

    pub fn all(&self) -> [&Path; 3] {
        [&self.log, &self.log_index, &self.journal]
    }
}

/// Unlike `Path::exists`, this counts a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn has_content(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Where the file is or would be. SQLite keeps side files beside a link's target, not beside the link.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => match fs::read_link(path) {
            Ok(target) => follow_links(&folder_of(path).join(target)),
            Err(_) => std::path::absolute(path),
        },
        found => found,
    }
}

pub fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// A private, empty file that is removed again unless it is given to [`publish`].
pub fn draft_of(destination: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(UNFINISHED)
        .tempfile_in(folder_of(destination))
}

/// Makes `draft` appear whole at `destination`. Fails with `AlreadyExists` if anything has that name.
pub fn publish(draft: NamedTempFile, destination: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist_noclobber(destination)?;
    sync_folder(folder_of(destination));
    Ok(())
}

/// Gives those of `files` that exist a second home, in a new folder beside `database`, and returns
/// that folder. They keep their names there, so a database still finds its log.
pub fn keep_aside(database: &Path, files: &[&Path]) -> io::Result<Option<PathBuf>> {
    let present: Vec<_> = files.iter().filter(|file| is_taken(file)).collect();
    if present.is_empty() {
        return Ok(None);
    }
    let now = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ");
    let aside = tempfile::Builder::new()
        .prefix(&format!("set-aside-{now}-"))
        .tempdir_in(folder_of(database))?;
    for file in present {
        let kept = aside.path().join(file.file_name().unwrap_or_default());
        // Some file systems have no hard links.
        if fs::hard_link(file, &kept).is_err() {
            copy_privately(file, &kept)?;
        }
    }
    sync_folder(aside.path());
    sync_folder(folder_of(database));
    Ok(Some(aside.keep()))
}

pub fn copy_privately(from: &Path, to: &Path) -> io::Result<()> {
    let mut draft = draft_of(to)?;
    io::copy(&mut File::open(from)?, draft.as_file_mut())?;
    publish(draft, to)
}

/// Makes the folder's new names outlast a power cut, where the system has a way to.
pub fn sync_folder(folder: &Path) {
    if let Err(error) = File::open(folder).and_then(|folder| folder.sync_all()) {
        log::debug!("cannot sync {}: {error}", folder.display());
    }
}

pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub use platform::{copy_owner, keep_private};

#[cfg(unix)]
mod platform {
    use std::{
        fs, io,
        os::unix::fs::{MetadataExt, PermissionsExt, chown},
        path::Path,
    };

    pub fn keep_private(path: &Path) -> io::Result<()> {
        match fs::set_permissions(path, fs::Permissions::from_mode(0o600)) {
            // Some file systems have no permissions to set.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                log::warn!("cannot make the database private: {error}");
                Ok(())
            }
            other => other,
        }
    }

    /// Only root may give a file away, and only root needs to.
    pub fn copy_owner(from: &Path, to: &Path) -> io::Result<()> {
        let model = from.metadata()?;
        if let Err(error) = chown(to, Some(model.uid()), Some(model.gid())) {
            log::debug!("cannot change the owner of {}: {error}", to.display());
        }
        Ok(())
    }
}

/// Elsewhere the user's own data folder is private already, and passes its rights on.
#[cfg(not(unix))]
mod platform {
    use std::{io, path::Path};

    pub fn keep_private(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn copy_owner(_: &Path, _: &Path) -> io::Result<()> {
        Ok(())
    }
}
