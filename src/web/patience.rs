//! How long a slow sender or reader is waited for.

use std::time::Duration;

use tokio::time::Instant;

const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Without this, a byte now and then would hold a connection for ever.
const LEAST_BYTES_A_SECOND: f64 = 4096.0;

/// Runs out with time, and is earned back by progress.
pub struct Patience {
    pub ends_at: Instant,
}

impl Patience {
    pub fn full() -> Patience {
        Patience {
            ends_at: Instant::now() + LONGEST_PAUSE,
        }
    }

    pub fn reward(&mut self, bytes: usize) {
        let earned = Duration::from_secs_f64(bytes as f64 / LEAST_BYTES_A_SECOND);
        self.ends_at = Patience::full().ends_at.min(self.ends_at + earned);
    }
}
