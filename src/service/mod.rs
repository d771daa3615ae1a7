//! The use cases, and the threads that think. Nothing here knows about HTTP.

mod background;
mod computer;
mod error;
mod json;
mod learning;
mod play;
mod remark;
mod reviews;
mod thinkers;

use std::{io, sync::Arc, time::Duration};

use background::Bell;
pub use error::ServiceError;
use learning::Desks;
pub use learning::{LearningReport, StudyState};
pub use play::{NewGame, place};
pub use remark::Remark;
use reviews::ReviewQueue;
pub use reviews::ReviewState;
use thinkers::Thinkers;

pub use crate::store::{GameId, HistoryPage, HistoryQuery, PlayerId, Shelf, Standing, StoredGame};
use crate::{learn, store::Store};

pub type Result<T> = std::result::Result<T, ServiceError>;

pub struct Service {
    store: Store,
    thinkers: Thinkers,
    desks: Desks,
    study_bell: Bell,
    reviews: ReviewQueue,
    review_bell: Bell,
}

impl Service {
    pub fn start(store: Store, think_time: Duration, threads: usize) -> io::Result<Arc<Service>> {
        store
            .relearn_outdated(learn::FORMAT)
            .wait()
            .map_err(io::Error::other)?;
        let (study_bell, student) = background::bell_and_worker();
        let (review_bell, reviewer) = background::bell_and_worker();
        let service = Arc::new(Service {
            store,
            thinkers: Thinkers::start(threads, think_time)?,
            desks: Desks::default(),
            study_bell,
            reviews: ReviewQueue::default(),
            review_bell,
        });
        let shared = service.clone();
        student.spawn("study", move || shared.study_something())?;
        let shared = service.clone();
        reviewer.spawn("review", move || shared.review_something())?;
        Ok(service)
    }

    /// To be called after every stored change to a game.
    fn note_change(&self, stored: &StoredGame) {
        if stored.is_to_be_studied() {
            self.study_bell.ring();
        }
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
