//! How quickly one client may ask for things, and how much it may store and hold.

use std::{
    hash::{BuildHasher, RandomState},
    net::IpAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use actix_web::{HttpMessage, HttpRequest};
use strum::VariantArray;

use super::{
    budget::{Budget, Claim},
    open_files::ConnectionLimits,
};
use crate::{service::TokenBuckets, web::error::WebError};

const DAY: Duration = Duration::from_hours(24);

/// The queue charges for searches. These are for the rest.
#[derive(Clone, Copy, VariantArray)]
pub enum Rate {
    Request,
    /// A request over its limit that is refused on its own page, which costs more than a bare one.
    RefusalInPlace,
    NewGame,
    /// Adding, naming, linking or signing out a player.
    Player,
    /// In seconds of a core: reading imports, and drawing pictures.
    Work,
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
    fn buckets(self, requests_a_second: f64) -> TokenBuckets {
        let (at_once, per_second) = match self {
            Rate::Request => (3.0 * requests_a_second, requests_a_second),
            Rate::RefusalInPlace => (100.0, 5.0),
            Rate::NewGame => (600.0, 10.0),
            Rate::Player => (300.0, 2.0),
            Rate::Work => (20.0, 0.1),
        };
        TokenBuckets::new(at_once, per_second)
    }
}

impl Stored {
    fn buckets(self) -> TokenBuckets {
        let daily = match self {
            Stored::Games => 10_000.0,
            Stored::Moves => 500_000.0,
            Stored::Players => 2_000.0,
        };
        TokenBuckets::new(daily, daily / DAY.as_secs_f64())
    }
}

impl Holding {
    fn budget(self, connections: ConnectionLimits) -> Budget {
        match self {
            Holding::Connections => Budget::new("connections", connections.served, 512),
            Holding::SurplusConnections => {
                Budget::new("refused connections", connections.surplus, 64)
            }
            Holding::BodyBytes => Budget::new("request bodies", 32 << 20, 8 << 20),
            Holding::SlowBodies => Budget::new("slow senders", 512, 64),
            Holding::AnswerBytes => Budget::new("unread answers", 48 << 20, 16 << 20),
            // The service keeps the total.
            Holding::WaitingRequests => Budget::new("waiting requests", usize::MAX, 256),
        }
    }
}

/// What a request has been charged for things that it will not get if it is refused.
#[derive(Default)]
struct Refundable(Vec<(Arc<TokenBuckets>, f64)>);

/// A client is one of 65,536 slots, chosen by a secret hash, so no number of addresses can make the
/// tables grow past that.
pub struct RateLimits {
    /// Whether each client has limits. The totals hold either way.
    is_on: bool,
    /// Each list is in the order of its enum.
    rates: Vec<Arc<TokenBuckets>>,
    storage: Vec<Arc<TokenBuckets>>,
    budgets: Vec<Budget>,
    slots: RandomState,
    trusted_proxies: Vec<IpAddr>,
}

impl RateLimits {
    /// Zero requests a second lifts every limit on a single client.
    pub fn new(requests_a_second: u32, trusted_proxies: &[IpAddr]) -> RateLimits {
        let rates = Rate::VARIANTS
            .iter()
            .map(|it| it.buckets(requests_a_second.into()));
        let connections = ConnectionLimits::within_open_files();
        RateLimits {
            is_on: requests_a_second > 0,
            rates: rates.map(Arc::new).collect(),
            storage: Stored::VARIANTS
                .iter()
                .map(|it| it.buckets().into())
                .collect(),
            budgets: Holding::VARIANTS
                .iter()
                .map(|it| it.budget(connections))
                .collect(),
            slots: RandomState::new(),
            trusted_proxies: trusted_proxies.iter().map(IpAddr::to_canonical).collect(),
        }
    }

    /// Takes `cost` for work that is done whatever the answer will be.
    pub fn take(&self, request: &HttpRequest, rate: Rate, cost: f64) -> Result<(), WebError> {
        if !self.is_on {
            return Ok(());
        }
        let taken = self.rates[rate as usize].take(self.slot(request), cost, Instant::now());
        taken.map_err(|seconds| WebError::TooFast { seconds })
    }

    /// Does `work` unless the client is in debt for earlier work, and charges the time that it takes.
    pub fn metered<T>(
        &self,
        request: &HttpRequest,
        work: impl FnOnce() -> T,
    ) -> Result<T, WebError> {
        self.take(request, Rate::Work, 0.0)?;
        let start = Instant::now();
        let done = work();
        let seconds = start.elapsed().as_secs_f64();
        self.rates[Rate::Work as usize].charge(self.slot(request), seconds, Instant::now());
        Ok(done)
    }

    /// Charges for one new game or change to a player. A refusal gives it back.
    pub fn spend(&self, request: &HttpRequest, rate: Rate) -> Result<(), WebError> {
        let taken = self.take_refundable(request, &self.rates[rate as usize], 1.0);
        taken.map_err(|seconds| WebError::TooFast { seconds })?;
        match rate {
            Rate::NewGame => self.store(request, Stored::Games, 1),
            Rate::Player => self.store(request, Stored::Players, 1),
            Rate::Request | Rate::RefusalInPlace | Rate::Work => Ok(()),
        }
    }

    /// Takes `count` from what the client may store in a day. A refusal gives it back.
    pub fn store(&self, request: &HttpRequest, what: Stored, count: usize) -> Result<(), WebError> {
        let taken = self.take_refundable(request, &self.storage[what as usize], count as f64);
        taken.map_err(|seconds| WebError::StoredTooMuch { seconds })
    }

    fn take_refundable(
        &self,
        request: &HttpRequest,
        buckets: &Arc<TokenBuckets>,
        cost: f64,
    ) -> Result<(), u32> {
        if self.is_on {
            buckets.take(self.slot(request), cost, Instant::now())?;
            let mut extensions = request.extensions_mut();
            let Refundable(charges) = extensions.get_or_insert_with(Refundable::default);
            charges.push((buckets.clone(), cost));
        }
        Ok(())
    }

    /// For a request that was refused.
    pub fn refund(&self, request: &HttpRequest) {
        let Refundable(charges) = request.extensions_mut().remove().unwrap_or_default();
        for (buckets, cost) in charges {
            buckets.charge(self.slot(request), -cost, Instant::now());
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
