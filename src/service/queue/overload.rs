//! Tracks when the queue starts to shed load and when it has recovered, so that the log says each once.

use std::time::{Duration, Instant};

/// The queue has recovered once it has shed nothing for this long.
pub const CALM: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum OverloadCause {
    #[error("the queue is full, so requests are refused")]
    QueueFull,
    #[error("one client has filled its part of the queue, so its requests are refused")]
    ClientFull,
    #[error("the cores are busy, so searches are cut short")]
    SearchCut,
    #[error("the cores are busy, so moves come before their players' training")]
    TrainingPutOff,
}

/// One stretch of overload.
pub struct Overload {
    pub cause: OverloadCause,
    pub began: Instant,
    pub last_shed: Instant,
    pub times_shed: u64,
}

#[derive(Default)]
pub struct OverloadMonitor(Option<Overload>);

impl OverloadMonitor {
    /// Records that load was shed, and says whether an overload begins with that.
    pub fn shed(&mut self, cause: OverloadCause, now: Instant) -> bool {
        let overload = self.0.get_or_insert(Overload {
            cause,
            began: now,
            last_shed: now,
            times_shed: 0,
        });
        overload.last_shed = now;
        overload.times_shed += 1;
        overload.times_shed == 1
    }

    /// Returns the overload, if it is over by `now`.
    pub fn recover(&mut self, now: Instant) -> Option<Overload> {
        self.0
            .take_if(|overload| now.saturating_duration_since(overload.last_shed) >= CALM)
    }
}
