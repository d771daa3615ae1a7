//! How long a move may take under load, and when that counts as cut short.

use std::time::Duration;

/// However long the queue, a move gets this much time.
pub(super) const LEAST_TIME: Duration = Duration::from_millis(20);

/// The time for a move, chosen so that every job now in the queue is answered within about twice
/// `think_time`.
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
