//! The signed cookies: which browser this is, and its last settings. Who is playing on it is for
//! the database to say, so a switch writes no cookie and no late answer can undo one.
//!
//! Answers can arrive in any order, and the last to set a cookie wins. So a session is kept twice:
//!
//! - The main cookie is written only by the newest start that saves settings, or for a new id.
//! - The player cookie has the browser's id in its name, so no other can replace it. It is the one
//!   that is renewed, and a late renewal is outranked by the main cookie's newer time.
//!
//! A stranger who starts games in two tabs at once becomes two browsers, twins. The main cookie then
//! names one of them, but both player cookies are there, and the next request merges them.

use actix_web::{
    HttpRequest,
    cookie::{Cookie, CookieJar},
};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    Site, cookies,
    error::WebError,
    rule_form::{opening_field, rule_field},
    settings::Settings,
};
use crate::{
    game::{Mark, Rule, Rules},
    model::{Browser, BrowserId, Founder, GameId, Name, Names, Opponent, PlayerId},
};

const MAIN_COOKIE: &str = "inarow";
/// Begins the main cookie's name where another instance on this host has taken the usual one.
const SPARE_COOKIE_PREFIX: &str = "inarow_main_";
const PLAYER_COOKIE_PREFIX: &str = "inarow_player_";
/// Every other database that was ever served on this host has left a player cookie.
const MOST_PLAYER_COOKIES: usize = 8;

/// Longer than the slowest answer. Players made further apart are different people.
const TWINS_WITHIN: SignedDuration = SignedDuration::from_mins(5);
const RENEW_AFTER: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Debug)]
pub struct Session {
    pub browser: BrowserId,
    /// The browser's founder, until `switch_to` says otherwise. No cookie holds it.
    pub player: PlayerId,
    /// The current game, in a cookie of the first release. The server keeps it now.
    pub game: Option<GameId>,
    pub settings: Settings,
    /// How many ids the browser had before this one. The cookies of those are outranked.
    generation: u32,
    /// When the id was made. The first release's cookie has neither time.
    born: Option<Timestamp>,
    /// When the settings were saved: of two sessions, the later one holds.
    started: Option<Timestamp>,
}

/// What a request's cookies come to.
pub struct Recognised {
    pub session: Session,
    /// The others that this browser became before its first cookie arrived.
    pub twins: Vec<Session>,
}

/// A cookie's value. Browsers hold these for a year, so every field is optional text: a
/// value that has lost its meaning must not take the players with it. With the settings alone, it is
/// also what the database keeps for a player.
#[derive(Default, Serialize, Deserialize)]
struct Fields {
    #[serde(rename = "player")]
    browser: Option<BrowserId>,
    generation: Option<String>,
    game: Option<GameId>,
    size: Option<String>,
    win_length: Option<String>,
    rule: Option<String>,
    opening: Option<String>,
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
    let mut mains = Vec::new();
    let mut others = Vec::new();
    for cookie in cookies::incoming(request) {
        if cookie.name() == MAIN_COOKIE || cookie.name().starts_with(SPARE_COOKIE_PREFIX) {
            mains.extend(Session::verify(cookie, site));
        } else if cookie.name().starts_with(PLAYER_COOKIE_PREFIX) {
            others.extend(Session::verify(cookie, site));
        }
    }
    mains.sort_by_key(|main| main.started);
    others.sort_by_key(|other| other.started);
    // Of equals the last is taken: the newest main cookie, or else the newest player cookie.
    let candidates = others.iter().chain(&mains);
    let mut session = candidates.max_by_key(|one| one.generation)?.clone();
    let mut twins = Vec::new();
    for other in others {
        if other.browser != session.browser {
            if !session.is_twin_of(&other) {
                continue;
            }
            twins.push(other.clone());
        }
        if other.started > session.started {
            session.game = other.game;
            session.settings = other.settings;
            session.started = other.started;
        }
    }
    Some(Recognised { session, twins })
}

/// The cookies to drop before adding one, lest they outgrow what servers take. Browsers send the
/// oldest first.
pub fn surplus_cookies(request: &HttpRequest) -> Vec<String> {
    let surplus = |prefix: &str| {
        let mut names: Vec<String> = cookies::incoming(request)
            .map(|cookie| cookie.name().to_owned())
            .filter(|name| name.starts_with(prefix))
            .collect();
        names.truncate((names.len() + 1).saturating_sub(MOST_PLAYER_COOKIES));
        names
    };
    [PLAYER_COOKIE_PREFIX, SPARE_COOKIE_PREFIX]
        .map(surplus)
        .concat()
}

/// As `Session::switch_to` reads it.
pub fn settings_text(settings: &Settings) -> Result<String, WebError> {
    Fields::from(settings).text()
}

/// Cookies ignore the port, so the usual name may be in use by another instance on this host.
fn main_cookie_name(request: &HttpRequest, site: &Site) -> String {
    let is_taken = cookies::incoming(request)
        .filter(|cookie| cookie.name() == MAIN_COOKIE)
        .any(|cookie| Session::verify(cookie, site).is_none());
    if !is_taken {
        return MAIN_COOKIE.into();
    }
    let instance = format!("{:x}", Sha256::digest(site.key.master()));
    format!("{SPARE_COOKIE_PREFIX}{}", &instance[..8])
}

impl Session {
    pub fn new(browser: BrowserId, now: Timestamp) -> Session {
        Session {
            player: browser.founder(),
            browser,
            game: None,
            settings: Settings::default(),
            generation: 0,
            born: Some(now),
            started: None,
        }
    }

    /// The same browser under a new id, to which a copy of its old cookie gives no right.
    #[must_use]
    pub fn succeeded_by(&self, browser: BrowserId, now: Timestamp) -> Session {
        Session {
            generation: self.generation.saturating_add(1),
            ..Session::new(browser, now)
        }
    }

    /// Takes the player and their settings from the database, in place of what the cookie said.
    pub fn switch_to(&mut self, player: PlayerId, settings: Option<&str>) {
        let fields = settings.and_then(|text| serde_urlencoded::from_str::<Fields>(text).ok());
        self.player = player;
        self.settings = fields.map(Settings::from).unwrap_or_default();
        self.game = None;
    }

    pub fn to_browser(&self) -> Result<Browser, WebError> {
        Ok(Browser {
            id: self.browser.clone(),
            founder: Some(Founder {
                settings: settings_text(&self.settings)?,
                game: self.game.clone(),
            }),
        })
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

    pub fn main_cookie(
        &self,
        request: &HttpRequest,
        site: &Site,
    ) -> Result<Cookie<'static>, WebError> {
        self.sign(&main_cookie_name(request, site), site)
    }

    pub fn player_cookie(&self, site: &Site) -> Result<Cookie<'static>, WebError> {
        self.sign(&self.player_cookie_name(), site)
    }

    pub fn player_cookie_name(&self) -> String {
        format!("{PLAYER_COOKIE_PREFIX}{}", self.browser)
    }

    fn is_twin_of(&self, other: &Session) -> bool {
        if self.generation != other.generation {
            return false;
        }
        match (self.born, other.born) {
            (Some(own), Some(other)) => own.duration_since(other).abs() <= TWINS_WITHIN,
            _ => false,
        }
    }

    fn sign(&self, name: &str, site: &Site) -> Result<Cookie<'static>, WebError> {
        let value = Fields::from(self).text()?;
        let mut jar = CookieJar::new();
        jar.signed_mut(&site.key)
            .add(cookies::lasting(name.into(), value, site));
        let signed = jar.get(name).cloned();
        signed.ok_or_else(|| WebError::Internal("a cookie was lost in signing".into()))
    }

    fn verify(cookie: Cookie<'static>, site: &Site) -> Option<Session> {
        let verified = CookieJar::new().signed(&site.key).verify(cookie)?;
        let fields: Fields = serde_urlencoded::from_str(verified.value()).ok()?;
        let time =
            |text: &Option<String>| Timestamp::from_microsecond(text.as_ref()?.parse().ok()?).ok();
        let generation = fields
            .generation
            .as_ref()
            .and_then(|text| text.parse().ok());
        let browser = fields.browser.clone()?;
        Some(Session {
            player: browser.founder(),
            browser,
            game: fields.game.clone(),
            generation: generation.unwrap_or(0),
            born: time(&fields.born),
            started: time(&fields.started),
            settings: fields.into(),
        })
    }
}

impl Fields {
    fn text(&self) -> Result<String, WebError> {
        serde_urlencoded::to_string(self).map_err(|error| WebError::Internal(error.to_string()))
    }
}

impl From<&Session> for Fields {
    fn from(session: &Session) -> Fields {
        let microseconds = |time: Timestamp| time.as_microsecond().to_string();
        Fields {
            browser: Some(session.browser.clone()),
            generation: Some(session.generation.to_string()),
            game: session.game.clone(),
            born: session.born.map(microseconds),
            started: session.started.map(microseconds),
            ..Fields::from(&session.settings)
        }
    }
}

impl From<&Settings> for Fields {
    fn from(settings: &Settings) -> Fields {
        Fields {
            size: Some(settings.rules.size().to_string()),
            win_length: Some(settings.rules.win_length().to_string()),
            rule: rule_field(settings.rules).map(|(_, name)| name),
            opening: opening_field(settings.opening).map(|(_, name)| name),
            opponent: Some(settings.opponent.name().into()),
            pace: Some(settings.pace.name().into()),
            side: settings.side.map(|side| side.name().into()),
            x_name: settings.names.x.as_ref().map(Name::to_string),
            o_name: settings.names.o.as_ref().map(Name::to_string),
            ..Fields::default()
        }
    }
}

impl From<Fields> for Settings {
    fn from(fields: Fields) -> Settings {
        let number = |text: Option<String>| text?.parse::<i64>().ok();
        let mut settings = Settings::default();
        if let Some(size) = number(fields.size)
            && let Some(win_length) = number(fields.win_length)
            && let Ok(rules) = Rules::new(size, win_length)
        {
            settings.rules = rules;
        }
        if let Some(rule) = fields.rule.and_then(|name| name.parse().ok())
            && Rule::OFFERED.contains(&rule)
            && let Ok(rules) = settings.rules.under(rule)
        {
            settings.rules = rules;
        }
        if let Some(opening) = fields.opening.and_then(|name| name.parse().ok()) {
            settings.opening = opening;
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
        settings
    }
}
