//! What an answer holds on to until it is sent.

use std::{
    pin::Pin,
    task::{Context, Poll},
};

use actix_web::{
    body::{BodySize, BoxBody, MessageBody},
    dev::{Payload, ServiceResponse},
    web::Bytes,
};

use super::{Site, budget::Claim, error::WebError, limits::Holding};

/// The system takes an answer of up to this size off our hands at once, whether or not it is read.
const SMALL_ANSWER: u64 = 64 << 10;

/// A large answer's part of the budget.
pub fn claim(response: &ServiceResponse, site: &Site) -> Result<Option<Claim>, WebError> {
    match response.response().body().size() {
        BodySize::Sized(size) if size > SMALL_ANSWER => {
            let request = response.request();
            let claim = site
                .limits
                .hold(request, Holding::AnswerBytes, size as usize);
            claim.map(Some)
        }
        _ => Ok(None),
    }
}

/// Keeps `claim` and the request's `unread` body until the answer is written. If that body were
/// dropped unfinished, actix would wait for the rest of it for ever; kept, it ends the connection.
pub fn holding(
    response: ServiceResponse,
    claim: Option<Claim>,
    unread: Option<Payload>,
) -> ServiceResponse {
    response.map_body(|_, body| {
        BoxBody::new(HeldBody {
            body,
            _claim: claim,
            _unread: unread,
        })
    })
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
