//! Reading a request's cookies, and setting them on an answer.

use actix_web::{
    HttpRequest, HttpResponse,
    cookie::{Cookie, SameSite, time::Duration},
};

use super::address::{PublicUrl, Site};

/// In the order sent. A malformed cookie of another program does not hide the rest.
pub fn incoming(request: &HttpRequest) -> impl Iterator<Item = Cookie<'_>> {
    request
        .headers()
        .get_all("cookie")
        .flat_map(|header| header.as_bytes().split(|&byte| byte == b';'))
        .filter_map(|pair| Cookie::parse(str::from_utf8(pair).ok()?).ok())
}

/// The first cookie called `name` whose value parses.
pub fn value<T: std::str::FromStr>(request: &HttpRequest, name: &str) -> Option<T> {
    let mut named = incoming(request).filter(|cookie| cookie.name() == name);
    named.find_map(|cookie| cookie.value().parse().ok())
}

/// Browsers keep a cookie for 400 days at most, so whoever sets one has to renew it.
pub fn set(response: &mut HttpResponse, site: &Site, name: &str, value: &str) {
    add(
        response,
        site,
        Cookie::new(name, value),
        Duration::days(400),
    );
}

pub fn remove(response: &mut HttpResponse, site: &Site, name: &str) {
    add(response, site, Cookie::new(name, ""), Duration::ZERO);
}

fn add(response: &mut HttpResponse, site: &Site, mut cookie: Cookie<'_>, max_age: Duration) {
    cookie.set_path(format!("{}/", site.base));
    cookie.set_max_age(max_age);
    // On plain HTTP a browser would drop a Secure cookie, and the player with it.
    cookie.set_secure(site.public_url.as_ref().is_some_and(PublicUrl::is_secure));
    cookie.set_http_only(true);
    cookie.set_same_site(SameSite::Lax);
    if let Err(error) = response.add_cookie(&cookie) {
        log::error!("the cookie {} cannot be set: {error}", cookie.name());
    }
}
