//! How quickly one client may ask for things, and how much it may store and hold.

use std::{
    hash::{BuildHasher, RandomState},
    net::IpAddr,
    num::NonZeroU32,
    thread,
    time::Duration,
};

use actix_web::HttpRequest;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use strum::VariantArray;

use super::budget::{Budget, Claim};
use crate::web::error::WebError;

const DAY: Duration = Duration::from_hours(24);
const CONNECTIONS_A_CORE: usize = 2048;

#[derive(Clone, Copy, VariantArray)]
pub enum Rate {
    Request,
    NewGame,
    Import,
    /// Adding, naming, linking or signing out a player.
    Player,
    /// Starting a review, judging a second try, analysing a position, or training on all games again.
    Analysis,
}

/// What takes space on the disk.
#[derive(Clone, Copy, VariantArray)]
pub enum Stored {
    Games,
    /// Played, given or imported.
    Moves,
    /// Each `Rate::Player`, since any of them may add a row.
    Players,
}

/// What is given back after use.
#[derive(Clone, Copy, VariantArray)]
pub enum Holding {
    Connections,
    /// Those over the limit, while they are being refused.
    SurplusConnections,
    BodyBytes,
    SlowBodies,
    AnswerBytes,
    WaitingRequests,
}

impl Rate {
    fn quota(self, requests_a_second: u32) -> Option<Quota> {
        let (per_second, burst) = match self {
            Rate::Request => (requests_a_second, requests_a_second.saturating_mul(3)),
            Rate::NewGame => (10, 600),
            Rate::Player => (2, 300),
            Rate::Import => (2, 200),
            Rate::Analysis => (1, 200),
        };
        let quota = Quota::per_second(NonZeroU32::new(per_second.min(1_000_000))?);
        Some(quota.allow_burst(NonZeroU32::new(burst)?))
    }
}

impl Stored {
    fn quota(self) -> Option<Quota> {
        let daily = match self {
            Stored::Games => 10_000,
            Stored::Moves => 500_000,
            Stored::Players => 2_000,
        };
        Some(Quota::with_period(DAY / daily)?.allow_burst(NonZeroU32::new(daily)?))
    }
}

impl Holding {
    fn budget(self) -> Budget {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        match self {
            Holding::Connections => Budget::new("connections", CONNECTIONS_A_CORE * cores, 512),
            Holding::SurplusConnections => Budget::new("refused connections", 1024, 64),
            Holding::BodyBytes => Budget::new("request bodies", 32 << 20, 8 << 20),
            Holding::SlowBodies => Budget::new("slow senders", 512, 64),
            Holding::AnswerBytes => Budget::new("unread answers", 48 << 20, 16 << 20),
            // The service keeps the total.
            Holding::WaitingRequests => Budget::new("waiting requests", usize::MAX, 256),
        }
    }
}

/// A client is one of 65,536 slots, chosen by a secret hash, so no number of addresses can make the
/// tables grow past that.
pub struct RateLimits {
    /// Whether each client has limits. The totals hold either way.
    is_on: bool,
    /// Each list is in the order of its enum. The first two are empty if limits are off.
    rates: Vec<DefaultKeyedRateLimiter<u16>>,
    storage: Vec<DefaultKeyedRateLimiter<u16>>,
    budgets: Vec<Budget>,
    slots: RandomState,
    trusted_proxies: Vec<IpAddr>,
}

impl RateLimits {
    /// Zero requests a second lifts every limit on a single client.
    pub fn new(requests_a_second: u32, trusted_proxies: &[IpAddr]) -> RateLimits {
        let is_on = requests_a_second > 0;
        let rates = Rate::VARIANTS
            .iter()
            .map_while(|rate| rate.quota(requests_a_second));
        let storage = Stored::VARIANTS
            .iter()
            .map_while(|stored| stored.quota().filter(|_| is_on));
        RateLimits {
            is_on,
            rates: rates.map(RateLimiter::keyed).collect(),
            storage: storage.map(RateLimiter::keyed).collect(),
            budgets: Holding::VARIANTS.iter().map(|it| it.budget()).collect(),
            slots: RandomState::new(),
            trusted_proxies: trusted_proxies.iter().map(IpAddr::to_canonical).collect(),
        }
    }

    pub fn spend(&self, request: &HttpRequest, rate: Rate) -> Result<(), WebError> {
        let Some(limiter) = self.rates.get(rate as usize) else {
            return Ok(());
        };
        if let Some(seconds) = seconds_until_free(limiter, self.slot(request), 1) {
            return Err(WebError::TooFast { seconds });
        }
        match rate {
            Rate::NewGame => self.store(request, Stored::Games, 1),
            Rate::Player => self.store(request, Stored::Players, 1),
            Rate::Request | Rate::Import | Rate::Analysis => Ok(()),
        }
    }

    /// Takes `count` from what the client may store in a day.
    pub fn store(&self, request: &HttpRequest, what: Stored, count: usize) -> Result<(), WebError> {
        let Some(limiter) = self.storage.get(what as usize) else {
            return Ok(());
        };
        match seconds_until_free(limiter, self.slot(request), count) {
            Some(seconds) => Err(WebError::StoredTooMuch { seconds }),
            None => Ok(()),
        }
    }

    pub fn hold(
        &self,
        request: &HttpRequest,
        holding: Holding,
        amount: usize,
    ) -> Result<Claim, WebError> {
        let client = self.is_on.then(|| self.slot(request));
        self.budget(holding).claim(client, amount)
    }

    pub fn budget(&self, holding: Holding) -> &Budget {
        &self.budgets[holding as usize]
    }

    /// Whose share a connection from `peer` takes. A proxy's connections are everybody's.
    pub fn direct_client(&self, peer: IpAddr) -> Option<u16> {
        let peer = peer.to_canonical();
        let has_share = self.is_on && !self.trusted_proxies.contains(&peer);
        has_share.then(|| self.slot_of(Some(peer)))
    }

    pub fn are_on(&self) -> bool {
        self.is_on
    }

    /// The same number for all requests of one client.
    pub fn slot(&self, request: &HttpRequest) -> u16 {
        self.slot_of(self.client(request))
    }

    fn slot_of(&self, address: Option<IpAddr>) -> u16 {
        // One household gets a whole /64 of IPv6 addresses.
        let network = address.map(|address| match address {
            IpAddr::V4(address) => u128::from(address.to_bits()),
            IpAddr::V6(address) => address.to_bits() >> 64 << 64,
        });
        self.slots.hash_one(network) as u16
    }

    /// The nearest address that is not one of the host's own proxies. Whatever stands before it in
    /// `X-Forwarded-For` is only the client's word.
    pub fn client(&self, request: &HttpRequest) -> Option<IpAddr> {
        let headers = request
            .headers()
            .get_all("x-forwarded-for")
            .filter_map(|header| header.to_str().ok());
        let mut forwarded: Vec<&str> = headers.flat_map(|header| header.split(',')).collect();
        let mut client = request.peer_addr()?.ip().to_canonical();
        while self.trusted_proxies.contains(&client)
            && let Some(Ok(before)) = forwarded
                .pop()
                .map(|address| address.trim().parse::<IpAddr>())
        {
            client = before.to_canonical();
        }
        Some(client)
    }
}

/// `None` if `count` was free, and is now spent.
fn seconds_until_free(
    limiter: &DefaultKeyedRateLimiter<u16>,
    slot: u16,
    count: usize,
) -> Option<u32> {
    let count = NonZeroU32::new(count.try_into().unwrap_or(u32::MAX))?;
    let wait = match limiter.check_key_n(&slot, count) {
        Ok(Ok(())) => return None,
        Ok(Err(refusal)) => refusal.wait_time_from(limiter.clock().now()),
        Err(_) => DAY,
    };
    Some(wait.as_secs() as u32 + 1)
}
