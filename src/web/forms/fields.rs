//! Reading forms and query strings.

use std::collections::HashMap;

use actix_multipart::Multipart;
use actix_web::{HttpMessage, HttpRequest};
use futures_util::{TryStreamExt, stream};
use serde::{Serialize, de::DeserializeOwned};
use url::form_urlencoded;

use crate::{
    notation::LARGEST_FILE,
    service::TypedCell,
    web::{
        error::WebError,
        limits::{Body, SMALL_BODY},
        session::{Identity, PAGE_PLAYER_FIELD},
    },
};

pub const LARGEST_BODY: usize = LARGEST_FILE;
/// Allows for an upload's boundaries and other fields, so that the limit is on the record itself.
const WRAPPING: usize = 4096;
const MOST_PARTS: usize = 16;
/// All other fields together have the small limit, in a form of any size.
const LONG_FIELDS: [&str; 3] = ["moves", "text", "file"];
/// In bytes of HTML. The longest game, with numbered moves, takes half of this.
const LONGEST_ECHO: usize = 256 << 10;

pub async fn form<T: DeserializeOwned>(request: &HttpRequest, limit: usize) -> Result<T, WebError> {
    let bytes = Body::read(request, limit).await?;
    if !is_form(request.content_type(), &bytes) {
        return Err(WebError::NotAForm);
    }
    let fields = form_urlencoded::parse(&bytes);
    check_lengths(fields.map(|(name, value)| (name, value.len())))?;
    if let Some((_, player)) =
        form_urlencoded::parse(&bytes).find(|(name, _)| name == PAGE_PLAYER_FIELD)
    {
        Identity::of(request).check_page(&player)?;
    }
    serde_urlencoded::from_bytes(&bytes).map_err(malformed)
}

/// Programs may send a form with no type, and curl labels even JSON as a form.
fn is_form(content_type: &str, body: &[u8]) -> bool {
    let types = ["", "application/x-www-form-urlencoded"];
    let has_type = types.iter().any(|it| it.eq_ignore_ascii_case(content_type));
    body.is_empty() || (has_type && !body.starts_with(b"{"))
}

fn check_lengths(fields: impl Iterator<Item = (impl AsRef<str>, usize)>) -> Result<(), WebError> {
    let short = fields.filter(|(name, _)| !LONG_FIELDS.contains(&name.as_ref()));
    let length: usize = short.map(|(name, value)| name.as_ref().len() + value).sum();
    if length > SMALL_BODY {
        return Err(WebError::TooLarge { limit: SMALL_BODY });
    }
    Ok(())
}

/// Whether a refusal may send `text` back. Sending only a part could be mistaken for the whole.
pub fn can_echo(text: &str) -> bool {
    let escaped = text.matches(['"', '\'', '&', '<', '>']).count();
    text.len() + escaped * "#34;".len() <= LONGEST_ECHO
}

/// The fields of a multipart form, or of a plain one, as bytes.
pub async fn upload(request: &HttpRequest) -> Result<HashMap<String, Vec<u8>>, WebError> {
    let content_type = request.content_type();
    if !content_type.eq_ignore_ascii_case("multipart/form-data") {
        let texts: HashMap<String, String> = form(request, LARGEST_BODY).await?;
        let fields = texts.into_iter().map(|(name, text)| (name, text.into()));
        return Ok(fields.collect());
    }
    let bytes = Body::read(request, LARGEST_BODY + WRAPPING).await?;
    let mut parts = Multipart::new(request.headers(), stream::iter([Ok(bytes)]));
    let mut fields: HashMap<String, Vec<u8>> = HashMap::new();
    for _ in 0..MOST_PARTS {
        let Some(mut part) = parts.try_next().await.map_err(malformed)? else {
            check_lengths(fields.iter().map(|(name, value)| (name, value.len())))?;
            if let Some(player) = fields.get(PAGE_PLAYER_FIELD) {
                Identity::of(request).check_page(&String::from_utf8_lossy(player))?;
            }
            return Ok(fields);
        };
        let value = part
            .bytes(LARGEST_BODY)
            .await
            .map_err(|_| WebError::TooLarge {
                limit: LARGEST_BODY,
            })?
            .map_err(malformed)?;
        fields.insert(part.name().unwrap_or_default().to_owned(), value.into());
    }
    Err(malformed("too many fields"))
}

pub fn query<T: DeserializeOwned>(request: &HttpRequest) -> Result<T, WebError> {
    serde_urlencoded::from_str(request.query_string()).map_err(malformed)
}

/// A query string with the fields of `form` that are not blank.
pub fn encoded(form: &impl Serialize) -> String {
    let whole = serde_urlencoded::to_string(form).unwrap_or_default();
    let filled = whole.split('&').filter(|pair| !pair.ends_with('='));
    filled.collect::<Vec<_>>().join("&")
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

pub fn parsed<T: std::str::FromStr>(name: &'static str, text: &str) -> Result<Option<T>, WebError> {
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
