//! A job's hold on a core, as its own thread sees it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use super::{
    OverloadCause,
    dispatcher::Start,
    kinds::CancelReason,
    scheduler::JobState,
    timing::{LEAST_TIME, is_cut_short},
};
use crate::computer::{Cancelled, Control, Limits};

/// How long a job keeps a core before it offers it to the others.
const SLICE: Duration = Duration::from_millis(2);
/// A slice that seems longer than this was one in which the process did not run.
const LONGEST_SLICE: Duration = Duration::from_millis(250);

/// What a running job is given: its time, and the control for its searches.
pub struct Turn {
    lease: Arc<Lease>,
    control: Control,
    began: Instant,
}

/// A job's use of a core, which the turn shares with its controls.
struct Lease {
    start: Start,
    stopwatch: Mutex<Stopwatch>,
}

/// How long a job has had a core.
struct Stopwatch {
    slice_began: Instant,
    earlier_slices: Duration,
}

impl Lease {
    fn time_used(&self) -> Duration {
        let stopwatch = self.stopwatch.lock();
        stopwatch.earlier_slices + stopwatch.slice_began.elapsed().min(LONGEST_SLICE)
    }

    /// Once the slice is used up, offers the core to the other jobs and waits to get one back.
    fn pause(&self) -> Result<(), Cancelled> {
        let slice = self.stopwatch.lock().slice_began.elapsed();
        if slice < SLICE {
            return Ok(());
        }
        let Start {
            dispatcher,
            id,
            woken,
            ..
        } = &self.start;
        let mut state = dispatcher.state.lock();
        state.scheduler.end_turn(*id, JobState::Ready);
        dispatcher.dispatch(&mut state);
        loop {
            match state.scheduler.get(*id).map(|job| job.state) {
                Some(JobState::Ready) => woken.wait(&mut state),
                Some(JobState::Cancelled(_)) => return Err(Cancelled),
                _ => break,
            }
        }
        let mut stopwatch = self.stopwatch.lock();
        stopwatch.earlier_slices += slice.min(LONGEST_SLICE);
        stopwatch.slice_began = Instant::now();
        Ok(())
    }
}

impl Turn {
    pub(super) fn new(start: Start) -> Turn {
        let began = Instant::now();
        let stopwatch = Mutex::new(Stopwatch {
            slice_began: began,
            earlier_slices: Duration::ZERO,
        });
        let lease = Arc::new(Lease { start, stopwatch });
        let pausing = lease.clone();
        Turn {
            lease,
            control: Control::pausing(move || pausing.pause()),
            began,
        }
    }

    /// Every search of the job must run under this. A search waits in it for a core, so the job must
    /// hold no lock while it searches.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Limits for a search of this job that may take `time` from now.
    pub fn limits(&self, time: Duration) -> Limits {
        Limits::time(time).under(&self.control)
    }

    /// How long a search may take by the clock. It shrinks as the queue grows.
    pub fn time(&self) -> Duration {
        self.lease.start.time
    }

    /// How much of that time the job can expect to have a core. Its table is sized for this.
    pub fn time_on_core(&self) -> Duration {
        let least = LEAST_TIME.min(self.time());
        self.time()
            .mul_f64(self.lease.start.share_of_core)
            .max(least)
    }

    /// Gives up the core, for a job that has only the disk left to wait for.
    pub fn step_aside(&self) {
        let Start { dispatcher, id, .. } = &self.lease.start;
        let mut state = dispatcher.state.lock();
        state.scheduler.end_turn(*id, JobState::Aside);
        dispatcher.dispatch(&mut state);
    }

    /// Runs a search in what is left of the job's time, and says whether the load cut it short.
    pub fn timed<T>(
        &self,
        search: impl FnOnce(Limits) -> Result<T, Cancelled>,
    ) -> Result<(T, bool), Cancelled> {
        // An earlier search may have used up the time, and this one still needs some.
        let left = self.time().saturating_sub(self.began.elapsed());
        let found = search(self.limits(left.max(self.time() / 4)))?;
        let dispatcher = &self.lease.start.dispatcher;
        let on_core = self.lease.time_used();
        let is_cut = is_cut_short(
            dispatcher.think_time,
            self.time(),
            self.began.elapsed(),
            on_core,
        );
        if is_cut {
            dispatcher.shed(OverloadCause::SearchCut);
        }
        Ok((found, is_cut))
    }

    /// Takes the job out of the queue, and charges its client for it. If its searches were cancelled, the error says why.
    pub(super) fn end(&self) -> Result<(), CancelReason> {
        let Start { dispatcher, id, .. } = &self.lease.start;
        let mut state = dispatcher.state.lock();
        let job = state.scheduler.get(*id);
        if let Some(job) = job {
            dispatcher
                .allowances
                .charge(job.client, job.kind, self.lease.time_used());
        }
        let last_state = job.map(|job| job.state);
        state.forget(*id);
        dispatcher.dispatch(&mut state);
        match (self.control.check(), last_state) {
            (Err(Cancelled), Some(JobState::Cancelled(reason))) => Err(reason),
            _ => Ok(()),
        }
    }
}
