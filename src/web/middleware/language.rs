//! Following the language link, and remembering the language that a request asks for.

use actix_web::{
    Error,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    middleware::Next,
    web::Data,
};

use crate::web::{
    http::{Site, redirect},
    i18n::preference,
};

pub async fn switch_language(
    site: Data<Site>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let mut response = match preference::next_step(request.request()) {
        Some(address) => request.into_response(redirect(address)?),
        None => next.call(request).await?,
    };
    preference::remember(&mut response, &site);
    Ok(response)
}
