//! Who is asking, and when their cookies are written.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, web::Data};
use jiff::Timestamp;

use crate::{
    model::{Browser, BrowserId, GameId, PlayerId, Profile},
    web::{
        Site, cookies,
        error::WebError,
        identity::Identity,
        session::{self, Session},
        settings::Settings,
    },
};

pub struct Visitor {
    identity: Identity,
    request: HttpRequest,
    site: Data<Site>,
}

impl FromRequest for Visitor {
    type Error = WebError;
    type Future = Ready<Result<Visitor, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(super::site(request).map(|site| Visitor {
            identity: Identity::of(request),
            request: request.clone(),
            site: site.clone(),
        }))
    }
}

impl Visitor {
    /// `None` for a stranger.
    pub fn session(&self) -> Option<&Session> {
        self.identity.session.as_ref()
    }

    /// What the cookie says, even if the browser has no player left.
    pub fn last_session(&self) -> Option<&Session> {
        self.session().or(self.identity.emptied.as_ref())
    }

    pub fn player(&self) -> Option<&PlayerId> {
        self.identity.player()
    }

    pub fn remembered_game(&self) -> Option<&GameId> {
        self.session()?.game.as_ref()
    }

    pub fn settings(&self) -> Settings {
        match self.session() {
            Some(session) => session.settings.clone(),
            None => Settings::default(),
        }
    }

    /// Everybody on this browser, the oldest first.
    pub async fn players(&self) -> Result<Vec<Profile>, WebError> {
        match self.session() {
            None => Ok(Vec::new()),
            Some(session) if self.identity.has_others => {
                Ok(self.site.service.players_of(&session.browser).await?)
            }
            Some(session) => Ok(vec![Profile {
                id: session.player.clone(),
                name: self.identity.name.clone(),
            }]),
        }
    }

    /// For a request that stores something. A stranger becomes a player only once this is kept.
    pub fn session_or_new(&self) -> Session {
        match (self.session(), &self.identity.emptied) {
            (Some(session), _) => session.clone(),
            (None, Some(emptied)) => emptied.succeeded_by(BrowserId::random(), Timestamp::now()),
            (None, None) => Session::new(BrowserId::random(), Timestamp::now()),
        }
    }

    /// For bringing a player to the browser of `session`. A stranger's has had none until now.
    pub fn browser_to_join(&self, session: &Session) -> Result<Browser, WebError> {
        let mut browser = session.to_browser()?;
        if self.session().is_none() {
            browser.founder = None;
        }
        Ok(browser)
    }

    /// `asked_at` is when the request came, not when it is answered.
    pub async fn save_settings(
        &self,
        mut session: Session,
        settings: Settings,
        asked_at: Timestamp,
    ) -> Result<(), WebError> {
        if self.identity.is_registered {
            let text = session::settings_text(&settings)?;
            let service = &self.site.service;
            // The game has started, which a refusal would deny.
            if let Err(error) = service.save_settings(&session.player, text, asked_at).await {
                log::warn!("a player's settings are not saved: {error}");
            }
        }
        session.save_settings(settings, asked_at);
        self.keep(&session)
    }

    /// Makes `session` the browser's own. It must be the newest that the browser has.
    pub fn keep(&self, session: &Session) -> Result<(), WebError> {
        let outdated = match self.last_session() {
            None => session::surplus_cookies(&self.request),
            Some(last) if last.browser != session.browser => vec![last.player_cookie_name()],
            Some(_) => Vec::new(),
        };
        for name in outdated {
            cookies::remove(&self.request, &self.site, name);
        }
        self.write_player_cookie(session)?;
        let main = session.main_cookie(&self.request, &self.site)?;
        cookies::set(&self.request, main);
        Ok(())
    }

    /// Keeps a stranger's new session, and only renews a player's, which may be out of date by now.
    pub fn keep_if_new(&self, session: &Session) -> Result<(), WebError> {
        match self.session() {
            Some(_) => self.renew(),
            None => self.keep(session),
        }
    }

    /// Keeps a player who looks but starts no game from expiring.
    pub fn renew(&self) -> Result<(), WebError> {
        match self.session() {
            Some(session) if session.is_due_for_renewal(Timestamp::now()) => {
                self.write_player_cookie(session)
            }
            _ => Ok(()),
        }
    }

    fn write_player_cookie(&self, session: &Session) -> Result<(), WebError> {
        cookies::set(&self.request, session.player_cookie(&self.site)?);
        Ok(())
    }
}
