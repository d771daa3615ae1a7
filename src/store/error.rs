//! How a read or a write can fail.

use std::sync::Arc;

use rusqlite::ffi::SQLITE_CONSTRAINT_FOREIGNKEY;

use crate::model::{BrowserRefusal, Refusal};

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database failed: {0}")]
    Sql(Arc<rusqlite::Error>),
    #[error("the write was abandoned")]
    Abandoned,
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("no such game")]
    NoSuchGame,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Browser(#[from] BrowserRefusal),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        match error.sqlite_error().map(|error| error.extended_code) {
            // The player was deleted while their request was on its way.
            Some(SQLITE_CONSTRAINT_FOREIGNKEY) => BrowserRefusal::NotHere.into(),
            _ => StoreError::Sql(Arc::new(error)),
        }
    }
}

/// A stored row that cannot be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the row of {table} with {row} is damaged in {column}: {cause}")]
pub struct Damage {
    pub table: &'static str,
    /// An SQL condition that finds the row.
    pub row: String,
    pub column: &'static str,
    pub cause: String,
}

/// For work that passes over a damaged row.
pub fn unless_damaged<T: Default>(result: Result<T>) -> Result<T> {
    match result {
        Err(StoreError::Damaged(_)) => Ok(T::default()),
        other => other,
    }
}
