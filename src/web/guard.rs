//! What happens around every request: checks before it, and error pages and headers after it.

use std::time::Instant;

use actix_web::{
    Error, HttpRequest, ResponseError,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    http::{
        ConnectionType, StatusCode,
        header::{self, HeaderName, HeaderValue},
    },
    middleware::Next,
    web::Data,
};

use super::{
    Site, answer,
    body::Body,
    budget::{Claim, RETRY_SECONDS},
    compress, cookies,
    error::WebError,
    extract::Wants,
    identity,
    limits::Action,
    origin::is_cross_site,
    page::Page,
    preference,
    respond::{HTML, Reply, html_with, redirect},
    routes::LINK_PREFIX,
    views::{ErrorPage, Notice},
    wire::Surplus,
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

pub async fn around(
    site: Data<Site>,
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let start = Instant::now();
    Body::keep(&mut request);
    let response = match check(request.request(), &site).await {
        Ok(()) => match preference::next_step(request.request()) {
            Some(address) => request.into_response(redirect(address)?),
            None => next.call(request).await?,
        },
        Err(refusal) => request.error_response(refusal),
    };
    let request = response.request().clone();
    let unread = Body::finish(&request);
    let (mut response, claim) = within_budget(compress::gzip(response), &site);
    // actix's own answer to a wrong method lists the right ones, but has no words.
    let allowed = response.headers().get(header::ALLOW).cloned();
    if allowed.is_some() {
        response = response.error_response(WebError::WrongMethod);
    }
    // A handler that shows a refusal on a page of its own leaves the error with that page.
    let shown = response
        .response_mut()
        .extensions_mut()
        .remove::<WebError>();
    let unshown = response
        .response()
        .error()
        .and_then(Error::as_error::<WebError>);
    let error = shown.as_ref().or(unshown);
    log_request(&request, &site, response.status(), start, error);
    let retry_after = error.and_then(WebError::retry_after);
    if let Some(error) = unshown {
        let page = refusal(&request, &site, error)?;
        response = compress::gzip(response.into_response(page));
    }
    if is_surplus(&request) {
        let head = response.response_mut().head_mut();
        head.set_connection_type(ConnectionType::Close);
    }
    let headers = response.headers_mut();
    if let Some(methods) = allowed {
        headers.insert(header::ALLOW, methods);
    }
    if let Some(seconds) = retry_after {
        headers.insert(header::RETRY_AFTER, seconds.into());
    }
    if Wants::of(&request) == Wants::Fragment {
        headers.insert(OWN_ANSWER.0.clone(), OWN_ANSWER.1.clone());
    } else if !request.method().is_safe() && !headers.contains_key(header::CACHE_CONTROL) {
        // Back cannot ask for the answer to a post again, so the browser has to keep it.
        let kept = HeaderValue::from_static("private, no-cache");
        headers.insert(header::CACHE_CONTROL, kept);
    }
    if path_below(&request, &site).starts_with(LINK_PREFIX) {
        // This address is a secret even from our own pages, whose proxy may log `Referer`.
        let origin_only = HeaderValue::from_static("strict-origin");
        headers.insert(header::REFERRER_POLICY, origin_only);
    }
    let is_html = headers
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind == HTML);
    preference::remember(&request, &site, is_html);
    for cookie in cookies::take_outgoing(&request) {
        let value = HeaderValue::try_from(cookie.to_string())?;
        headers.append(header::SET_COOKIE, value);
    }
    for (name, value) in &HEADERS {
        if !headers.contains_key(name) {
            headers.insert(name.clone(), value.clone());
        }
    }
    Ok(answer::holding(response, claim, unread))
}

/// The answer with its part of the budget, or a refusal in its place.
fn within_budget(response: ServiceResponse, site: &Site) -> (ServiceResponse, Option<Claim>) {
    let has_changed_something =
        !response.request().method().is_safe() && !response.status().is_client_error();
    match answer::claim(&response, site) {
        Ok(claim) => (response, claim),
        // A refusal would deny the change.
        Err(_) if has_changed_something => (response, None),
        Err(refusal) => (response.error_response(refusal), None),
    }
}

fn is_surplus(request: &HttpRequest) -> bool {
    request.conn_data::<Surplus>().is_some()
}

/// The route stands in for the path, since a game's address lets anyone look at it.
fn log_request(
    request: &HttpRequest,
    site: &Site,
    status: StatusCode,
    start: Instant,
    error: Option<&WebError>,
) {
    log::log!(
        error.map_or(log::Level::Debug, WebError::log_level),
        "{} {} {} {} in {:.1?}{}",
        site.limits
            .client(request)
            .map_or("-".into(), |address| address.to_string()),
        request.method(),
        request.match_pattern().unwrap_or("-".into()),
        status.as_u16(),
        start.elapsed(),
        error.map_or(String::new(), |error| format!(": {error}")),
    );
}

/// Empty for an address outside the site.
fn path_below<'a>(request: &'a HttpRequest, site: &Site) -> &'a str {
    request.path().strip_prefix(&site.base).unwrap_or_default()
}

async fn check(request: &HttpRequest, site: &Site) -> Result<(), WebError> {
    let path = path_below(request, site);
    if path != "/healthz" {
        site.limits.spend(request, Action::Request)?;
        if is_surplus(request) {
            return Err(WebError::Full {
                budget: "connections",
                seconds: RETRY_SECONDS,
            });
        }
    }
    if !request.method().is_safe() && is_cross_site(request, site.public_url.as_ref()) {
        return Err(WebError::CrossSite);
    }
    if path == "/healthz" || path.starts_with("/static/") {
        return Ok(());
    }
    identity::establish(request, site).await
}

fn refusal(request: &HttpRequest, site: &Site, error: &WebError) -> Reply {
    let page = Page::of(request, site);
    let status = error.status_code();
    let message = error.explain(&page);
    match Wants::of(request) {
        Wants::Fragment => html_with(
            status,
            &Notice {
                message: message.to_string(),
            },
        ),
        Wants::Page => {
            let view = ErrorPage {
                page: &page,
                status,
                message,
            };
            html_with(status, &view)
        }
    }
}
