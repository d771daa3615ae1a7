//! Every way a request can fail, with its status and its words.

use actix_web::{ResponseError, http::StatusCode};

use super::language::{Language, Phrase, excerpt};
use crate::{game::Cell, service::ServiceError};

#[derive(Debug, thiserror::Error)]
pub enum WebError {
    #[error(transparent)]
    Service(#[from] ServiceError),
    #[error("not a cell")]
    NotACell(String),
    #[error("a cell in Cyrillic with no one reading")]
    CyrillicCell {
        text: String,
        readings: Option<[Cell; 2]>,
    },
    #[error("a bad value for {name}")]
    BadField { name: &'static str, text: String },
    #[error("a malformed request")]
    Malformed(String),
    #[error("no such page")]
    NoSuchPage,
    #[error("the wrong method")]
    WrongMethod,
    #[error("a post from another site")]
    CrossSite,
    #[error("a body over the limit")]
    TooLarge,
    #[error("over a rate limit")]
    TooFast { seconds: u32 },
    #[error("an internal error: {0}")]
    Internal(String),
}

impl From<askama::Error> for WebError {
    fn from(error: askama::Error) -> WebError {
        WebError::Internal(error.to_string())
    }
}

impl ResponseError for WebError {
    fn status_code(&self) -> StatusCode {
        use ServiceError as S;
        match self {
            WebError::Service(S::NoSuchGame) | WebError::NoSuchPage => StatusCode::NOT_FOUND,
            WebError::Service(S::NotOwner) | WebError::CrossSite => StatusCode::FORBIDDEN,
            WebError::Service(
                S::Stale | S::Finished | S::StillPlaying | S::NotYourTurn | S::NothingToUndo,
            ) => StatusCode::CONFLICT,
            WebError::Service(S::OffBoard(..) | S::Taken(_))
            | WebError::NotACell(_)
            | WebError::CyrillicCell { .. }
            | WebError::BadField { .. }
            | WebError::Malformed(_) => StatusCode::UNPROCESSABLE_ENTITY,
            WebError::Service(S::Busy | S::SearchFailed | S::Store(_)) => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            WebError::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            WebError::TooFast { .. } => StatusCode::TOO_MANY_REQUESTS,
            WebError::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            WebError::Internal(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl WebError {
    pub fn log_level(&self) -> log::Level {
        match self {
            WebError::Service(ServiceError::Busy) | WebError::CrossSite => log::Level::Warn,
            _ if self.status_code().is_server_error() => log::Level::Error,
            _ => log::Level::Debug,
        }
    }

    /// For a refusal that will pass by itself, the seconds to wait before sending the same again.
    pub fn retry_after(&self) -> Option<u32> {
        match self {
            WebError::TooFast { seconds } => Some(*seconds),
            WebError::Service(ServiceError::Busy) => Some(2),
            WebError::Service(ServiceError::Store(_)) => Some(5),
            _ => None,
        }
    }

    /// A sentence for the player that names the cause.
    pub fn explain(&self, language: Language) -> Phrase {
        let say = |key: &str| language.say(key);
        match self {
            WebError::Service(error) => match error {
                ServiceError::NoSuchGame => say("error-no-such-game"),
                ServiceError::NotOwner => say("error-not-owner"),
                ServiceError::Stale => say("error-stale"),
                ServiceError::Finished => say("error-finished"),
                ServiceError::StillPlaying => say("error-still-playing"),
                ServiceError::NotYourTurn => say("error-not-your-turn"),
                ServiceError::NothingToUndo => say("error-nothing-to-undo"),
                ServiceError::OffBoard(cell, rules) => say("error-off-board")
                    .with("cell", cell)
                    .with("size", rules.size()),
                ServiceError::Taken(cell) => say("error-taken").with("cell", cell),
                ServiceError::Busy => say("error-busy"),
                ServiceError::SearchFailed => say("error-search-failed"),
                ServiceError::Store(_) => say("error-store"),
            },
            WebError::NotACell(text) if text.trim().is_empty() => say("error-no-cell"),
            WebError::NotACell(text) => say("error-not-a-cell").with("text", excerpt(text)),
            WebError::CyrillicCell {
                text,
                readings: Some([first, second]),
            } => say("error-ambiguous-cell")
                .with("text", excerpt(text))
                .with("first", first)
                .with("second", second),
            WebError::CyrillicCell {
                text,
                readings: None,
            } => say("error-cyrillic-cell").with("text", excerpt(text)),
            WebError::BadField { name, text } => say("error-bad-field")
                .with("name", name)
                .with("text", excerpt(text)),
            WebError::Malformed(cause) => say("error-malformed").with("cause", cause),
            WebError::NoSuchPage => say("error-no-such-page"),
            WebError::WrongMethod => say("error-wrong-method"),
            WebError::CrossSite => say("error-cross-site"),
            WebError::TooFast { seconds } => say("error-too-fast").with("seconds", seconds),
            WebError::TooLarge => say("error-too-large"),
            WebError::Internal(_) => say("error-internal"),
        }
    }
}
