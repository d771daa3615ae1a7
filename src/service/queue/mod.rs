//! The one queue that shares the cores between all searches.
//!
//! A job that has begun has a thread of its own, but runs only while it holds one of the cores. It
//! hands that back every few milliseconds, from inside its search, and `Scheduler` says who gets it next.

mod client;
mod kinds;
mod overload;
mod scheduler;
#[cfg(test)]
mod tests;
mod ticket;
mod turn;

use std::{
    collections::HashMap,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

pub use client::Client;
use kinds::CancelReason;
pub use kinds::JobKind;
pub use overload::OverloadCause;
use overload::{CALM, OverloadMonitor};
use parking_lot::{Condvar, Mutex};
use scheduler::{Full, JobId, JobState, Scheduler};
pub use ticket::{Job, Ticket};
pub use turn::Turn;
use turn::time_for;

use super::{Result, ServiceError};
use crate::{
    computer::Control,
    model::{GameId, PlayerId},
};

/// It is called once: with its first turn, or with the reason why it gets none.
type Work = Box<dyn FnOnce(std::result::Result<&Turn, CancelReason>) + Send>;

pub struct Queue(Arc<Shared>);

struct Shared {
    state: Mutex<QueueState>,
    think_time: Duration,
}

struct QueueState {
    scheduler: Scheduler,
    not_begun: HashMap<JobId, Work>,
    /// What wakes the thread of each job that has begun.
    begun: HashMap<JobId, Arc<Condvar>>,
    overload: OverloadMonitor,
}

impl Queue {
    pub fn new(cores: usize, think_time: Duration) -> Queue {
        let state = Mutex::new(QueueState {
            scheduler: Scheduler::new(cores),
            not_begun: HashMap::new(),
            begun: HashMap::new(),
            overload: OverloadMonitor::default(),
        });
        Queue(Arc::new(Shared { state, think_time }))
    }

    /// A place for a job of `player`'s, in the turns of the client who is asking.
    pub fn reserve(&self, kind: JobKind, player: &PlayerId) -> Result<Ticket> {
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
        // A study that finds no room is only put off.
        if !kind.is_training() {
            self.shed(cause);
        }
        Err(ServiceError::Busy)
    }

    /// Works out something that `asker` is waiting for. `work` gets the control for its searches.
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

    /// Notes that somebody got less than an idle server would have given them.
    pub fn shed(&self, cause: OverloadCause) {
        self.0.shed(cause);
    }
}

impl QueueState {
    fn cancel(&mut self, id: JobId, reason: CancelReason) {
        self.scheduler.cancel(id, reason);
        if let Some(work) = self.not_begun.remove(&id) {
            work(Err(reason));
        }
        if let Some(woken) = self.begun.get(&id) {
            woken.notify_one();
        }
    }

    fn forget(&mut self, id: JobId) {
        self.scheduler.end_turn(id, JobState::Aside);
        self.scheduler.remove(id);
        self.begun.remove(&id);
    }
}

impl Shared {
    /// Hands out the free cores. To be called after every change to the order.
    fn dispatch(self: &Arc<Self>, state: &mut QueueState) {
        for id in state.scheduler.unasked(Instant::now()) {
            state.cancel(id, CancelReason::Unwanted);
        }
        while let Some(id) = state.scheduler.next_turn() {
            if let Some(work) = state.not_begun.remove(&id) {
                self.begin(state, id, work);
            } else if let Some(woken) = state.begun.get(&id) {
                woken.notify_one();
            }
        }
    }

    fn begin(self: &Arc<Self>, state: &mut QueueState, id: JobId, work: Work) {
        let Some(job) = state.scheduler.get(id) else {
            return;
        };
        let client = job.client;
        let waited = job.asked_at.elapsed();
        let time = time_for(self.think_time, waited, state.scheduler.share_of_time(id));
        let woken = Arc::new(Condvar::new());
        state.begun.insert(id, woken.clone());
        let turn = Turn::new(
            self.clone(),
            id,
            woken,
            time,
            state.scheduler.share_of_core(id),
        );
        let think = move || client.works(|| work(Ok(&turn)));
        if let Err(error) = thread::Builder::new().name("thinker".into()).spawn(think) {
            log::error!("a search cannot have a thread: {error}");
            state.forget(id);
        }
    }

    fn shed(self: &Arc<Self>, cause: OverloadCause) {
        let mut state = self.state.lock();
        if !state.overload.shed(cause, Instant::now()) {
            return;
        }
        let length = state.scheduler.length();
        drop(state);
        log::warn!("shedding load, with {length} jobs in the queue: {cause}");
        let shared = self.clone();
        let watch = thread::Builder::new().name("recovery".into());
        if let Err(error) = watch.spawn(move || shared.await_recovery()) {
            log::error!("nothing watches for the recovery: {error}");
            self.state.lock().overload = OverloadMonitor::default();
        }
    }

    fn await_recovery(&self) {
        let (overload, length) = loop {
            thread::sleep(CALM / 5);
            let mut state = self.state.lock();
            if let Some(overload) = state.overload.recover(Instant::now()) {
                break (overload, state.scheduler.length());
            }
        };
        log::warn!(
            "recovered, with {length} jobs in the queue: load was shed {} times in {:.0?} ({})",
            overload.times_shed,
            overload.last_shed - overload.began,
            overload.cause,
        );
    }
}
