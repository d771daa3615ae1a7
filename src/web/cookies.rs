//! Reading a request's cookies, and queueing those that its answer is to set.

use actix_web::{
    HttpMessage, HttpRequest,
    cookie::{Cookie, SameSite, time::Duration},
};

use super::{PublicUrl, Site};

#[derive(Default)]
struct Outgoing(Vec<Cookie<'static>>);

/// In the order sent. A malformed cookie of another program does not hide the rest.
pub fn incoming(request: &HttpRequest) -> impl Iterator<Item = Cookie<'static>> {
    request
        .headers()
        .get_all("cookie")
        .flat_map(|header| header.as_bytes().split(|&byte| byte == b';'))
        .filter_map(|pair| Cookie::parse(str::from_utf8(pair).ok()?).ok())
        .map(Cookie::into_owned)
}

/// Browsers keep a cookie for 400 days at most, so it is renewed as the visitor plays.
pub fn lasting(name: String, value: String, site: &Site) -> Cookie<'static> {
    Cookie::build(name, value)
        .path(format!("{}/", site.base))
        .max_age(Duration::days(400))
        // On plain HTTP a browser would drop a Secure cookie, and the history with it.
        .secure(site.public_url.as_ref().is_some_and(PublicUrl::is_secure))
        .http_only(true)
        .same_site(SameSite::Lax)
        .finish()
}

/// Has the answer to `request` set `cookie`, whichever page that turns out to be.
pub fn set(request: &HttpRequest, cookie: Cookie<'static>) {
    let mut extensions = request.extensions_mut();
    let Outgoing(queued) = extensions.get_or_insert_with(Outgoing::default);
    queued.retain(|earlier| earlier.name() != cookie.name());
    queued.push(cookie);
}

pub fn remove(request: &HttpRequest, site: &Site, name: String) {
    let mut cookie = lasting(name, String::new(), site);
    cookie.make_removal();
    set(request, cookie);
}

pub fn take_outgoing(request: &HttpRequest) -> Vec<Cookie<'static>> {
    let Outgoing(queued) = request.extensions_mut().remove().unwrap_or_default();
    queued
}
