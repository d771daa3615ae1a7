//! A job's hold on a core, as its own thread sees it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex};

use super::{
    OverloadCause, Shared,
    kinds::CancelReason,
    scheduler::{JobId, JobState},
};
use crate::computer::{Cancelled, Control, Limits};

/// How long a job keeps a core before it offers it to the others.
const SLICE: Duration = Duration::from_millis(2);
/// However long the queue, a move gets this much time.
pub(super) const LEAST_TIME: Duration = Duration::from_millis(20);

/// What a running job is given: its time, and the control for its searches.
pub struct Turn {
    lease: Arc<Lease>,
    control: Control,
    began: Instant,
    time: Duration,
    share_of_core: f64,
}

/// A job's use of a core, which the turn shares with its controls.
struct Lease {
    shared: Arc<Shared>,
    id: JobId,
    woken: Arc<Condvar>,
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
        stopwatch.earlier_slices + stopwatch.slice_began.elapsed()
    }

    /// Once the slice is used up, offers the core to the other jobs and waits to get one back.
    fn pause(&self) -> Result<(), Cancelled> {
        let slice = self.stopwatch.lock().slice_began.elapsed();
        if slice < SLICE {
            return Ok(());
        }
        let mut state = self.shared.state.lock();
        state.scheduler.end_turn(self.id, JobState::Ready);
        self.shared.dispatch(&mut state);
        loop {
            match state.scheduler.get(self.id).map(|job| job.state) {
                Some(JobState::Ready) => self.woken.wait(&mut state),
                Some(JobState::Cancelled(_)) => return Err(Cancelled),
                _ => break,
            }
        }
        let mut stopwatch = self.stopwatch.lock();
        stopwatch.earlier_slices += slice;
        stopwatch.slice_began = Instant::now();
        Ok(())
    }
}

impl Turn {
    pub(super) fn new(
        shared: Arc<Shared>,
        id: JobId,
        woken: Arc<Condvar>,
        time: Duration,
        share_of_core: f64,
    ) -> Turn {
        let began = Instant::now();
        let stopwatch = Mutex::new(Stopwatch {
            slice_began: began,
            earlier_slices: Duration::ZERO,
        });
        let lease = Arc::new(Lease {
            shared,
            id,
            woken,
            stopwatch,
        });
        let pausing = lease.clone();
        Turn {
            lease,
            control: Control::pausing(move || pausing.pause()),
            began,
            time,
            share_of_core,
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
        self.time
    }

    /// How much of that time the job can expect to have a core. Its table is sized for this.
    pub fn time_on_core(&self) -> Duration {
        let least = LEAST_TIME.min(self.time);
        self.time.mul_f64(self.share_of_core).max(least)
    }

    /// Gives up the core, for a job that has only the disk left to wait for.
    pub fn step_aside(&self) {
        let Lease { shared, id, .. } = &*self.lease;
        let mut state = shared.state.lock();
        state.scheduler.end_turn(*id, JobState::Aside);
        shared.dispatch(&mut state);
    }

    /// Runs `work` under a control that also ends it once the job has had a core for `limit`. That
    /// yields `None` and the job goes on, whereas a cancelled job yields the error.
    pub fn within<T>(
        &self,
        limit: Duration,
        work: impl FnOnce(&Control) -> Result<T, Cancelled>,
    ) -> Result<Option<T>, Cancelled> {
        let (lease, control) = (self.lease.clone(), self.control.clone());
        let limited = Control::pausing(move || {
            let goes_on = control.proceed() && lease.time_used() < limit;
            goes_on.then_some(()).ok_or(Cancelled)
        });
        self.control.finish(work(&limited).ok())
    }

    /// Runs a search in what is left of the job's time, and says whether the load cut it short.
    pub fn timed<T>(
        &self,
        search: impl FnOnce(Limits) -> Result<T, Cancelled>,
    ) -> Result<(T, bool), Cancelled> {
        // An earlier search may have used up the time, and this one still needs some.
        let left = self.time.saturating_sub(self.began.elapsed());
        let found = search(self.limits(left.max(self.time / 4)))?;
        let shared = &self.lease.shared;
        let on_core = self.lease.time_used();
        let is_cut = is_cut_short(shared.think_time, self.time, self.began.elapsed(), on_core);
        if is_cut {
            shared.shed(OverloadCause::SearchCut);
        }
        Ok((found, is_cut))
    }

    /// Takes the job out of the queue. If its searches were cancelled, the error says why.
    pub(super) fn end(&self) -> Result<(), CancelReason> {
        let Lease { shared, id, .. } = &*self.lease;
        let mut state = shared.state.lock();
        let last_state = state.scheduler.get(*id).map(|job| job.state);
        state.forget(*id);
        shared.dispatch(&mut state);
        match (self.control.check(), last_state) {
            (Err(Cancelled), Some(JobState::Cancelled(reason))) => Err(reason),
            _ => Ok(()),
        }
    }
}

/// A time that lets everyone now in the queue be answered within about two full thinks.
pub(super) fn time_for(think_time: Duration, waited: Duration, share_of_time: f64) -> Duration {
    let left = think_time.saturating_mul(2).saturating_sub(waited);
    left.mul_f64(share_of_time).max(LEAST_TIME).min(think_time)
}

/// Whether a search ran out of `time` with clearly less thought than an idle server gives it.
pub(super) fn is_cut_short(
    think_time: Duration,
    time: Duration,
    taken: Duration,
    on_core: Duration,
) -> bool {
    taken >= time && on_core < think_time * 2 / 3
}
