//! Refusing a request before its handler runs.

use actix_web::{
    Error, HttpMessage,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    http::ConnectionType,
    middleware::Next,
    web::Data,
};

use crate::web::{
    error::WebError,
    http::{Site, Wants, is_cross_site},
    limits::{ConnectionStatus, RETRY_SECONDS, Rate, RateLimits},
    routes::shows_refusals_in_place,
};

/// In requests. A first page asks for some twenty assets, and each is only copied from memory.
const ASSET_COST: f64 = 0.1;

/// A connection over the limit gets one answer and is closed. Health checks are always answered.
pub async fn limit_rate(
    site: Data<Site>,
    limits: Data<RateLimits>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let is_surplus = request
        .conn_data::<ConnectionStatus>()
        .is_some_and(|it| it.is_surplus);
    let path = site.path_of(request.request());
    let mut allowed = Ok(());
    if path != "/healthz" {
        let cost = if path.starts_with("/static/") {
            ASSET_COST
        } else {
            1.0
        };
        allowed = match is_surplus {
            true => Err(WebError::Full {
                budget: "connections",
                seconds: RETRY_SECONDS,
            }),
            false => limits.take(request.request(), Rate::Request, cost),
        };
    }
    let shows_it_itself = || {
        shows_refusals_in_place(path)
            && Wants::of(request.request()) == Wants::Page
            && limits
                .take(request.request(), Rate::RefusalInPlace, 1.0)
                .is_ok()
    };
    let mut response = match allowed {
        Ok(()) => next.call(request).await?,
        Err(refusal) if shows_it_itself() => {
            request.extensions_mut().insert(refusal);
            next.call(request).await?
        }
        Err(refusal) => request.error_response(refusal),
    };
    if response.status().as_u16() >= 400 {
        limits.refund(response.request());
    }
    if is_surplus {
        response
            .response_mut()
            .head_mut()
            .set_connection_type(ConnectionType::Close);
    }
    Ok(response)
}

pub async fn refuse_cross_site(
    site: Data<Site>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    if !request.method().is_safe() && is_cross_site(request.request(), site.public_url.as_ref()) {
        return Ok(request.error_response(WebError::CrossSite));
    }
    next.call(request).await
}
