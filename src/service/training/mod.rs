//! The computer's training on a player's finished games, and what it has learned from them.

mod jobs;
mod news;
mod pace;
mod progress;
mod train;

use std::{io, sync::Arc};

pub use news::BoardNews;
pub use progress::{LearningReport, RivalReport};
use train::SetAside;
pub use train::TrainingState;

use super::{
    notifier::{Notifier, notifier_and_worker},
    queue::Queue,
};
use crate::{learn, store::Store};

#[derive(Clone)]
pub struct Training {
    store: Arc<Store>,
    queue: Arc<Queue>,
    set_aside: Arc<SetAside>,
    /// Wakes the thread that trains on the games which have no job in the queue.
    backlog: Notifier,
}

impl Training {
    pub(super) fn start(store: Arc<Store>, queue: Arc<Queue>) -> io::Result<Training> {
        store
            .relearn_outdated(learn::FORMAT)
            .wait()
            .map_err(io::Error::other)?;
        let (backlog, worker) = notifier_and_worker();
        let training = Training {
            store,
            queue,
            set_aside: Arc::default(),
            backlog,
        };
        let own = training.clone();
        worker.spawn("training", move || own.train_backlog())?;
        Ok(training)
    }
}
