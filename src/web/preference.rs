//! Which language a request is answered in.

use actix_web::{
    HttpMessage, HttpRequest,
    cookie::Cookie,
    http::header::{AcceptLanguage, Quality},
};

use super::{
    Site,
    language::Language,
    session::{cookies, lasting_cookie},
};

/// Apart from the signed cookie, so that choosing a language creates no player.
const COOKIE: &str = "inarow_lang";

pub fn language_of(request: &HttpRequest) -> Language {
    let remembered =
        || cookies(request, COOKIE).find_map(|cookie| Language::from_code(cookie.value()));
    let accepted = || {
        let mut accepted = request.get_header::<AcceptLanguage>()?;
        accepted.retain(|language| language.quality > Quality::ZERO);
        accepted
            .ranked()
            .iter()
            .find_map(|tag| Language::from_code(tag.item()?.primary_language()))
    };
    asked_for(request)
        .or_else(remembered)
        .or_else(accepted)
        .unwrap_or_default()
}

/// The cookie that remembers the language that this request asked for, if it did.
pub fn cookie(request: &HttpRequest, site: &Site) -> Option<Cookie<'static>> {
    asked_for(request).map(|language| lasting_cookie(COOKIE, language.code().into(), site))
}

/// The request's query string, asking for another language.
pub fn query_in(request: &HttpRequest, code: &str) -> String {
    let others = request
        .query_string()
        .split('&')
        .filter(|pair| !pair.is_empty() && !pair.starts_with("lang="));
    format!(
        "?{}lang={code}",
        others.flat_map(|pair| [pair, "&"]).collect::<String>()
    )
}

fn asked_for(request: &HttpRequest) -> Option<Language> {
    request
        .query_string()
        .split('&')
        .find_map(|pair| Language::from_code(pair.strip_prefix("lang=")?))
}
