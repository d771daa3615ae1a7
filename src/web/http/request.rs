//! What every part of the server reads from a request.

use actix_web::{HttpRequest, web::Data};

use crate::web::error::WebError;

/// A value that all requests share.
pub fn shared<T: 'static>(request: &HttpRequest) -> Result<&Data<T>, WebError> {
    let missing = || WebError::Internal(format!("no {}", std::any::type_name::<T>()));
    request.app_data().ok_or_else(missing)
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
