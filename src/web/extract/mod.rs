//! What a handler can ask for in its arguments. Each type reads one thing from the request.

mod visitor;

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, web::Data};
use futures_util::future::LocalBoxFuture;
use serde::{Deserialize, de::DeserializeOwned};
pub use visitor::Visitor;

use super::{
    Site,
    body::SMALL_BODY,
    budget::Claim,
    error::WebError,
    fields::{self, LARGEST_BODY},
    limits::{Action, Holding, Stored},
    page::Page,
};
use crate::model::PlayerId;

pub fn site(request: &HttpRequest) -> Result<&Data<Site>, WebError> {
    request
        .app_data()
        .ok_or_else(|| WebError::Internal("no site state".into()))
}

impl FromRequest for Page {
    type Error = WebError;
    type Future = Ready<Result<Page, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(site(request).map(|site| Page::of(request, site)))
    }
}

/// How the answer is going to be shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wants {
    Page,
    /// htmx sent the request, and swaps the answer into the page that it is on.
    Fragment,
}

impl Wants {
    pub fn of(request: &HttpRequest) -> Wants {
        match request.headers().get("hx-request") {
            Some(value) if value == "true" => Wants::Fragment,
            _ => Wants::Page,
        }
    }
}

impl FromRequest for Wants {
    type Error = WebError;
    type Future = Ready<Result<Wants, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(Wants::of(request)))
    }
}

/// The client's rate limits.
pub struct Allowance(HttpRequest);

impl Allowance {
    pub fn spend(&self, action: Action) -> Result<(), WebError> {
        site(&self.0)?.limits.spend(&self.0, action)
    }

    pub fn store(&self, what: Stored, count: usize) -> Result<(), WebError> {
        site(&self.0)?.limits.store(&self.0, what, count)
    }

    /// To be kept while the request waits for a game to change.
    pub fn place_to_wait(&self) -> Result<Claim, WebError> {
        let limits = &site(&self.0)?.limits;
        limits.hold(&self.0, Holding::WaitingRequests, 1)
    }

    /// Who waits for a search. All requests of one client that bring no cookie are one asker.
    pub fn asker(&self, visitor: &Visitor) -> Result<PlayerId, WebError> {
        if let Some(player) = visitor.player() {
            return Ok(player.clone());
        }
        let slot = site(&self.0)?.limits.slot(&self.0);
        Ok(PlayerId::from(format!("client {slot}").as_str()))
    }
}

impl FromRequest for Allowance {
    type Error = WebError;
    type Future = Ready<Result<Allowance, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(Allowance(request.clone())))
    }
}

/// The query string. Unlike actix's own reader, this refuses in our words.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = WebError;
    type Future = Ready<Result<Query<T>, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(fields::query(request).map(Query))
    }
}

/// A posted form. Unlike actix's own reader this takes a post with no body, since every field may
/// be optional.
pub struct Form<T>(pub T);

/// For a form that is read only to check whose page it came from.
#[derive(Deserialize)]
pub struct NoFields {}

impl<T: DeserializeOwned + 'static> FromRequest for Form<T> {
    type Error = actix_web::Error;
    type Future = LocalBoxFuture<'static, actix_web::Result<Form<T>>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { Ok(Form(fields::form(&request, SMALL_BODY).await?)) })
    }
}

/// A posted form that may hold a whole game's `moves`.
pub struct LongForm<T>(pub T);

impl<T: DeserializeOwned + 'static> FromRequest for LongForm<T> {
    type Error = actix_web::Error;
    type Future = LocalBoxFuture<'static, actix_web::Result<LongForm<T>>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { Ok(LongForm(fields::form(&request, LARGEST_BODY).await?)) })
    }
}
