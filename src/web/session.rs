//! The signed cookie: who the visitor is, their current game and their last settings.

use actix_web::{
    HttpRequest,
    cookie::{Cookie, CookieJar, SameSite, time::Duration},
};
use serde::{Deserialize, Serialize};

use super::{PublicUrl, Site, settings::Settings};
use crate::{
    game::{Mark, Opponent, Rules},
    service::{GameId, PlayerId},
};

const NAME: &str = "inarow";

#[derive(Clone, Debug)]
pub struct Session {
    pub player: PlayerId,
    pub game: Option<GameId>,
    pub settings: Settings,
}

/// The cookie's value. Browsers hold these for a year, so a new field must be optional.
#[derive(Serialize, Deserialize)]
struct Fields {
    player: PlayerId,
    game: Option<GameId>,
    size: i64,
    win_length: i64,
    opponent: Opponent,
    side: Option<Mark>,
}

impl Session {
    pub fn new() -> Session {
        Session {
            player: PlayerId::random(),
            game: None,
            settings: Settings::default(),
        }
    }

    /// `None` for a missing or altered cookie: its bearer is a stranger.
    pub fn read(request: &HttpRequest, site: &Site) -> Option<Session> {
        // Another copy of the game on the same host may have set a cookie of this name too.
        cookies(request, NAME).find_map(|cookie| {
            let verified = CookieJar::new().signed(&site.key).verify(cookie)?;
            let Fields {
                player,
                game,
                size,
                win_length,
                opponent,
                side,
            } = serde_urlencoded::from_str(verified.value()).ok()?;
            Some(Session {
                player,
                game,
                settings: Settings {
                    rules: Rules::new(size, win_length).ok()?,
                    opponent,
                    side,
                },
            })
        })
    }

    pub fn cookie(&self, site: &Site) -> Option<Cookie<'static>> {
        let (
            Session {
                player,
                game,
                settings,
            },
            mut jar,
        ) = (self.clone(), CookieJar::new());
        let (size, win_length) = settings.rules.into();
        let fields = Fields {
            player,
            game,
            size,
            win_length,
            opponent: settings.opponent,
            side: settings.side,
        };
        jar.signed_mut(&site.key).add(lasting_cookie(
            NAME,
            serde_urlencoded::to_string(fields).ok()?,
            site,
        ));
        jar.get(NAME).cloned()
    }
}

/// The request's cookies of one name. A malformed cookie of another program does not hide them.
pub fn cookies(request: &HttpRequest, name: &str) -> impl Iterator<Item = Cookie<'static>> {
    let pairs = request
        .headers()
        .get_all("cookie")
        .flat_map(|header| header.as_bytes().split(|&byte| byte == b';'));
    let parsed = pairs.filter_map(|pair| Cookie::parse(str::from_utf8(pair).ok()?).ok());
    parsed
        .filter(move |cookie| cookie.name() == name)
        .map(Cookie::into_owned)
}

/// Browsers keep a cookie for 400 days at most, so it is renewed as the visitor plays.
pub fn lasting_cookie(name: &'static str, value: String, site: &Site) -> Cookie<'static> {
    Cookie::build(name, value)
        .path(format!("{}/", site.base))
        .max_age(Duration::days(400))
        // On plain HTTP a browser would drop a Secure cookie, and the history with it.
        .secure(site.public_url.as_ref().is_some_and(PublicUrl::is_secure))
        .http_only(true)
        .same_site(SameSite::Lax)
        .finish()
}
