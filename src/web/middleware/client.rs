//! Tells the service whose turns a request's searches are to take.

use actix_web::{
    Error,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    middleware::Next,
    web::Data,
};

use crate::{service::Client, web::limits::RateLimits};

pub async fn attribute_to_client(
    limits: Data<RateLimits>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let slot = limits.slot(request.request());
    let client = Client::new(slot, limits.are_on());
    client.asks(async { next.call(request).await }).await
}
