//! Reading forms and query strings.

use actix_web::{HttpRequest, web::Payload};
use serde::de::DeserializeOwned;

use super::error::WebError;

pub const LARGEST_BODY: usize = 1 << 20;

/// Unlike actix's own form reader this takes a post with no body, since every field may be optional.
pub async fn form<T: DeserializeOwned>(body: Payload) -> Result<T, WebError> {
    let bytes =
        body.to_bytes_limited(LARGEST_BODY).await.map_err(|_| WebError::TooLarge)?.map_err(malformed)?;
    serde_urlencoded::from_bytes(&bytes).map_err(malformed)
}

pub fn query<T: DeserializeOwned>(request: &HttpRequest) -> Result<T, WebError> {
    serde_urlencoded::from_str(request.query_string()).map_err(malformed)
}

pub fn malformed(cause: impl std::fmt::Display) -> WebError {
    WebError::Malformed(cause.to_string())
}

/// The value of an optional field: `None` if blank, and an error that names it if unreadable.
pub fn optional<T>(
    name: &'static str,
    text: &str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>, WebError> {
    match text.trim() {
        "" => Ok(None),
        text => read(text).map(Some).ok_or_else(|| WebError::BadField { name, text: text.into() }),
    }
}

pub fn number<T: std::str::FromStr>(name: &'static str, text: &str) -> Result<Option<T>, WebError> {
    optional(name, text, |text| text.parse().ok())
}
