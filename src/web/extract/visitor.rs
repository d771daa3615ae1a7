//! Who is asking, and the only place that decides when their cookies are written.

use actix_web::{FromRequest, HttpRequest, dev::Payload, web::Data};
use futures_util::future::LocalBoxFuture;
use jiff::Timestamp;

use crate::{
    model::{GameId, PlayerId},
    service::Service,
    web::{
        Site, cookies,
        error::WebError,
        session::{self, Recognised, Session},
        settings::Settings,
    },
};

pub struct Visitor {
    /// `None` for a stranger.
    session: Option<Session>,
    request: HttpRequest,
    site: Data<Site>,
}

impl FromRequest for Visitor {
    type Error = WebError;
    type Future = LocalBoxFuture<'static, Result<Visitor, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        Box::pin(Visitor::of(request.clone()))
    }
}

impl Visitor {
    async fn of(request: HttpRequest) -> Result<Visitor, WebError> {
        let mut visitor = Visitor {
            session: None,
            site: super::site(&request)?.clone(),
            request,
        };
        if let Some(recognised) = session::recognise(&visitor.request, &visitor.site) {
            visitor.merge_twins(&recognised).await?;
            visitor.session = Some(recognised.session);
        }
        Ok(visitor)
    }

    pub fn player(&self) -> Option<&PlayerId> {
        self.session.as_ref().map(|session| &session.player)
    }

    pub fn remembered_game(&self) -> Option<&GameId> {
        self.session.as_ref()?.game.as_ref()
    }

    pub fn settings(&self) -> Settings {
        match &self.session {
            Some(session) => session.settings.clone(),
            None => Settings::default(),
        }
    }

    /// For a request that stores something. A stranger becomes a player only once this is kept.
    pub fn session_or_new(&self) -> Session {
        match &self.session {
            Some(session) => session.clone(),
            None => Session::new(Timestamp::now()),
        }
    }

    /// Makes `session` the browser's own. It must be the newest that the player has.
    pub fn keep(&self, session: &Session) -> Result<(), WebError> {
        if self.session.is_none() {
            for name in session::surplus_cookies(&self.request) {
                cookies::remove(&self.request, &self.site, name);
            }
        }
        self.write_player_cookie(session)?;
        cookies::set(&self.request, session.main_cookie(&self.site)?);
        Ok(())
    }

    /// Keeps a stranger's new session, and only renews a player's, which may be out of date by now.
    pub fn keep_if_new(&self, session: &Session) -> Result<(), WebError> {
        match self.session {
            Some(_) => self.renew(),
            None => self.keep(session),
        }
    }

    /// Keeps a player who looks but starts no game from expiring.
    pub fn renew(&self) -> Result<(), WebError> {
        match &self.session {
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

    /// A twin's cookie stays until their games are handed over, so a failure is only tried again.
    async fn merge_twins(&self, recognised: &Recognised) -> Result<(), WebError> {
        if recognised.twins.is_empty() {
            return Ok(());
        }
        let service: &Service = &self.site.service;
        let heir = &recognised.session.player;
        for twin in &recognised.twins {
            match service.merge_players(heir, twin).await {
                Ok(()) => {
                    let name = session::player_cookie_name(twin);
                    cookies::remove(&self.request, &self.site, name);
                }
                Err(error) => log::warn!("a newcomer's two tabs are not merged yet: {error}"),
            }
        }
        self.write_player_cookie(&recognised.session)
    }
}
