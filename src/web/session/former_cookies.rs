//! The signed cookies of versions 0.1.0 and 0.2.0, which are read once and replaced.
//!
//! Each held a browser's id and its last settings as a URL-encoded form. Version 0.2.0 set several.

use std::collections::HashMap;

use actix_web::HttpRequest;

use super::cookie::CookieSigner;
use crate::{service::FormerBrowser, web::http::cookies};

const MAIN_COOKIE: &str = "inarow";
const SPARE_MAIN_PREFIX: &str = "inarow_main_";
const PLAYER_PREFIX: &str = "inarow_player_";

pub struct FormerCookie {
    pub name: String,
    value: String,
    fields: HashMap<String, String>,
}

/// Only those that this instance signed, since the others are another instance's.
pub fn read(request: &HttpRequest, signer: &CookieSigner) -> Vec<FormerCookie> {
    let former = cookies::incoming(request).filter(|cookie| {
        let name = cookie.name();
        name == MAIN_COOKIE
            || name.starts_with(SPARE_MAIN_PREFIX)
            || name.starts_with(PLAYER_PREFIX)
    });
    let verified = former.filter_map(|cookie| {
        let name = cookie.name().to_owned();
        let value = signer.verify(cookie)?;
        let fields = serde_urlencoded::from_str(&value).ok()?;
        Some(FormerCookie {
            name,
            value,
            fields,
        })
    });
    verified.collect()
}

/// The browser that the cookies name, and the others that it became by starting in several tabs at once.
pub fn browsers(cookies: &[FormerCookie]) -> Option<(FormerBrowser, Vec<FormerBrowser>)> {
    // Signing others out gave the browser a new id and a higher generation.
    let generation = cookies.iter().map(|it| it.number("generation")).max()?;
    let mut current: Vec<_> = cookies
        .iter()
        .filter(|it| it.number("generation") == generation)
        .collect();
    // Of one browser's cookies, the one whose settings were saved last holds.
    current.sort_by_key(|cookie| -cookie.number("started"));
    let main = current
        .iter()
        .find(|it| !it.name.starts_with(PLAYER_PREFIX));
    let id = main
        .or(current.first())?
        .fields
        .get("player")?
        .as_str()
        .into();
    let browsers = current.iter().filter_map(|cookie| cookie.browser());
    let (own, others): (Vec<_>, Vec<_>) = browsers.partition(|browser| browser.id == id);
    Some((own.into_iter().next()?, others))
}

impl FormerCookie {
    fn number(&self, field: &str) -> i64 {
        self.fields
            .get(field)
            .and_then(|text| text.parse().ok())
            .unwrap_or(0)
    }

    fn browser(&self) -> Option<FormerBrowser> {
        let is_setting = |pair: &&str| !["player=", "game="].iter().any(|it| pair.starts_with(it));
        let mut settings: Vec<&str> = self.value.split('&').filter(is_setting).collect();
        // A random side was written by leaving the side out.
        if !self.fields.contains_key("side") {
            settings.push("side=random");
        }
        Some(FormerBrowser {
            id: self.fields.get("player")?.as_str().into(),
            settings: settings.join("&"),
            game: self.fields.get("game").map(|id| id.as_str().into()),
        })
    }
}
