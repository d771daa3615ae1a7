//! All SQL. Reads run on the caller's thread; writes go through one thread that commits them in groups.

mod audit;
mod backup;
mod browsers;
mod check;
mod clocks;
mod columns;
mod digests;
mod files;
mod friend_row;
mod friends;
mod game_row;
mod games;
mod history;
mod learning;
mod lock;
mod migrations;
mod open;
mod players;
mod prune;
mod puzzles;
mod ratings;
mod reader;
mod records;
mod restore;
mod reviews;
mod studies;
mod visits;
mod writer;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use audit::audit;
pub use backup::backup;
pub use check::OpenError;
pub use digests::Finished;
pub use files::{FILE_NAME, create_private_folder};
pub use friends::FriendlyChange;
pub use history::{HistoryPage, HistoryQuery, Shelf};
pub use learning::{Pupil, StoredRival};
pub use lock::FolderLock;
pub use open::checkpoint;
use parking_lot::Mutex;
pub use prune::{count_absent, prune};
pub use ratings::RatingStep;
pub use reader::Damage;
pub use restore::{CopyLog, restore};
use rusqlite::Connection;
pub use studies::{DueStudy, StoredStudy, StudyResult};
use visits::SeenToday;
pub use writer::Commit;
use writer::Writer;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database failed: {0}")]
    Sql(Arc<rusqlite::Error>),
    #[error("the database's writer has stopped")]
    Stopped,
    #[error(transparent)]
    Damaged(#[from] Damage),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        StoreError::Sql(Arc::new(error))
    }
}

pub struct Store {
    path: PathBuf,
    /// Idle connections. There are never more than threads that read.
    readers: Mutex<Vec<Connection>>,
    writer: Writer,
    signing_key: [u8; 64],
    seen_today: Mutex<SeenToday>,
    /// The damaged games that the log has named.
    set_aside: Mutex<HashSet<String>>,
}

impl Store {
    /// Opens the database at `path`, creating or migrating it as needed.
    pub fn open(path: &Path) -> Result<Store, OpenError> {
        let (connection, signing_key) = open::for_writing(path)?;
        Ok(Store {
            path: path.to_owned(),
            readers: Mutex::default(),
            writer: Writer::start(connection)?,
            signing_key,
            seen_today: Mutex::default(),
            set_aside: Mutex::default(),
        })
    }

    pub fn signing_key(&self) -> &[u8; 64] {
        &self.signing_key
    }
}
