//! Tells the service whose turns a request's searches are to take.

use actix_web::{
    Error,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    middleware::Next,
    web::Data,
};

use super::Site;
use crate::service::Client;

pub async fn attribute(
    site: Data<Site>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let slot = site.limits.slot(request.request());
    let client = Client::new(slot, site.limits.are_on());
    client.asks(async { next.call(request).await }).await
}
