//! Which language a request is answered in.

use actix_web::{
    HttpMessage, HttpRequest,
    http::header::{AcceptLanguage, Quality},
};

use super::{Site, cookies, language::Language};

/// Apart from the signed cookies, so that choosing a language creates no player.
const COOKIE: &str = "inarow_lang";

pub fn language_of(request: &HttpRequest) -> Language {
    asked_for(request)
        .or_else(|| remembered(request))
        .or_else(|| accepted(request))
        .unwrap_or_default()
}

/// Remembers the language that this request asked for, if it did.
pub fn remember(request: &HttpRequest, site: &Site) {
    if let Some(language) = asked_for(request) {
        let cookie = cookies::lasting(COOKIE.into(), language.code().into(), site);
        cookies::set(request, cookie);
    }
}

/// The request's query string, asking for another language.
pub fn query_in(request: &HttpRequest, language: Language) -> String {
    let other_pairs: String = request
        .query_string()
        .split('&')
        .filter(|pair| !pair.is_empty() && !pair.starts_with("lang="))
        .flat_map(|pair| [pair, "&"])
        .collect();
    format!("?{other_pairs}lang={}", language.code())
}

fn asked_for(request: &HttpRequest) -> Option<Language> {
    request
        .query_string()
        .split('&')
        .find_map(|pair| pair.strip_prefix("lang=")?.parse().ok())
}

fn remembered(request: &HttpRequest) -> Option<Language> {
    cookies::incoming(request)
        .filter(|cookie| cookie.name() == COOKIE)
        .find_map(|cookie| cookie.value().parse().ok())
}

fn accepted(request: &HttpRequest) -> Option<Language> {
    let mut accepted = request.get_header::<AcceptLanguage>()?;
    accepted.retain(|language| language.quality > Quality::ZERO);
    accepted
        .ranked()
        .iter()
        .find_map(|tag| tag.item()?.primary_language().parse().ok())
}
