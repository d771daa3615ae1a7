//! Whether a request was sent by another site's page.

use actix_web::HttpRequest;
use url::Url;

use super::address::PublicUrl;

/// A client that sends neither `Sec-Fetch-Site` nor `Origin` is no browser, so no other site can be
/// steering it.
pub fn is_cross_site(request: &HttpRequest, public_url: Option<&PublicUrl>) -> bool {
    let relation = header(request, "sec-fetch-site");
    if relation.is_some_and(|relation| !matches!(relation, "same-origin" | "none")) {
        return true;
    }
    let Some(origin) = header(request, "origin") else {
        return false;
    };
    let origin = Url::parse(origin);
    let is_ours = match public_url {
        Some(public_url) => origin.is_ok_and(|url| url.origin() == public_url.origin),
        // The browser's own word is better than `Host`, which a proxy may have rewritten.
        None if relation.is_some() => true,
        None => origin.is_ok_and(|url| is_at_host(&url, request)),
    };
    !is_ours
}

/// `Host` has no scheme, so the origin's own is taken.
fn is_at_host(origin: &Url, request: &HttpRequest) -> bool {
    let Some(host) = header(request, "host") else {
        return false;
    };
    let target = Url::parse(&format!("{}://{host}", origin.scheme()));
    target.is_ok_and(|target| target.origin() == origin.origin())
}

/// A value that is not text counts as present, and matches nothing.
fn header<'a>(request: &'a HttpRequest, name: &str) -> Option<&'a str> {
    let value = request.headers().get(name)?;
    Some(value.to_str().unwrap_or_default())
}
