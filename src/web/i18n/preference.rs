//! Which language a request is answered in.

use actix_web::{
    HttpMessage, HttpRequest,
    dev::ServiceResponse,
    http::header::{AcceptLanguage, Quality},
};

use super::language::Language;
use crate::web::http::{Site, cookies, opens_page};

/// The language belongs to the browser, not to a player.
const COOKIE: &str = "inarow_lang";

/// Sent by a page's own requests, so that what they put on it is in its language whatever another
/// tab has chosen since.
const PAGE_HEADER: &str = "page-language";

/// The two steps of the language link. The first sets the cookie and the second finds it set.
const SWITCH: &str = "switch=set";
const CONFIRM: &str = "switch=check";

pub fn language_of(request: &HttpRequest) -> Language {
    asked_for(request)
        .or_else(|| of_asking_page(request))
        .or_else(|| remembered(request))
        .or_else(|| accepted(request))
        .unwrap_or_default()
}

/// Remembers the language that this request asked for. Opening a page renews an earlier choice; a
/// move does not, since its answer may come after a newer one.
pub fn remember(response: &mut ServiceResponse, site: &Site) {
    let request = response.request();

    let renewed = || opens_page(response).then(|| remembered(request))?;
    if let Some(language) = asked_for(request).or_else(renewed) {
        cookies::set(response.response_mut(), site, COOKIE, language.code());
    }
}

/// The query string of a link that switches to `language` and keeps the rest of `query`.
pub fn switch_to(language: Language, query: &str) -> String {
    let choice = format!("lang={}", language.code());
    let pairs: Vec<&str> = other_pairs(query)
        .chain([choice.as_str(), SWITCH])
        .collect();
    format!("?{}", pairs.join("&"))
}

/// Where the language link leads next. It ends at an address that names no language, since going
/// Back to one that did would undo a later choice. A browser that keeps no cookies stops short.
pub fn next_step(request: &HttpRequest) -> Option<String> {
    let language = asked_for(request).filter(|_| request.method().is_safe())?;
    // To a browser, a path such as `//example.org` names another site.
    request.match_pattern()?;
    let path = request.path();
    let query = request.query_string();
    if let Some(rest) = query.strip_suffix(SWITCH) {
        return Some(format!("{path}?{rest}{CONFIRM}"));
    }
    if !query.ends_with(CONFIRM) || remembered(request) != Some(language) {
        return None;
    }
    match other_pairs(query).collect::<Vec<_>>().join("&") {
        rest if rest.is_empty() => Some(path.into()),
        rest => Some(format!("{path}?{rest}")),
    }
}

fn other_pairs(query: &str) -> impl Iterator<Item = &str> {
    let is_ours = |pair: &str| pair.starts_with("lang=") || [SWITCH, CONFIRM].contains(&pair);
    query
        .split('&')
        .filter(move |pair| !pair.is_empty() && !is_ours(pair))
}

fn of_asking_page(request: &HttpRequest) -> Option<Language> {
    request
        .headers()
        .get(PAGE_HEADER)?
        .to_str()
        .ok()?
        .parse()
        .ok()
}

fn asked_for(request: &HttpRequest) -> Option<Language> {
    request
        .query_string()
        .split('&')
        .find_map(|pair| pair.strip_prefix("lang=")?.parse().ok())
}

fn remembered(request: &HttpRequest) -> Option<Language> {
    cookies::value(request, COOKIE)
}

fn accepted(request: &HttpRequest) -> Option<Language> {
    let mut accepted = request.get_header::<AcceptLanguage>()?;
    accepted.retain(|language| language.quality > Quality::ZERO);
    accepted
        .ranked()
        .iter()
        .find_map(|tag| tag.item()?.primary_language().parse().ok())
}
