//! Starts and wakes the jobs' threads, in the order that the scheduler picks.

use std::{
    collections::HashMap,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex};

use super::{
    allowances::Allowances,
    kinds::CancelReason,
    overload::{CALM, OverloadCause, OverloadMonitor},
    scheduler::{JobId, JobState, Scheduler},
    timing::time_for,
};

/// A job's work. It is called once: when the job begins, or with the reason why it never will.
pub type Work = Box<dyn FnOnce(Result<Start, CancelReason>) + Send>;

/// What a job is given when it begins.
pub struct Start {
    pub dispatcher: Arc<Dispatcher>,
    pub id: JobId,
    pub woken: Arc<Condvar>,
    pub time: Duration,
    pub share_of_core: f64,
}

pub struct Dispatcher {
    pub state: Mutex<QueueState>,
    pub think_time: Duration,
    pub allowances: Allowances,
}

pub struct QueueState {
    pub scheduler: Scheduler,
    pub not_begun: HashMap<JobId, Work>,
    /// What wakes the thread of each job that has begun.
    pub begun: HashMap<JobId, Arc<Condvar>>,
    overload: OverloadMonitor,
}

impl QueueState {
    pub fn cancel(&mut self, id: JobId, reason: CancelReason) {
        self.scheduler.cancel(id, reason);
        if let Some(work) = self.not_begun.remove(&id) {
            work(Err(reason));
        }
        if let Some(woken) = self.begun.get(&id) {
            woken.notify_one();
        }
    }

    pub fn forget(&mut self, id: JobId) {
        self.scheduler.end_turn(id, JobState::Aside);
        self.scheduler.remove(id);
        self.begun.remove(&id);
    }
}

impl Dispatcher {
    pub fn new(cores: usize, think_time: Duration) -> Dispatcher {
        let state = Mutex::new(QueueState {
            scheduler: Scheduler::new(cores),
            not_begun: HashMap::new(),
            begun: HashMap::new(),
            overload: OverloadMonitor::default(),
        });
        Dispatcher {
            state,
            think_time,
            allowances: Allowances::new(cores),
        }
    }

    /// Hands out the free cores. It must be called after every change to the scheduler.
    pub fn dispatch(self: &Arc<Self>, state: &mut QueueState) {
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
        let start = Start {
            dispatcher: self.clone(),
            id,
            woken,
            time,
            share_of_core: state.scheduler.share_of_core(id),
        };
        let think = move || client.works(|| work(Ok(start)));
        if let Err(error) = thread::Builder::new().name("thinker".into()).spawn(think) {
            log::error!("a search cannot have a thread: {error}");
            state.forget(id);
        }
    }

    pub fn shed(self: &Arc<Self>, cause: OverloadCause) {
        let mut state = self.state.lock();
        if !state.overload.shed(cause, Instant::now()) {
            return;
        }
        let length = state.scheduler.length();
        drop(state);
        log::warn!("shedding load, with {length} jobs in the queue: {cause}");
        let dispatcher = self.clone();
        let watch = thread::Builder::new().name("recovery".into());
        if let Err(error) = watch.spawn(move || dispatcher.await_recovery()) {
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
