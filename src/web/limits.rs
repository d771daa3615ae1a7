//! How quickly one client may ask for things.

use std::{
    hash::{BuildHasher, RandomState},
    net::IpAddr,
    num::NonZeroU32,
};

use actix_web::HttpRequest;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use strum::VariantArray;

use super::error::WebError;

#[derive(Clone, Copy, VariantArray)]
pub enum Action {
    Request,
    NewGame,
    Import,
    /// Adding, naming, linking or signing out a player.
    Player,
    /// Starting a review, judging a second try, analysing a position, or studying all games again.
    Analysis,
}

pub struct RateLimits {
    /// In the order of `Action`; empty if limits are off. A client is one of 65,536 slots, chosen by a
    /// secret hash, so no number of addresses can make the tables grow past that.
    limiters: Vec<DefaultKeyedRateLimiter<u16>>,
    slots: RandomState,
    trusted_proxies: Vec<IpAddr>,
}

impl RateLimits {
    /// Zero requests a second turns every limit off.
    pub fn new(requests_a_second: u32, trusted_proxies: &[IpAddr]) -> RateLimits {
        let limiter = |action: &Action| {
            let (rate, burst) = match action {
                Action::Request => (requests_a_second, requests_a_second.saturating_mul(3)),
                Action::NewGame => (10, 600),
                Action::Player => (2, 300),
                Action::Import => (2, 200),
                Action::Analysis => (1, 200),
            };
            let quota = Quota::per_second(NonZeroU32::new(rate.min(1_000_000))?)
                .allow_burst(NonZeroU32::new(burst)?);
            Some(RateLimiter::keyed(quota))
        };
        RateLimits {
            limiters: Action::VARIANTS.iter().map_while(limiter).collect(),
            slots: RandomState::new(),
            trusted_proxies: trusted_proxies.iter().map(IpAddr::to_canonical).collect(),
        }
    }

    pub fn spend(&self, request: &HttpRequest, action: Action) -> Result<(), WebError> {
        let Some(limiter) = self.limiters.get(action as usize) else {
            return Ok(());
        };
        limiter
            .check_key(&self.slot(request))
            .map_err(|refusal| WebError::TooFast {
                seconds: refusal.wait_time_from(limiter.clock().now()).as_secs() as u32 + 1,
            })
    }

    /// The same number for all requests of one client.
    pub fn slot(&self, request: &HttpRequest) -> u16 {
        // One household gets a whole /64 of IPv6 addresses.
        let network = self.client(request).map(|address| match address {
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
