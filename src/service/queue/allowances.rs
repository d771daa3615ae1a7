//! How much of the cores' time one client may use, apart from the moves of its games.

use std::time::{Duration, Instant};

use super::{Client, JobKind};
use crate::service::{Result, ServiceError, TokenBuckets};

/// In seconds of one core. A class that keeps two cores busy lasts a whole lesson on this.
const AT_ONCE: f64 = 45.0 * 60.0;

pub struct Allowances(TokenBuckets);

impl Allowances {
    /// A client may keep half of the cores busy for ever, and one at least.
    pub fn new(cores: usize) -> Allowances {
        Allowances(TokenBuckets::new(AT_ONCE, (cores as f64 / 2.0).max(1.0)))
    }

    /// Work is charged once it is done, so a client is refused only while it is in debt.
    pub fn check(&self, client: Client) -> Result<()> {
        let Some(slot) = client.slot.filter(|_| client.is_budgeted) else {
            return Ok(());
        };
        let paid = self.0.take(slot, 0.0, Instant::now());
        paid.map_err(|seconds| ServiceError::TooMuchWork { seconds })
    }

    /// Moves are free: they take turns, and get less time under load, but are never refused for it.
    pub fn charge(&self, client: Client, kind: JobKind, on_core: Duration) {
        if let Some(slot) = client.slot.filter(|_| kind != JobKind::Move) {
            self.0.charge(slot, on_core.as_secs_f64(), Instant::now());
        }
    }
}
