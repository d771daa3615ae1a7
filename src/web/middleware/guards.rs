//! Refusing a request before its handler runs.

use actix_web::{
    Error,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    http::ConnectionType,
    middleware::Next,
    web::Data,
};

use crate::web::{
    error::WebError,
    http::{Site, is_cross_site},
    limits::{ConnectionStatus, RETRY_SECONDS, Rate, RateLimits},
};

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
    let mut allowed = Ok(());
    if site.path_of(request.request()) != "/healthz" {
        allowed = limits.spend(request.request(), Rate::Request);
        if is_surplus {
            allowed = allowed.and(Err(WebError::Full {
                budget: "connections",
                seconds: RETRY_SECONDS,
            }));
        }
    }
    let mut response = match allowed {
        Ok(()) => next.call(request).await?,
        Err(refusal) => request.error_response(refusal),
    };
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
