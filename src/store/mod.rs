//! All SQL. Reads run on the caller's thread; writes go through one thread that commits them in groups.

mod backup;
mod check;
mod columns;
mod files;
mod games;
mod history;
mod ids;
mod learning;
mod lock;
mod migrations;
mod open;
mod restore;
mod reviews;
mod writer;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use backup::backup;
pub use check::OpenError;
pub use files::{FILE_NAME, create_private_folder};
pub use games::{Standing, StoredGame};
pub use history::{HistoryPage, HistoryQuery, Shelf};
pub use ids::{GameId, PlayerId};
pub use learning::StudyResult;
pub use lock::FolderLock;
pub use open::checkpoint;
use parking_lot::Mutex;
pub use restore::{CopyLog, restore};
use rusqlite::{Connection, OptionalExtension, Params, Row};
pub use writer::Commit;
use writer::Writer;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database failed: {0}")]
    Sql(Arc<rusqlite::Error>),
    #[error("the database's writer has stopped")]
    Stopped,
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
        })
    }

    pub fn signing_key(&self) -> &[u8; 64] {
        &self.signing_key
    }

    fn read_one<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        from_row: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>, StoreError> {
        self.read(|db| {
            db.prepare_cached(sql)?
                .query_row(parameters, from_row)
                .optional()
        })
    }

    fn read_all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        from_row: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        self.read(|db| {
            db.prepare_cached(sql)?
                .query_map(parameters, from_row)?
                .collect()
        })
    }

    fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let idle = self.readers.lock().pop();
        let connection = idle.map_or_else(|| open::for_reading(&self.path), Ok)?;
        let result = query(&connection)?;
        self.readers.lock().push(connection);
        Ok(result)
    }
}
