//! The forms and query strings that a handler can ask for in its arguments.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload};
use futures_util::future::LocalBoxFuture;
use serde::{Deserialize, de::DeserializeOwned};

use super::fields::{self, LARGEST_BODY};
use crate::web::{error::WebError, limits::SMALL_BODY};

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

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NameForm {
    pub name: String,
}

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
