//! The open database: a pool of reading connections, and the one writer.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use rusqlite::Connection;

use super::{check::OpenError, error::Result, open, writer::Writer};

pub struct Store {
    pub(super) path: PathBuf,
    pub(super) writer: Writer,
    /// The damaged games that the log has named.
    pub(super) logged_damage: Mutex<HashSet<String>>,
    /// There are never more of these than threads that read.
    idle_readers: Mutex<Vec<Connection>>,
    signing_key: [u8; 64],
}

impl Store {
    /// Opens the database at `path`, creating or migrating it as needed.
    pub fn open(path: &Path) -> Result<Store, OpenError> {
        let (connection, signing_key) = open::for_writing(path)?;
        Ok(Store {
            path: path.to_owned(),
            writer: Writer::start(connection)?,
            logged_damage: Mutex::default(),
            idle_readers: Mutex::default(),
            signing_key,
        })
    }

    pub fn signing_key(&self) -> &[u8; 64] {
        &self.signing_key
    }

    /// Runs on the caller's thread, and blocks it.
    pub(super) fn read<T>(&self, queries: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = self.idle_readers.lock().pop();
        let connection = match idle {
            Some(connection) => connection,
            None => open::for_reading(&self.path)?,
        };
        let found = queries(&connection)?;
        self.idle_readers.lock().push(connection);
        Ok(found)
    }
}
