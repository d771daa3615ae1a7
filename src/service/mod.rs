//! The use cases, in named parts, and the queue that shares the cores. Nothing here knows about HTTP.
//!
//! A part's public methods are its use cases. They are `async`, so they never block a web worker.

mod analysis;
mod blocking;
mod error;
mod games;
mod history;
mod notifier;
mod players;
mod puzzles;
mod queue;
mod recent;
mod reviews;
mod token_buckets;
mod training;
mod typed_cell;

use std::{io, sync::Arc, time::Duration};

pub use analysis::Analyses;
pub use error::{Result, ServiceError};
pub use games::{
    Acted, ActionRequest, Deletable, FirstMove, Followed, GameReport, Games, Memory, NewGame,
    Remark, Screen, Started,
};
pub use history::{Histories, History};
pub use players::{Players, RatingHistory};
pub use puzzles::{
    HintStep, Losses, PuzzleEvent, PuzzleQueue, PuzzleTurn, Puzzles, SetPuzzle, Skipped, Summary,
};
pub use queue::Client;
use queue::Queue;
pub use reviews::{Attempt, ReviewState, Reviews};
pub use token_buckets::TokenBuckets;
pub use training::{BoardNews, LearningReport, RivalReport, Training, TrainingState};
pub use typed_cell::TypedCell;

use crate::store::Store;
pub use crate::store::{
    BrowserState, Damage, Devices, FormerBrowser, HistoryQuery, RatingStep, Tally,
};

pub struct Service {
    pub games: Games,
    pub histories: Histories,
    pub players: Players,
    pub training: Training,
    pub reviews: Reviews,
    pub analyses: Analyses,
    pub puzzles: Puzzles,
}

impl Service {
    pub fn start(store: Store, think_time: Duration, threads: usize) -> io::Result<Service> {
        let corrected = store.make_due_corrections().wait();
        corrected.map_err(io::Error::other)?;
        let store = Arc::new(store);
        let queue = Arc::new(Queue::new(threads, think_time));
        let training = Training::start(store.clone(), queue.clone())?;
        let games = Games::start(store.clone(), queue.clone(), training.clone())?;
        Ok(Service {
            histories: Histories::new(store.clone(), games.clone()),
            players: Players::new(store.clone(), games.clone(), training.clone()),
            reviews: Reviews::new(store.clone(), queue.clone(), games.clone()),
            analyses: Analyses::new(queue.clone(), games.clone()),
            puzzles: Puzzles::new(store, queue),
            games,
            training,
        })
    }
}
