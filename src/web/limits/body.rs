//! A request's body, read within its limit, the budgets and the transfer timeout.

use std::{
    cell::{Cell, RefCell},
    pin::pin,
    rc::Rc,
    time::Duration,
};

use actix_web::{
    HttpMessage, HttpRequest,
    dev::{Payload, ServiceRequest},
    http::header,
    web::Bytes,
};
use futures_util::StreamExt;
use tokio::time::{timeout, timeout_at};

use super::{
    budget::Claim,
    rates::{Holding, RateLimits},
    transfer_timeout::TransferTimeout,
};
use crate::web::{error::WebError, http::shared};

/// Up to this size a body needs no part of the budget, so large ones never crowd out a move.
pub const SMALL_BODY: usize = 16 << 10;
/// A body that takes longer counts as slow.
const PROMPT: Duration = Duration::from_millis(500);

/// Kept with the request until it is answered.
pub struct Body {
    unread: Cell<Option<Payload>>,
    /// The part of the budget that covers the bytes, and whatever is parsed from them.
    claim: RefCell<Option<Claim>>,
}

impl Body {
    pub fn keep(request: &mut ServiceRequest) {
        let body = Body {
            unread: Cell::new(Some(request.take_payload())),
            claim: RefCell::default(),
        };
        request.extensions_mut().insert(Rc::new(body));
    }

    /// Gives the body's part of the budget back, and yields whatever was not read.
    pub fn finish(request: &HttpRequest) -> Option<Payload> {
        let body = request.extensions_mut().remove::<Rc<Body>>()?;
        body.unread.take()
    }

    pub async fn read(request: &HttpRequest, limit: usize) -> Result<Bytes, WebError> {
        let body = request.extensions().get::<Rc<Body>>().cloned();
        let Some((mut payload, body)) = body.and_then(|body| Some((body.unread.take()?, body)))
        else {
            return Err(WebError::Internal("a body is read twice".into()));
        };
        let read = counted_if_slow(request, body.collect(request, &mut payload, limit)).await;
        body.unread.set(Some(payload));
        read
    }

    async fn collect(
        &self,
        request: &HttpRequest,
        payload: &mut Payload,
        limit: usize,
    ) -> Result<Bytes, WebError> {
        let declared = declared_length(request);
        let claim_for = |length: usize| {
            if length > limit {
                return Err(WebError::TooLarge { limit });
            }
            if length > SMALL_BODY && self.claim.borrow().is_none() {
                let limits = shared::<RateLimits>(request)?;
                let most = declared.unwrap_or(limit).max(length);
                let claim = limits.hold(request, Holding::BodyBytes, most)?;
                self.claim.replace(Some(claim));
            }
            Ok(())
        };
        claim_for(declared.unwrap_or(0))?;
        let mut bytes = Vec::with_capacity(declared.unwrap_or(0));
        let mut transfer = TransferTimeout::start();
        loop {
            let next = timeout_at(transfer.ends_at, payload.next()).await;
            let Some(chunk) = next.map_err(|_| WebError::TooSlow)? else {
                return Ok(bytes.into());
            };
            let chunk = chunk.map_err(|error| WebError::Malformed(error.to_string()))?;
            claim_for(bytes.len() + chunk.len())?;
            bytes.extend_from_slice(&chunk);
            transfer.extend(chunk.len());
        }
    }
}

/// Slow senders may take only so many of the connections.
async fn counted_if_slow(
    request: &HttpRequest,
    reading: impl Future<Output = Result<Bytes, WebError>>,
) -> Result<Bytes, WebError> {
    let mut reading = pin!(reading);
    if let Ok(read) = timeout(PROMPT, &mut reading).await {
        return read;
    }
    let limits = shared::<RateLimits>(request)?;
    let _place = limits.hold(request, Holding::SlowBodies, 1)?;
    reading.await
}

fn declared_length(request: &HttpRequest) -> Option<usize> {
    let length = request.headers().get(header::CONTENT_LENGTH)?;
    length.to_str().ok()?.trim().parse().ok()
}
