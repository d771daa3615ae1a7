//! How long a slow sender or reader is waited for.

use std::time::Duration;

use tokio::time::Instant;

const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Without this, a byte now and then would hold a connection for ever.
const LEAST_BYTES_A_SECOND: f64 = 4096.0;

/// A deadline that moves on with every byte that is sent or read.
pub struct TransferTimeout {
    pub ends_at: Instant,
}

impl TransferTimeout {
    pub fn start() -> TransferTimeout {
        TransferTimeout {
            ends_at: Instant::now() + LONGEST_PAUSE,
        }
    }

    pub fn extend(&mut self, bytes: usize) {
        let earned = Duration::from_secs_f64(bytes as f64 / LEAST_BYTES_A_SECOND);
        self.ends_at = TransferTimeout::start().ends_at.min(self.ends_at + earned);
    }
}
