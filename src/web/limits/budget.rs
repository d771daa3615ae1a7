//! How much of something may be held at once, by all clients together and by each.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use crate::web::error::WebError;

/// Long enough for most of what is held to be given back.
pub const RETRY_SECONDS: u32 = 2;
const BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

pub struct Budget {
    /// For the log.
    name: &'static str,
    total: usize,
    each: usize,
    held: Arc<Mutex<Held>>,
}

#[derive(Default)]
struct Held {
    total: usize,
    /// Only the clients that hold something.
    by_client: HashMap<Option<u16>, usize>,
    warned_at: Option<Instant>,
}

/// A part of a budget, which is given back when this is dropped.
#[must_use]
pub struct Claim {
    held: Arc<Mutex<Held>>,
    client: Option<u16>,
    amount: usize,
}

impl Budget {
    pub fn new(name: &'static str, total: usize, each: usize) -> Budget {
        Budget {
            name,
            total,
            each,
            held: Arc::default(),
        }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    /// With no `client`, only the total applies.
    pub fn claim(&self, client: Option<u16>, amount: usize) -> Result<Claim, WebError> {
        let mut held = self.held.lock();
        let own = held.by_client.get(&client).copied().unwrap_or(0) + amount;
        if client.is_some() && own > self.each {
            let seconds = RETRY_SECONDS;
            return Err(WebError::TooFast { seconds });
        }
        if held.total + amount > self.total {
            if held
                .warned_at
                .is_none_or(|at| at.elapsed() > BETWEEN_WARNINGS)
            {
                held.warned_at = Some(Instant::now());
                log::warn!("no capacity for more {}; refusing some requests", self.name);
            }
            return Err(WebError::Full {
                budget: self.name,
                seconds: RETRY_SECONDS,
            });
        }
        held.total += amount;
        held.by_client.insert(client, own);
        Ok(Claim {
            held: self.held.clone(),
            client,
            amount,
        })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut held = self.held.lock();
        held.total -= self.amount;
        let own = held.by_client.remove(&self.client).unwrap_or(0);
        if own > self.amount {
            held.by_client.insert(self.client, own - self.amount);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_is_held_to_its_share_and_all_to_the_total_until_claims_are_dropped() {
        let budget = Budget::new("test", 10, 6);
        let first = budget.claim(Some(1), 6).unwrap();
        let over_share = budget.claim(Some(1), 1);
        assert!(matches!(over_share, Err(WebError::TooFast { .. })));
        let over_total = budget.claim(Some(2), 5);
        assert!(matches!(over_total, Err(WebError::Full { .. })));
        drop(first);
        assert!(budget.held.lock().by_client.is_empty());
        assert!(budget.claim(None, 10).is_ok());
        assert!(budget.claim(None, 11).is_err());
    }
}
