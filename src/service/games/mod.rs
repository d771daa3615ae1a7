//! Playing: starting a game, acting in it, the computer's replies, clocks, and following a game.

mod actions;
mod clocks;
mod computer;
mod deletion;
mod help;
mod memory;
mod report;
mod start;
mod watchers;

use std::{io, sync::Arc};

pub use actions::{Acted, ActionRequest};
pub use deletion::Deletable;
use jiff::Timestamp;
pub use memory::Memory;
pub use report::{GameReport, Remark};
pub use start::{FirstMove, NewGame, Started};
use watchers::Watchers;
pub use watchers::{Followed, Screen};

use super::{
    blocking::blocking,
    error::{Result, ServiceError},
    notifier::{Notifier, notifier_and_worker},
    queue::{Client, Queue},
    training::Training,
};
use crate::{
    model::{GameId, SeatedGame, Visitor},
    store::{Changed, Commit, SideEffects, Store},
};

#[derive(Clone)]
pub struct Games {
    store: Arc<Store>,
    queue: Arc<Queue>,
    training: Training,
    watchers: Arc<Watchers>,
    timekeeper: Notifier,
}

impl Games {
    pub(super) fn start(
        store: Arc<Store>,
        queue: Arc<Queue>,
        training: Training,
    ) -> io::Result<Games> {
        store
            .give_back_downtime()
            .wait()
            .map_err(io::Error::other)?;
        let (timekeeper, worker) = notifier_and_worker();
        let games = Games {
            store,
            queue,
            training,
            watchers: Arc::default(),
            timekeeper,
        };
        let own = games.clone();
        worker.spawn("clock", move || own.keep_time())?;
        Ok(games)
    }

    /// Anyone who has a game's id may look at it.
    pub async fn game(&self, id: &GameId) -> Result<SeatedGame> {
        let id = id.clone();
        blocking(self, move |games| games.load(&id)).await
    }

    /// Blocks.
    pub(super) fn load(&self, id: &GameId) -> Result<SeatedGame> {
        self.up_to_date(self.store.game(id)?.ok_or(ServiceError::NoSuchGame)?)
    }

    /// The one commit in which any stored game changes. `change` runs on the writer's thread.
    fn commit<T: Send + 'static>(
        &self,
        id: &GameId,
        newcomer: Option<Visitor>,
        change: impl FnOnce(&mut SeatedGame, Timestamp) -> Result<(T, SideEffects<Remark>)>
        + Send
        + 'static,
    ) -> Commit<Changed<T>, ServiceError> {
        // Whatever the change queues is work for the client who asked for it.
        let (client, games) = (Client::current(), self.clone());
        self.store.change_game(
            id.clone(),
            newcomer,
            move |seated, now| client.works(|| change(seated, now)),
            move |changed| client.works(|| games.note_change(&changed.after)),
        )
    }

    /// Follows every commit that stores a game.
    fn note_change(&self, seated: &SeatedGame) {
        self.wake_watchers(&seated.id);
        if seated.deadline().is_some() {
            self.timekeeper.notify();
        }
        match seated.creator() {
            Some(player) if seated.is_for_training() => self.training.queue_for(player),
            _ if seated.is_deserted() => self.queue.cancel_all_about(&seated.id),
            _ => {}
        }
    }
}
