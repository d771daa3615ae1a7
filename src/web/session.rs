//! The signed cookies: who the visitor is, and their last settings.
//!
//! Answers can arrive in any order, and the last to set a cookie wins. So a session is kept twice:
//!
//! - The main cookie is written only by the newest start that saves settings, or for a stranger.
//! - The player cookie has the player's id in its name, so no other player's can replace it. It is
//!   the one that is renewed, and a late renewal is outranked by the main cookie's newer time.
//!
//! A stranger who starts games in two tabs at once becomes two players, twins. The main cookie then
//! names one of them, but both player cookies are there, and the next request merges them.

use actix_web::{
    HttpRequest,
    cookie::{Cookie, CookieJar},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Site, cookies, error::WebError, settings::Settings};
use crate::{
    game::{Mark, Rules},
    model::{GameId, Name, Names, Opponent, PlayerId},
};

const MAIN_COOKIE: &str = "inarow";
const PLAYER_COOKIE_PREFIX: &str = "inarow_player_";
/// Every other database that was ever served on this host has left a player cookie.
const MOST_PLAYER_COOKIES: usize = 8;

/// Longer than the slowest answer. Players made further apart are different people.
const TWINS_WITHIN: SignedDuration = SignedDuration::from_mins(5);
const RENEW_AFTER: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Debug)]
pub struct Session {
    pub player: PlayerId,
    /// The current game, in a cookie of the first release. The server keeps it now.
    pub game: Option<GameId>,
    pub settings: Settings,
    /// When the player was made. The first release's cookie has neither time.
    born: Option<Timestamp>,
    /// When the settings were saved: of two sessions, the later one holds.
    started: Option<Timestamp>,
}

/// What a request's cookies come to.
pub struct Recognised {
    pub session: Session,
    /// The other players that this browser became before its first cookie arrived.
    pub twins: Vec<PlayerId>,
}

/// A cookie's value. Browsers hold these for a year, so all but the player is optional text: a
/// value that has lost its meaning must not take the player with it.
#[derive(Serialize, Deserialize)]
struct Fields {
    player: PlayerId,
    game: Option<GameId>,
    size: Option<String>,
    win_length: Option<String>,
    opponent: Option<String>,
    pace: Option<String>,
    /// Left out for a random side.
    side: Option<String>,
    x_name: Option<String>,
    o_name: Option<String>,
    born: Option<String>,
    started: Option<String>,
}

/// `None` if the request has no cookie that we signed: its bearer is a stranger.
pub fn recognise(request: &HttpRequest, site: &Site) -> Option<Recognised> {
    let mut main = None;
    let mut others = Vec::new();
    for cookie in cookies::incoming(request) {
        if cookie.name() == MAIN_COOKIE && main.is_none() {
            // Another copy of the game on the same host may have set a cookie of this name too.
            main = Session::verify(cookie, site);
        } else if cookie.name().starts_with(PLAYER_COOKIE_PREFIX) {
            others.extend(Session::verify(cookie, site));
        }
    }
    others.sort_by_key(|other| other.started);
    let mut session = main.or_else(|| others.pop())?;
    let mut twins = Vec::new();
    for other in others {
        if other.player != session.player {
            if !session.is_twin_of(&other) {
                continue;
            }
            twins.push(other.player);
        }
        if other.started > session.started {
            session.game = other.game;
            session.settings = other.settings;
            session.started = other.started;
        }
    }
    Some(Recognised { session, twins })
}

pub fn player_cookie_name(player: &PlayerId) -> String {
    format!("{PLAYER_COOKIE_PREFIX}{player}")
}

/// The player cookies to drop before adding one, lest they outgrow what servers take. Browsers
/// send the oldest first.
pub fn surplus_cookies(request: &HttpRequest) -> Vec<String> {
    let mut names: Vec<String> = cookies::incoming(request)
        .map(|cookie| cookie.name().to_owned())
        .filter(|name| name.starts_with(PLAYER_COOKIE_PREFIX))
        .collect();
    names.truncate((names.len() + 1).saturating_sub(MOST_PLAYER_COOKIES));
    names
}

impl Session {
    pub fn new(now: Timestamp) -> Session {
        Session {
            player: PlayerId::random(),
            game: None,
            settings: Settings::default(),
            born: Some(now),
            started: None,
        }
    }

    /// `asked_at` is when the request came, not when it is answered.
    pub fn save_settings(&mut self, settings: Settings, asked_at: Timestamp) {
        self.settings = settings;
        self.game = None;
        // Never back, even if the clock has been set back.
        self.started = self.started.max(Some(asked_at));
    }

    pub fn is_due_for_renewal(&self, now: Timestamp) -> bool {
        let written = self.started.max(self.born);
        written.is_none_or(|written| now.duration_since(written) > RENEW_AFTER)
    }

    pub fn main_cookie(&self, site: &Site) -> Result<Cookie<'static>, WebError> {
        self.sign(MAIN_COOKIE, site)
    }

    pub fn player_cookie(&self, site: &Site) -> Result<Cookie<'static>, WebError> {
        self.sign(&player_cookie_name(&self.player), site)
    }

    fn is_twin_of(&self, other: &Session) -> bool {
        match (self.born, other.born) {
            (Some(own), Some(other)) => own.duration_since(other).abs() <= TWINS_WITHIN,
            _ => false,
        }
    }

    fn sign(&self, name: &str, site: &Site) -> Result<Cookie<'static>, WebError> {
        let value = serde_urlencoded::to_string(Fields::from(self))
            .map_err(|error| WebError::Internal(error.to_string()))?;
        let mut jar = CookieJar::new();
        jar.signed_mut(&site.key)
            .add(cookies::lasting(name.into(), value, site));
        let signed = jar.get(name).cloned();
        signed.ok_or_else(|| WebError::Internal("a cookie was lost in signing".into()))
    }

    fn verify(cookie: Cookie<'static>, site: &Site) -> Option<Session> {
        let verified = CookieJar::new().signed(&site.key).verify(cookie)?;
        let fields: Fields = serde_urlencoded::from_str(verified.value()).ok()?;
        Some(fields.into())
    }
}

impl From<&Session> for Fields {
    fn from(session: &Session) -> Fields {
        let settings = &session.settings;
        let microseconds = |time: Timestamp| time.as_microsecond().to_string();
        Fields {
            player: session.player.clone(),
            game: session.game.clone(),
            size: Some(settings.rules.size().to_string()),
            win_length: Some(settings.rules.win_length().to_string()),
            opponent: Some(settings.opponent.name().into()),
            pace: Some(settings.pace.name().into()),
            side: settings.side.map(|side| side.name().into()),
            x_name: settings.names.x.as_ref().map(Name::to_string),
            o_name: settings.names.o.as_ref().map(Name::to_string),
            born: session.born.map(microseconds),
            started: session.started.map(microseconds),
        }
    }
}

impl From<Fields> for Session {
    fn from(fields: Fields) -> Session {
        let number = |text: Option<String>| text?.parse::<i64>().ok();
        let time = |text: Option<String>| Timestamp::from_microsecond(number(text)?).ok();
        let mut settings = Settings::default();
        if let Some(size) = number(fields.size)
            && let Some(win_length) = number(fields.win_length)
            && let Ok(rules) = Rules::new(size, win_length)
        {
            settings.rules = rules;
        }
        if let Some(opponent) = fields.opponent.as_deref().and_then(Opponent::from_name) {
            settings.opponent = opponent;
        }
        if let Some(pace) = fields.pace.and_then(|name| name.parse().ok()) {
            settings.pace = pace;
        }
        settings.side = match fields.side {
            Some(name) => Mark::from_name(&name).or(settings.side),
            None => None,
        };
        let name = |text: Option<String>| Name::read(&text?).ok()?;
        settings.names = Names {
            x: name(fields.x_name),
            o: name(fields.o_name),
        };
        Session {
            player: fields.player,
            game: fields.game,
            settings,
            born: time(fields.born),
            started: time(fields.started),
        }
    }
}
