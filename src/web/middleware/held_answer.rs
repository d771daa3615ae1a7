//! What an answer holds on to until it is sent.

use std::{
    pin::Pin,
    task::{Context, Poll},
};

use actix_web::{
    Error,
    body::{BodySize, BoxBody, MessageBody},
    dev::{Payload, ServiceRequest, ServiceResponse},
    middleware::Next,
    web::{Bytes, Data},
};

use super::refusals::in_words;
use crate::web::limits::{Body, Claim, Holding, RateLimits};

/// The system buffers a smaller answer whole, whether or not the client reads it.
const LARGE_ANSWER: u64 = (64 << 10) + 1;

/// A large answer holds a part of the budget until it is written, and so does the request's unread
/// body. If that body were dropped unfinished, actix would wait for the rest of it for ever.
pub async fn hold_until_sent(
    limits: Data<RateLimits>,
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    Body::keep(&mut request);
    let mut response = next.call(request).await?;
    let unread = Body::finish(response.request());
    let mut claim = None;
    if let BodySize::Sized(size @ LARGE_ANSWER..) = response.response().body().size() {
        let has_changed_something =
            !response.request().method().is_safe() && !response.status().is_client_error();
        match limits.hold(response.request(), Holding::AnswerBytes, size as usize) {
            Ok(held) => claim = Some(held),
            // A refusal would deny a change that has been made.
            Err(_) if has_changed_something => {}
            Err(refusal) => response = in_words(response.error_response(refusal))?,
        }
    }
    Ok(response.map_body(|_, body| {
        BoxBody::new(HeldBody {
            body,
            _claim: claim,
            _unread: unread,
        })
    }))
}

struct HeldBody {
    body: BoxBody,
    _claim: Option<Claim>,
    _unread: Option<Payload>,
}

impl MessageBody for HeldBody {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
