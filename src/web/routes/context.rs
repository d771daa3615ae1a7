//! What a handler works with: the service, the page that it answers with, and its client's limits.

use std::future::{Ready, pending, ready};

use actix_web::{FromRequest, HttpMessage, HttpRequest, dev::Payload, web::Data};

use crate::{
    model::{PlayerId, Visitor},
    service::Service,
    web::{
        error::WebError,
        http::{Reply, Wants, redirect, send_script_to, shared},
        limits::{Claim, ConnectionStatus, Holding, Rate, RateLimits, Stored},
        views::Page,
    },
};

pub struct Context {
    pub service: Data<Service>,
    pub page: Page,
    pub wants: Wants,
    pub request: HttpRequest,
    limits: Data<RateLimits>,
}

impl Context {
    fn of(request: &HttpRequest) -> Result<Context, WebError> {
        Ok(Context {
            service: shared::<Service>(request)?.clone(),
            page: Page::of(request)?,
            wants: Wants::of(request),
            request: request.clone(),
            limits: shared::<RateLimits>(request)?.clone(),
        })
    }

    pub fn visitor(&self) -> &Visitor {
        self.page.identity.visitor()
    }

    pub fn player(&self) -> &PlayerId {
        self.page.identity.player()
    }

    /// `path` is one of the site's own, without its prefix.
    pub fn redirect(&self, path: &str) -> Reply {
        redirect(self.page.url(path))
    }

    /// Makes the browser load `url` as a new page, whether or not htmx asked.
    pub fn go_to(&self, url: String) -> Reply {
        match self.wants {
            Wants::Page => redirect(url),
            Wants::Fragment => send_script_to(url),
        }
    }

    /// The refusal of a request that was let in only to show that refusal on its own page.
    pub fn admitted(&self) -> Result<(), WebError> {
        self.request.extensions_mut().remove().map_or(Ok(()), Err)
    }

    /// Charges the client for `seconds` of work that is about to be done.
    pub fn pay_for_work(&self, seconds: f64) -> Result<(), WebError> {
        self.limits.take(&self.request, Rate::Work, seconds)
    }

    /// Does `work`, and charges the client for the time that it takes.
    pub fn metered<T>(&self, work: impl FnOnce() -> T) -> Result<T, WebError> {
        self.limits.metered(&self.request, work)
    }

    pub fn spend(&self, rate: Rate) -> Result<(), WebError> {
        self.limits.spend(&self.request, rate)
    }

    pub fn spend_storage(&self, what: Stored, count: usize) -> Result<(), WebError> {
        self.limits.store(&self.request, what, count)
    }

    /// Keep the claim while the request waits for a game to change.
    pub fn place_to_wait(&self) -> Result<Claim, WebError> {
        self.limits.hold(&self.request, Holding::WaitingRequests, 1)
    }

    /// Completes when the client closes its connection.
    pub async fn abandoned(&self) {
        match self.request.conn_data::<ConnectionStatus>() {
            Some(status) => status.closed().await,
            None => pending().await,
        }
    }
}

impl FromRequest for Context {
    type Error = WebError;
    type Future = Ready<Result<Context, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Context::of(request))
    }
}
