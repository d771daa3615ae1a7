//! Every way a use case can fail.

use tokio::task::JoinError;

use crate::{
    game::Cell,
    model::{BrowserRefusal, Refusal},
    store::{Damage, StoreError},
};

pub type Result<T, E = ServiceError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error("no such game")]
    NoSuchGame,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Browser(#[from] BrowserRefusal),
    #[error("a cell in Cyrillic that has no single reading")]
    CyrillicCell { text: String, readings: Vec<Cell> },
    #[error("the thinking queue is full")]
    Busy,
    #[error("the client has used its share of the cores")]
    TooMuchWork { seconds: u32 },
    #[error("too many requests wait for a change")]
    TooManyWaiting,
    #[error("a search failed")]
    SearchFailed,
    #[error("a read failed: {0}")]
    ReadFailed(#[from] JoinError),
    /// Unlike a failure of the store, this does not pass by itself.
    #[error(transparent)]
    Damaged(Damage),
    #[error(transparent)]
    Store(StoreError),
}

impl From<StoreError> for ServiceError {
    fn from(error: StoreError) -> ServiceError {
        match error {
            StoreError::Damaged(damage) => ServiceError::Damaged(damage),
            StoreError::NoSuchGame => ServiceError::NoSuchGame,
            StoreError::Refused(refusal) => refusal.into(),
            StoreError::Browser(refusal) => refusal.into(),
            other => ServiceError::Store(other),
        }
    }
}
