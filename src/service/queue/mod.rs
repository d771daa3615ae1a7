//! The queue that shares the cores between all searches.
//!
//! A job that has begun has a thread of its own, but runs only while it holds one of the cores. Its
//! searches hand the core back every few milliseconds, through their `Control`, and the `Scheduler`
//! picks the job that gets it next.

mod allowances;
mod client;
mod dispatcher;
mod kinds;
mod overload;
mod scheduler;
#[cfg(test)]
mod tests;
mod ticket;
mod timing;
mod turn;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

pub use client::Client;
use dispatcher::Dispatcher;
use kinds::CancelReason;
pub use kinds::JobKind;
pub use overload::OverloadCause;
use scheduler::Full;
pub use ticket::{Job, Ticket};
pub use turn::Turn;

use super::{Result, ServiceError};
use crate::{
    computer::Control,
    model::{GameId, PlayerId},
};

pub struct Queue(Arc<Dispatcher>);

impl Queue {
    pub fn new(cores: usize, think_time: Duration) -> Queue {
        Queue(Arc::new(Dispatcher::new(cores, think_time)))
    }

    /// Reserves a place for a job of `player`'s. The job counts against the client that is asking.
    pub fn reserve(&self, kind: JobKind, player: &PlayerId) -> Result<Ticket> {
        if kind.needs_an_asker() {
            self.check_allowance()?;
        }
        let mut state = self.0.state.lock();
        let client = Client::current();
        let reserved = state
            .scheduler
            .reserve(kind, client, player, Instant::now());
        drop(state);
        let cause = match reserved {
            Ok(id) => return Ok(Ticket::new(self.0.clone(), id)),
            Err(Full::Queue) => OverloadCause::QueueFull,
            Err(Full::ClientsPart) => OverloadCause::ClientFull,
        };
        // Training that finds the queue full is only put off, so no load has been shed.
        if !kind.is_training() {
            self.shed(cause);
        }
        Err(ServiceError::Busy)
    }

    /// Refuses a client that has used more than its share of the cores' time.
    pub fn check_allowance(&self) -> Result<()> {
        self.0.allowances.check(Client::current())
    }

    /// Runs a job that `asker` is waiting for. `work` gets the control for its searches.
    pub async fn answer<T: Send + 'static>(
        &self,
        asker: &PlayerId,
        game: Option<&GameId>,
        work: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut ticket = self.reserve(JobKind::Answer, asker)?;
        if let Some(game) = game {
            ticket = ticket.about(game);
        }
        ticket.run(|turn| work(turn.control())).await
    }

    pub fn cancel_all_about(&self, game: &GameId) {
        let mut state = self.0.state.lock();
        for id in state.scheduler.about(game) {
            state.cancel(id, CancelReason::GameDeleted);
        }
        self.0.dispatch(&mut state);
    }

    pub fn has_training_waiting(&self, player: &PlayerId) -> bool {
        self.0.state.lock().scheduler.has_training_waiting(player)
    }

    /// Whether a job of `player`'s has too many others to share the cores with to be done soon.
    pub fn is_crowded_for(&self, player: &PlayerId) -> bool {
        self.0.state.lock().scheduler.is_crowded_for(player)
    }

    /// Records that a request got less than an idle server would have given it, for the overload log.
    pub fn shed(&self, cause: OverloadCause) {
        self.0.shed(cause);
    }
}
