//! What happens around every request: checks before it, and error pages and headers after it.

use actix_web::{
    Error, HttpRequest,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    http::header::{self, HeaderName, HeaderValue},
    middleware::Next,
    web::Data,
};

use super::{Site, compress, error::WebError, preference, views, visit::Visit};

const HEADERS: [(&str, &str); 6] = [
    // Otherwise Back shows an old board. Assets set their own.
    ("cache-control", "no-store"),
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    // A game's link must not leak, but `no-referrer` would make our own forms send `Origin: null`.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
];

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
    let request = response.request().clone();
    let headers = response.headers_mut();
    if let Some(cookie) = request.app_data::<Data<Site>>().and_then(|site| preference::cookie(&request, site))
    {
        headers.append(header::SET_COOKIE, HeaderValue::try_from(cookie.to_string())?);
    }
    for (name, value) in HEADERS {
        if !headers.contains_key(name) {
            headers.insert(HeaderName::from_static(name), HeaderValue::from_static(value));
        }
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
