//! The one queue that shares the cores between all searches.
//!
//! A job that has begun has a thread of its own, but runs only while it holds one of the cores. It
//! hands that back every few milliseconds, from inside its search, and `Order` says who gets it next.

mod client;
mod kinds;
mod order;
mod strain;
#[cfg(test)]
mod tests;
mod ticket;
mod turn;

use std::{
    collections::HashMap,
    rc::Rc,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

pub use client::Client;
pub use kinds::Kind;
use kinds::Stop;
use order::{Full, JobId, Order, State};
use parking_lot::{Condvar, Mutex};
pub use strain::Cause;
use strain::{CALM, Strain};
pub use ticket::{Job, Ticket};
pub use turn::Turn;
use turn::{Stopwatch, time_for};

use super::{Result, ServiceError};
use crate::{
    computer::pause_searches_with,
    model::{GameId, PlayerId},
};

/// It is called once: with its first turn, or with the reason why it gets none.
type Work = Box<dyn FnOnce(std::result::Result<&Turn, Stop>) + Send>;

pub struct Queue(Arc<Shared>);

struct Shared {
    desk: Mutex<Desk>,
    think_time: Duration,
}

struct Desk {
    order: Order,
    not_begun: HashMap<JobId, Work>,
    /// What wakes the thread of each job that has begun.
    begun: HashMap<JobId, Arc<Condvar>>,
    strain: Strain,
}

impl Queue {
    pub fn new(cores: usize, think_time: Duration) -> Queue {
        let desk = Mutex::new(Desk {
            order: Order::new(cores),
            not_begun: HashMap::new(),
            begun: HashMap::new(),
            strain: Strain::default(),
        });
        Queue(Arc::new(Shared { desk, think_time }))
    }

    /// A place for a job of `player`'s, in the turns of the client who is asking.
    pub fn reserve(&self, kind: Kind, player: &PlayerId) -> Result<Ticket> {
        let mut desk = self.0.desk.lock();
        let client = Client::current();
        let reserved = desk.order.reserve(kind, client, player, Instant::now());
        drop(desk);
        let cause = match reserved {
            Ok(id) => return Ok(Ticket::new(self.0.clone(), id)),
            Err(Full::Queue) => Cause::QueueFull,
            Err(Full::ClientsPart) => Cause::ClientFull,
        };
        // A study that finds no room is only put off.
        if !kind.is_study() {
            self.shed(cause);
        }
        Err(ServiceError::Busy)
    }

    /// Works out something that `asker` is waiting for. `work` is given the pause for its judge.
    pub async fn answer<T: Send + 'static>(
        &self,
        asker: &PlayerId,
        game: Option<&GameId>,
        work: impl FnOnce(&dyn Fn()) -> T + Send + 'static,
    ) -> Result<T> {
        let mut ticket = self.reserve(Kind::Answer, asker)?;
        if let Some(game) = game {
            ticket = ticket.about(game);
        }
        ticket.run(|turn| Ok(work(&|| turn.pause()))).await
    }

    pub fn cancel_all_about(&self, game: &GameId) {
        let mut desk = self.0.desk.lock();
        for id in desk.order.about(game) {
            desk.stop(id, Stop::GameDeleted);
        }
        self.0.dispatch(&mut desk);
    }

    pub fn has_study_waiting(&self, player: &PlayerId) -> bool {
        self.0.desk.lock().order.has_study_waiting(player)
    }

    /// Whether a job of `player`'s has too many others to share the cores with to be done soon.
    pub fn is_crowded_for(&self, player: &PlayerId) -> bool {
        self.0.desk.lock().order.is_crowded_for(player)
    }

    /// Notes that somebody got less than an idle server would have given them.
    pub fn shed(&self, cause: Cause) {
        self.0.shed(cause);
    }
}

impl Desk {
    fn stop(&mut self, id: JobId, stop: Stop) {
        self.order.stop(id, stop);
        if let Some(work) = self.not_begun.remove(&id) {
            work(Err(stop));
        }
        if let Some(woken) = self.begun.get(&id) {
            woken.notify_one();
        }
    }

    fn forget(&mut self, id: JobId) {
        self.order.end_turn(id, State::Aside);
        self.order.remove(id);
        self.begun.remove(&id);
    }
}

impl Shared {
    /// Hands out the free cores. To be called after every change to the order.
    fn dispatch(self: &Arc<Self>, desk: &mut Desk) {
        for id in desk.order.unasked(Instant::now()) {
            desk.stop(id, Stop::Unwanted);
        }
        while let Some(id) = desk.order.next_turn() {
            if let Some(work) = desk.not_begun.remove(&id) {
                self.begin(desk, id, work);
            } else if let Some(woken) = desk.begun.get(&id) {
                woken.notify_one();
            }
        }
    }

    fn begin(self: &Arc<Self>, desk: &mut Desk, id: JobId, work: Work) {
        let Some(job) = desk.order.get(id) else {
            return;
        };
        let client = job.client;
        let waited = job.asked_at.elapsed();
        let turn = Turn {
            shared: self.clone(),
            id,
            woken: Arc::default(),
            time: time_for(self.think_time, waited, desk.order.share_of_seat(id)),
            share_of_core: desk.order.share_of_core(id),
            stopwatch: Stopwatch::start(),
        };
        desk.begun.insert(id, turn.woken.clone());
        let think = move || {
            let turn = Rc::new(turn);
            let pausing = turn.clone();
            pause_searches_with(move || pausing.pause());
            client.works(|| work(Ok(&turn)));
        };
        if let Err(error) = thread::Builder::new().name("thinker".into()).spawn(think) {
            log::error!("a search cannot have a thread: {error}");
            desk.forget(id);
        }
    }

    fn finish(self: &Arc<Self>, id: JobId) {
        let mut desk = self.desk.lock();
        desk.forget(id);
        self.dispatch(&mut desk);
    }

    fn shed(self: &Arc<Self>, cause: Cause) {
        let mut desk = self.desk.lock();
        if !desk.strain.shed(cause, Instant::now()) {
            return;
        }
        let length = desk.order.length();
        drop(desk);
        log::warn!("shedding load, with {length} jobs in the queue: {cause}");
        let shared = self.clone();
        let watch = thread::Builder::new().name("recovery".into());
        if let Err(error) = watch.spawn(move || shared.await_recovery()) {
            log::error!("nothing watches for the recovery: {error}");
            self.desk.lock().strain = Strain::default();
        }
    }

    fn await_recovery(&self) {
        let (spell, length) = loop {
            thread::sleep(CALM / 5);
            let mut desk = self.desk.lock();
            if let Some(spell) = desk.strain.recover(Instant::now()) {
                break (spell, desk.order.length());
            }
        };
        log::warn!(
            "recovered, with {length} jobs in the queue: load was shed {} times in {:.0?} ({})",
            spell.times_shed,
            spell.last_shed - spell.began,
            spell.cause,
        );
    }
}
