//! What handlers and templates know about the request, and the responses they make from it.

use std::{
    future::{Ready, ready},
    sync::Arc,
};

use actix_web::{
    FromRequest, HttpRequest, HttpResponse, HttpResponseBuilder,
    dev::Payload,
    http::{StatusCode, header},
    web::Data,
};
use askama::Template;

use super::{
    Site, assets,
    error::WebError,
    language::{Language, Phrase},
    limits::Action,
    preference,
    session::Session,
    settings::Settings,
};
use crate::service::{GameId, PlayerId, Service};

pub struct Visit {
    site: Data<Site>,
    pub session: Option<Session>,
    pub language: Language,
    /// Whether htmx sent the request and expects a fragment.
    pub is_htmx: bool,
    pub request: HttpRequest,
}

impl FromRequest for Visit {
    type Error = WebError;
    type Future = Ready<Result<Visit, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Visit::of(request))
    }
}

impl Visit {
    pub fn of(request: &HttpRequest) -> Result<Visit, WebError> {
        let site = request
            .app_data::<Data<Site>>()
            .ok_or_else(|| WebError::Internal("no site state".into()))?;
        Ok(Visit {
            session: Session::read(request, site),
            language: preference::language_of(request),
            is_htmx: request
                .headers()
                .get("hx-request")
                .is_some_and(|value| value == "true"),
            site: site.clone(),
            request: request.clone(),
        })
    }

    pub fn service(&self) -> &Arc<Service> {
        &self.site.service
    }

    /// Counts an action against this client's rate for it.
    pub fn spend(&self, action: Action) -> Result<(), WebError> {
        self.site.limits.spend(&self.request, action)
    }

    pub fn player(&self) -> Option<&PlayerId> {
        self.session.as_ref().map(|session| &session.player)
    }

    pub fn settings(&self) -> Settings {
        self.session
            .as_ref()
            .map(|session| session.settings)
            .unwrap_or_default()
    }

    pub fn say(&self, key: impl AsRef<str>) -> Phrase {
        self.language.say(key.as_ref())
    }

    /// The message for one value of a kind, such as `opponent-master`.
    pub fn name(&self, kind: &str, value: impl AsRef<str>) -> Phrase {
        self.language.say(format!("{kind}-{}", value.as_ref()))
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.site.base)
    }

    pub fn game_url(&self, id: &GameId, suffix: &str) -> String {
        format!("{}/games/{id}{suffix}", self.site.base)
    }

    /// This page in another language. The answer to a form cannot be asked for again, so that leads home.
    pub fn url_in(&self, code: &str) -> String {
        if self.request.method().is_safe() {
            preference::query_in(&self.request, code)
        } else {
            self.url(&format!("/?lang={code}"))
        }
    }

    pub fn asset(&self, name: &str) -> String {
        format!("{}/static/{}", self.site.base, assets::hashed_name(name))
    }

    pub fn is_at(&self, path: &str) -> bool {
        self.request.path().strip_prefix(&self.site.base) == Some(path)
    }

    pub fn render(
        &self,
        status: StatusCode,
        view: &impl Template,
    ) -> Result<HttpResponse, WebError> {
        Ok(self
            .response(status)
            .content_type("text/html; charset=utf-8")
            .body(view.render()?))
    }

    pub fn redirect(&self, url: String) -> HttpResponse {
        self.response(StatusCode::SEE_OTHER)
            .insert_header((header::LOCATION, url))
            .finish()
    }

    fn response(&self, status: StatusCode) -> HttpResponseBuilder {
        let mut response = HttpResponse::build(status);
        // A slow move must not bring back the cookie from before the visitor started another game.
        let renews = ["/", "/games", "/import"]
            .into_iter()
            .any(|path| self.is_at(path));
        if let Some(cookie) = self
            .session
            .as_ref()
            .filter(|_| renews)
            .and_then(|session| session.cookie(&self.site))
        {
            response.append_header((header::SET_COOKIE, cookie.to_string()));
        }
        response
    }
}
