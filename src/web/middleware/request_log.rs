//! One line in the log for each request.

use std::time::Instant;

use actix_web::{
    Error,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    middleware::Next,
    web::Data,
};

use crate::web::{error::WebError, limits::RateLimits};

/// Why a request failed, as its answer carries that to the log.
pub struct LoggedError {
    level: log::Level,
    cause: String,
}

impl LoggedError {
    pub fn of(error: &WebError) -> LoggedError {
        LoggedError {
            level: error.log_level(),
            cause: format!(": {error}"),
        }
    }
}

/// The line has the route in place of the path, since a game's address lets anyone look at it.
pub async fn log_request(
    limits: Data<RateLimits>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let start = Instant::now();
    let mut response = next.call(request).await?;
    let error = response
        .response_mut()
        .extensions_mut()
        .remove::<LoggedError>();
    let request = response.request();
    log::log!(
        error
            .as_ref()
            .map_or(log::Level::Debug, |error| error.level),
        "{} {} {} {} in {:.1?}{}",
        limits
            .client(request)
            .map_or("-".into(), |address| address.to_string()),
        request.method(),
        request.match_pattern().unwrap_or("-".into()),
        response.status().as_u16(),
        start.elapsed(),
        error.map(|error| error.cause).unwrap_or_default(),
    );
    Ok(response)
}
