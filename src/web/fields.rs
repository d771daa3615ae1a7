//! Reading forms and query strings.

use std::{collections::HashMap, time::Duration};

use actix_multipart::Multipart;
use actix_web::{
    HttpMessage, HttpRequest,
    rt::time::timeout,
    web::{Bytes, Payload},
};
use futures_util::{TryStreamExt, stream};
use serde::de::DeserializeOwned;
use url::form_urlencoded;

use super::{
    error::WebError,
    identity::{PAGE_PLAYER_FIELD, check_page},
};
use crate::{notation::LARGEST_FILE, service::TypedCell};

const LARGEST_BODY: usize = LARGEST_FILE;
/// Room for an upload's boundaries and other fields, so that the limit is on the record itself.
const WRAPPING: usize = 4096;
const SLOWEST_BODY: Duration = Duration::from_secs(60);
const MOST_PARTS: usize = 16;

async fn read(body: Payload, limit: usize) -> Result<Bytes, WebError> {
    let read = timeout(SLOWEST_BODY, body.to_bytes_limited(limit))
        .await
        .map_err(malformed)?;
    read.map_err(|_| WebError::TooLarge)?.map_err(malformed)
}

pub async fn form<T: DeserializeOwned>(
    request: &HttpRequest,
    body: Payload,
) -> Result<T, WebError> {
    let bytes = read(body, LARGEST_BODY).await?;
    if let Some((_, player)) =
        form_urlencoded::parse(&bytes).find(|(name, _)| name == PAGE_PLAYER_FIELD)
    {
        check_page(request, &player)?;
    }
    serde_urlencoded::from_bytes(&bytes).map_err(malformed)
}

/// The fields of a multipart form, or of a plain one, as bytes.
pub async fn upload(
    request: &HttpRequest,
    body: Payload,
) -> Result<HashMap<String, Vec<u8>>, WebError> {
    let content_type = request.content_type();
    if !content_type.eq_ignore_ascii_case("multipart/form-data") {
        let texts: HashMap<String, String> = form(request, body).await?;
        let fields = texts.into_iter().map(|(name, text)| (name, text.into()));
        return Ok(fields.collect());
    }
    let bytes = read(body, LARGEST_BODY + WRAPPING).await?;
    let mut parts = Multipart::new(request.headers(), stream::iter([Ok(bytes)]));
    let mut fields: HashMap<String, Vec<u8>> = HashMap::new();
    for _ in 0..MOST_PARTS {
        let Some(mut part) = parts.try_next().await.map_err(malformed)? else {
            if let Some(player) = fields.get(PAGE_PLAYER_FIELD) {
                check_page(request, &String::from_utf8_lossy(player))?;
            }
            return Ok(fields);
        };
        let value = part
            .bytes(LARGEST_BODY)
            .await
            .map_err(|_| WebError::TooLarge)?
            .map_err(malformed)?;
        fields.insert(part.name().unwrap_or_default().to_owned(), value.into());
    }
    Err(malformed("too many fields"))
}

pub fn query<T: DeserializeOwned>(request: &HttpRequest) -> Result<T, WebError> {
    serde_urlencoded::from_str(request.query_string()).map_err(malformed)
}

fn malformed(cause: impl std::fmt::Display) -> WebError {
    WebError::Malformed(cause.to_string())
}

/// The value of an optional field: `None` if blank, and an error that names it if unreadable.
pub fn optional<T>(
    name: &'static str,
    text: &str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>, WebError> {
    let text = text.trim();
    if text.is_empty() {
        return Ok(None);
    }
    match read(text) {
        Some(value) => Ok(Some(value)),
        None => Err(WebError::BadField {
            name,
            text: text.into(),
        }),
    }
}

pub fn number<T: std::str::FromStr>(name: &'static str, text: &str) -> Result<Option<T>, WebError> {
    optional(name, text, |text| text.parse().ok())
}

pub fn yes_or_no(name: &'static str, text: &str) -> Result<Option<bool>, WebError> {
    optional(name, text, |text| {
        match text.to_ascii_lowercase().as_str() {
            "yes" => Some(true),
            "no" => Some(false),
            _ => None,
        }
    })
}

/// A size or a win length. Whatever is no whole number becomes zero, which the rules refuse in the right words.
pub fn board_number(text: &str) -> Option<i64> {
    match text.trim() {
        "" => None,
        text => Some(text.parse().unwrap_or(0)),
    }
}

pub fn cell(text: &str) -> Result<TypedCell, WebError> {
    TypedCell::parse(text).ok_or_else(|| WebError::NotACell(text.into()))
}

pub fn optional_cell(text: &str) -> Result<Option<TypedCell>, WebError> {
    if text.is_empty() {
        return Ok(None);
    }
    Ok(Some(cell(text)?))
}
