//! A job's hold on a core, as its own thread sees it.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Condvar;

use super::{
    Cause, Shared,
    order::{JobId, State},
};

/// How long a job keeps a core before it offers it to the others.
const SLICE: Duration = Duration::from_millis(2);
/// However long the queue, a move gets this much time.
pub(super) const LEAST_TIME: Duration = Duration::from_millis(20);

/// Unwinds the work that `Turn::within` was given.
struct OutOfTime;

pub struct Turn {
    pub(super) shared: Arc<Shared>,
    pub(super) id: JobId,
    pub(super) woken: Arc<Condvar>,
    pub(super) time: Duration,
    pub(super) share_of_core: f64,
    pub(super) stopwatch: Stopwatch,
}

/// How long a job has had a core.
pub(super) struct Stopwatch {
    began: Instant,
    slice_began: Cell<Instant>,
    earlier_slices: Cell<Duration>,
    limit: Cell<Duration>,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch {
            began: Instant::now(),
            slice_began: Cell::new(Instant::now()),
            earlier_slices: Cell::default(),
            limit: Cell::new(Duration::MAX),
        }
    }

    fn total(&self) -> Duration {
        self.earlier_slices.get() + self.slice_began.get().elapsed()
    }
}

impl Turn {
    /// How long a search may take by the clock. It shrinks as the queue grows.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// How much of that time it can expect to have a core, which is what its table must be fit for.
    pub fn time_on_core(&self) -> Duration {
        let least = LEAST_TIME.min(self.time);
        self.time.mul_f64(self.share_of_core).max(least)
    }

    /// Once the slice is used up, lets the others have their turns. Every search calls this by itself.
    /// A job that has been stopped unwinds from here, so no lock may be held.
    pub fn pause(&self) {
        let stopwatch = &self.stopwatch;
        if stopwatch.slice_began.get().elapsed() < SLICE {
            return;
        }
        stopwatch.earlier_slices.set(stopwatch.total());
        if stopwatch.earlier_slices.get() >= stopwatch.limit.get() {
            resume_unwind(Box::new(OutOfTime));
        }
        let mut desk = self.shared.desk.lock();
        desk.order.end_turn(self.id, State::Ready);
        self.shared.dispatch(&mut desk);
        loop {
            match desk.order.get(self.id).map(|job| job.state) {
                Some(State::Ready) => self.woken.wait(&mut desk),
                Some(State::Stopped(stop)) => {
                    drop(desk);
                    // Unlike a panic, this prints nothing.
                    resume_unwind(Box::new(stop));
                }
                _ => break,
            }
        }
        stopwatch.slice_began.set(Instant::now());
    }

    /// Gives up the core, for a job that has only the disk left to wait for.
    pub fn step_aside(&self) {
        let mut desk = self.shared.desk.lock();
        desk.order.end_turn(self.id, State::Aside);
        self.shared.dispatch(&mut desk);
    }

    /// `None` if `work` is not done by when the job has had a core for `limit`.
    pub fn within<T>(&self, limit: Duration, work: impl FnOnce() -> T) -> Option<T> {
        self.stopwatch.limit.set(limit);
        let outcome = catch_unwind(AssertUnwindSafe(work));
        self.stopwatch.limit.set(Duration::MAX);
        match outcome {
            Ok(done) => Some(done),
            Err(cause) if cause.is::<OutOfTime>() => None,
            Err(cause) => resume_unwind(cause),
        }
    }

    /// Runs a search in what is left of the job's time, and says whether the load cut it short.
    pub fn timed<T>(&self, search: impl FnOnce(Duration) -> T) -> (T, bool) {
        let began = self.stopwatch.began;
        // An earlier search may have used up the time, and this one still deserves some.
        let found = search(self.time.saturating_sub(began.elapsed()).max(self.time / 4));
        let on_core = self.stopwatch.total();
        let is_cut = is_cut_short(self.shared.think_time, self.time, began.elapsed(), on_core);
        if is_cut {
            self.shared.shed(Cause::SearchCut);
        }
        (found, is_cut)
    }
}

/// A time that lets everyone now in the queue be answered within about two full thinks.
pub(super) fn time_for(think_time: Duration, waited: Duration, share_of_seat: f64) -> Duration {
    let left = think_time.saturating_mul(2).saturating_sub(waited);
    left.mul_f64(share_of_seat).max(LEAST_TIME).min(think_time)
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
