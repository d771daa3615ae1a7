//! The headers that every answer carries: security, caching, and the mark of an answer for htmx.

use actix_web::{
    Error,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    http::header::{self, HeaderName, HeaderValue},
    middleware::Next,
    web::Data,
};

use crate::web::{
    http::{Site, Wants},
    routes::LINK_PREFIX,
};

static HEADERS: [(HeaderName, HeaderValue); 6] = [
    // Otherwise Back shows an old board. Assets set their own.
    fixed("cache-control", "no-store"),
    fixed(
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    // A game's link must not leak, but `no-referrer` would make our own forms send `Origin: null`.
    fixed("referrer-policy", "same-origin"),
    fixed("x-content-type-options", "nosniff"),
    fixed("x-frame-options", "DENY"),
    fixed(
        "permissions-policy",
        "camera=(), microphone=(), geolocation=()",
    ),
];

/// How the script tells an answer of ours from a proxy's.
static OWN_ANSWER: (HeaderName, HeaderValue) = fixed("inarow-fragment", "true");

const fn fixed(name: &'static str, value: &'static str) -> (HeaderName, HeaderValue) {
    (
        HeaderName::from_static(name),
        HeaderValue::from_static(value),
    )
}

pub async fn add_headers(
    site: Data<Site>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let is_fragment = Wants::of(request.request()) == Wants::Fragment;
    let is_post = !request.method().is_safe();
    let is_device_link = site.path_of(request.request()).starts_with(LINK_PREFIX);
    let mut response = next.call(request).await?;
    let headers = response.headers_mut();
    if is_fragment {
        headers.insert(OWN_ANSWER.0.clone(), OWN_ANSWER.1.clone());
    } else if is_post && !headers.contains_key(header::CACHE_CONTROL) {
        // Back cannot ask for the answer to a post again, so the browser has to keep it.
        headers.insert(
            header::CACHE_CONTROL,
            HeaderValue::from_static("private, no-cache"),
        );
    }
    if is_device_link {
        // This address is a secret even from our own pages, whose proxy may log `Referer`.
        headers.insert(
            header::REFERRER_POLICY,
            HeaderValue::from_static("strict-origin"),
        );
    }
    for (name, value) in &HEADERS {
        if !headers.contains_key(name) {
            headers.insert(name.clone(), value.clone());
        }
    }
    Ok(response)
}
