//! The use cases, and the queue that shares the cores. Nothing here knows about HTTP.
//!
//! A public method is a use case: it is `async`, never blocks its caller, and returns all that the
//! page about it shows.

mod advice;
mod bell;
mod clocks;
mod computer;
mod digests;
mod draws;
mod error;
mod friends;
mod history;
mod learning;
mod news;
mod openings;
mod pace;
mod play;
mod players;
mod puzzle_queue;
mod puzzles;
mod queue;
mod ratings;
mod recent;
mod records;
mod report;
mod reviews;
mod second_tries;
mod start;
mod studies;
mod study_turns;
mod summary;
mod typed_cell;
mod watchers;

use std::{
    io,
    sync::{Arc, Weak},
    time::Duration,
};

use bell::Bell;
pub use error::ServiceError;
pub use history::{History, Tally};
use jiff::Timestamp;
pub use learning::{LearningReport, RivalReport};
pub use news::BoardNews;
pub use play::{Acted, Actor};
pub use puzzle_queue::{PuzzleQueue, SetPuzzle};
pub use puzzles::{HintStep, PuzzleEvent, PuzzleTurn};
pub use queue::Client;
use queue::Queue;
pub use ratings::RatingHistory;
use recent::Recent;
pub use report::{GameReport, Remark};
pub use reviews::ReviewState;
use reviews::Reviews;
pub use second_tries::Attempt;
use second_tries::Tried;
pub use start::{FirstMove, Invitation, NewGame, Started, StartingPoint};
use studies::SetAside;
pub use studies::StudyState;
pub use summary::{Losses, Summary};
pub use typed_cell::TypedCell;
use watchers::Watchers;
pub use watchers::{Followed, Screen};

pub use crate::store::{Damage, HistoryQuery, RatingStep};
use crate::{
    analysis::{Advice, Answer},
    game::Game,
    learn,
    model::{GameId, SeatedGame},
    store::Store,
};

pub type Result<T> = std::result::Result<T, ServiceError>;

pub struct Service {
    store: Store,
    queue: Queue,
    /// For the jobs that outlive the call which queues them.
    itself: Weak<Service>,
    set_aside: SetAside,
    study_bell: Bell,
    reviews: Reviews,
    watchers: Watchers,
    clock_bell: Bell,
    advice: Recent<Game, Vec<Advice>>,
    answers: Recent<Tried, Answer>,
}

impl Service {
    pub fn start(store: Store, think_time: Duration, threads: usize) -> io::Result<Arc<Service>> {
        store
            .relearn_outdated(learn::FORMAT)
            .wait()
            .map_err(io::Error::other)?;
        store
            .give_back_downtime(Timestamp::now())
            .wait()
            .map_err(io::Error::other)?;
        let (clock_bell, timekeeper) = bell::bell_and_worker();
        let (study_bell, student) = bell::bell_and_worker();
        let service = Arc::new_cyclic(|itself| Service {
            store,
            queue: Queue::new(threads, think_time),
            itself: itself.clone(),
            set_aside: SetAside::default(),
            study_bell,
            reviews: Reviews::new(),
            watchers: Watchers::default(),
            clock_bell,
            advice: Recent::new(),
            answers: Recent::new(),
        });
        let shared = service.clone();
        student.spawn("study", move || shared.study_left_over())?;
        let shared = service.clone();
        timekeeper.spawn("clock", move || shared.keep_time())?;
        Ok(service)
    }

    pub fn signing_key(&self) -> &[u8; 64] {
        self.store.signing_key()
    }

    /// Anyone who has a game's id may look at it.
    pub async fn game(self: &Arc<Self>, id: &GameId) -> Result<SeatedGame> {
        let id = id.clone();
        self.read(move |service| service.load(&id)).await
    }

    /// Runs queries on a thread that may block.
    async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        queries: impl FnOnce(&Service) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let service = self.clone();
        tokio::task::spawn_blocking(move || queries(&service)).await?
    }

    fn load(&self, id: &GameId) -> Result<SeatedGame> {
        self.settled(self.store.game(id)?.ok_or(ServiceError::NoSuchGame)?)
    }

    /// To be called after every stored change to a game.
    fn note_change(&self, seated: &SeatedGame) {
        self.watchers.wake(&seated.id);
        if seated.deadline().is_some() {
            self.clock_bell.ring();
        }
        if seated.is_to_be_studied() {
            self.queue_studies(&seated.owner);
        }
    }
}
