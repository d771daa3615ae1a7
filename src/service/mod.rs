//! The use cases, and the threads that think. Nothing here knows about HTTP.

mod computer;
mod error;
mod play;
mod thinkers;

use std::{io, sync::Arc, time::Duration};

pub use error::ServiceError;
pub use play::NewGame;
use thinkers::Thinkers;

use crate::store::Store;
pub use crate::store::{GameId, HistoryPage, HistoryQuery, PlayerId, Shelf, Standing, StoredGame};

pub type Result<T> = std::result::Result<T, ServiceError>;

pub struct Service {
    store: Store,
    thinkers: Thinkers,
}

impl Service {
    pub fn start(store: Store, think_time: Duration, threads: usize) -> io::Result<Arc<Service>> {
        Ok(Arc::new(Service { store, thinkers: Thinkers::start(threads, think_time)? }))
    }

    pub fn signing_key(&self) -> &[u8; 64] {
        self.store.signing_key()
    }

    pub fn game(&self, id: &GameId) -> Result<StoredGame> {
        self.store.game(id)?.ok_or(ServiceError::NoSuchGame)
    }

    pub fn history(&self, player: &PlayerId, query: HistoryQuery) -> Result<HistoryPage> {
        Ok(self.store.history(player, query)?)
    }

    pub fn shelves(&self, player: &PlayerId) -> Result<Vec<Shelf>> {
        Ok(self.store.shelves(player)?)
    }
}
