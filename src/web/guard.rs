//! What happens around every request: checks before it, and error pages and headers after it.

use actix_web::{
    Error, HttpRequest,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    http::header::{self, HeaderValue},
    middleware::Next,
};

use super::{compress, error::WebError, views, visit::Visit};

pub async fn around(request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    let response = match check(request.request()) {
        Ok(()) => next.call(request).await?,
        Err(refusal) => request.error_response(refusal),
    };
    let mut response = match response.response().error().and_then(Error::as_error::<WebError>) {
        Some(error) => {
            let request = response.request();
            log::log!(
                error.log_level(),
                "{} {}: {error}",
                request.method(),
                request.match_pattern().unwrap_or_default()
            );
            let page = views::refusal(&Visit::of(request)?, error)?;
            response.into_response(page)
        }
        None => response,
    };
    let headers = response.headers_mut();
    if !headers.contains_key(header::CACHE_CONTROL) {
        // Otherwise Back shows an old board.
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    Ok(compress::gzip(response))
}

fn check(request: &HttpRequest) -> Result<(), WebError> {
    if !request.method().is_safe() && is_cross_site(request) {
        return Err(WebError::CrossSite);
    }
    Ok(())
}

/// A client that sends neither header is no browser, so no other site can be steering it.
fn is_cross_site(request: &HttpRequest) -> bool {
    let header = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    match (header("sec-fetch-site"), header("origin")) {
        (Some(relation), _) => !matches!(relation, "same-origin" | "none"),
        (None, Some(origin)) => {
            let hosts = origin.split_once("://").map(|(_, host)| host).zip(header("host"));
            !hosts.is_some_and(|(from, to)| from.eq_ignore_ascii_case(to))
        }
        (None, None) => false,
    }
}
