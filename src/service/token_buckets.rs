//! A token bucket for each client. Unlike the usual libraries' it can be charged afterwards, for work
//! whose cost shows only when it is done, and can give a charge back.

use std::{collections::HashMap, time::Instant};

use parking_lot::Mutex;

pub struct TokenBuckets {
    capacity: f64,
    per_second: f64,
    /// How far each client's bucket was from full, and when.
    used: Mutex<HashMap<u16, (f64, Instant)>>,
}

impl TokenBuckets {
    pub fn new(capacity: f64, per_second: f64) -> TokenBuckets {
        TokenBuckets {
            capacity,
            per_second,
            used: Mutex::default(),
        }
    }

    /// Takes `cost` if the client has it. The error is the seconds until they will.
    pub fn take(&self, client: u16, cost: f64, now: Instant) -> Result<(), u32> {
        self.with_used(client, now, |used| {
            let lacking = *used + cost - self.capacity;
            if lacking > 0.0 {
                return Err((lacking / self.per_second).ceil() as u32);
            }
            *used += cost;
            Ok(())
        })
    }

    /// Takes `cost` even if that leaves a debt. A negative cost is given back.
    pub fn charge(&self, client: u16, cost: f64, now: Instant) {
        self.with_used(client, now, |used| *used += cost);
    }

    fn with_used<T>(&self, client: u16, now: Instant, change: impl FnOnce(&mut f64) -> T) -> T {
        let mut clients = self.used.lock();
        let (used, at) = clients.entry(client).or_insert((0.0, now));
        let refill = self.per_second * now.saturating_duration_since(*at).as_secs_f64();
        (*used, *at) = ((*used - refill).max(0.0), now.max(*at));
        change(used)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_refusal_takes_nothing_a_debt_is_waited_out_and_a_charge_can_be_given_back() {
        let (buckets, start) = (TokenBuckets::new(10.0, 2.0), Instant::now());
        let after = |seconds| start + Duration::from_secs(seconds);
        assert_eq!(buckets.take(1, 8.0, start), Ok(()));
        assert_eq!(buckets.take(1, 8.0, start), Err(3));
        assert_eq!(buckets.take(2, 8.0, start), Ok(()));
        assert_eq!(buckets.take(1, 8.0, after(3)), Ok(()));

        buckets.charge(1, 20.0, after(3));
        assert_eq!(buckets.take(1, 0.0, after(3)), Err(10));
        buckets.charge(1, -21.0, after(3));
        assert_eq!(buckets.take(1, 1.0, after(3)), Ok(()));
        assert_eq!(buckets.take(1, 11.0, after(1000)), Err(1));
    }
}
