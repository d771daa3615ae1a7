//! The middleware that reads the cookie before a request, and decides after it whether to set one.

use std::time::{Duration, Instant};

use actix_web::{
    Error, HttpMessage, HttpRequest,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    middleware::Next,
    web::Data,
};

use super::{
    cookie::{BrowserCookie, CookieSigner},
    former_cookies::{self, FormerCookie},
    identity::Identity,
};
use crate::{
    model::BrowserId,
    service::{BrowserState, Players, Service},
    web::{
        error::WebError,
        http::{Site, cookies, opens_page},
    },
};

/// A script's requests name the page's player in this header.
const PAGE_PLAYER_HEADER: &str = "page-player";
/// A slower answer sets no cookie unless it has to, since another tab may have got a newer one meanwhile.
const PROMPT_ANSWER: Duration = Duration::from_secs(1);

/// Where a request's `BrowserCookie` comes from.
enum Source {
    Sent,
    /// It replaces cookies of an earlier version.
    Former,
    /// The request had none.
    Missing,
    /// The request had a copy that has been signed out.
    SignedOut,
}

pub async fn identify(
    site: Data<Site>,
    service: Data<Service>,
    signer: Data<CookieSigner>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let path = site.path_of(request.request());
    if path == "/healthz" || path.starts_with("/static/") {
        return next.call(request).await;
    }
    let start = Instant::now();
    let players = &service.players;
    let former = former_cookies::read(request.request(), &signer);
    let (cookie, source, browser) =
        match recognise(signer.read(request.request()), &former, players).await {
            Ok(recognised) => recognised,
            Err(error) => return Ok(request.error_response(error)),
        };
    let is_safe = request.method().is_safe();
    // Only a look counts as a visit, so that no move shares its commit with this write.
    if is_safe {
        players.note_visit(&browser);
    }
    let identity = Identity::new(cookie.browser.clone(), browser);
    request.extensions_mut().insert(identity.clone());
    let mut response = match check_header(request.request(), &identity) {
        Ok(()) => next.call(request).await?,
        Err(refusal) => request.error_response(refusal),
    };

    let is_prompt = start.elapsed() < PROMPT_ANSWER;
    let is_needed = match source {
        Source::Former => true,
        Source::Sent => is_prompt && cookie.is_due_for_renewal(),
        Source::Missing | Source::SignedOut if !is_safe => {
            let stored = players.browser(&cookie.browser, 0).await;
            stored.map_or(true, |browser| browser.playing().is_some())
        }
        // With a cookie from the first page on, games started in two tabs have one player.
        Source::Missing => is_prompt && response.status().is_success() && opens_page(&response),
        // This may be a late request of the browser that did the signing out.
        Source::SignedOut => false,
    };
    let answer = response.response_mut();
    if identity.signs_out_copies() {
        signer.write(answer, &site, &cookie.next_generation());
    } else if is_needed {
        signer.write(answer, &site, &cookie);
    }
    for replaced in &former {
        cookies::remove(answer, &site, &replaced.name);
    }
    Ok(response)
}

async fn recognise(
    sent: Option<BrowserCookie>,
    former: &[FormerCookie],
    players: &Players,
) -> Result<(BrowserCookie, Source, BrowserState), WebError> {
    let fresh = || BrowserCookie::new(BrowserId::random());
    let (cookie, source) = match (sent, former_cookies::browsers(former)) {
        (Some(cookie), _) => (cookie, Source::Sent),
        (None, Some((browser, others))) => {
            let cookie = BrowserCookie::new(browser.id.clone());
            players.adopt(browser, others).await?;
            (cookie, Source::Former)
        }
        (None, None) => return Ok((fresh(), Source::Missing, BrowserState::default())),
    };
    let browser = players.browser(&cookie.browser, cookie.generation).await?;
    if cookie.generation >= browser.generation {
        return Ok((cookie, source, browser));
    }
    let signed_out = BrowserState {
        signed_out: browser
            .players
            .into_iter()
            .map(|it| it.profile.id)
            .collect(),
        ..BrowserState::default()
    };
    Ok((fresh(), Source::SignedOut, signed_out))
}

fn check_header(request: &HttpRequest, identity: &Identity) -> Result<(), WebError> {
    let header = request.headers().get(PAGE_PLAYER_HEADER);
    match header.and_then(|value| value.to_str().ok()) {
        Some(player) if !request.method().is_safe() => identity.check_page(player),
        _ => Ok(()),
    }
}
