//! Every way a request can fail, with its status. `i18n` has the words.

use actix_web::{ResponseError, http::StatusCode};

use crate::{
    game::Cell,
    model::{BrowserRefusal, Name, PlayerId, Refusal},
    service::ServiceError,
};

#[derive(Debug, thiserror::Error)]
pub enum WebError {
    #[error(transparent)]
    Service(#[from] ServiceError),
    #[error("not a cell")]
    NotACell(String),
    #[error("not a choice of swap2")]
    NotAChoice,
    #[error("a bad value for {name}")]
    BadField { name: &'static str, text: String },
    /// With the reason, in the page's language.
    #[error("a bad position")]
    BadPosition(String),
    #[error("a malformed request")]
    Malformed(String),
    #[error("no such page")]
    NoSuchPage,
    #[error("no such puzzle")]
    NoSuchPuzzle,
    #[error("the wrong method")]
    WrongMethod,
    #[error("a post from another site")]
    CrossSite,
    #[error("a post from another player's page")]
    OtherPlayer {
        playing: Option<Name>,
        page_player: PlayerId,
    },
    #[error("a post from a browser that was signed out")]
    SignedOut,
    #[error("a delete that is not confirmed")]
    Unconfirmed,
    #[error("a body over the limit")]
    TooLarge { limit: usize },
    #[error("a body that did not arrive in time")]
    TooSlow,
    #[error("a body that is not a form")]
    NotAForm,
    #[error("over a day's storage")]
    StoredTooMuch { seconds: u32 },
    #[error("no capacity for more {budget}")]
    Full { budget: &'static str, seconds: u32 },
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

impl From<BrowserRefusal> for WebError {
    fn from(refusal: BrowserRefusal) -> WebError {
        WebError::Service(refusal.into())
    }
}

impl ResponseError for WebError {
    fn status_code(&self) -> StatusCode {
        match self {
            WebError::Service(error) => service_status(error),
            WebError::NotACell(_)
            | WebError::NotAChoice
            | WebError::BadField { .. }
            | WebError::BadPosition(_)
            | WebError::Malformed(_) => StatusCode::UNPROCESSABLE_ENTITY,
            WebError::NoSuchPage | WebError::NoSuchPuzzle => StatusCode::NOT_FOUND,
            WebError::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            WebError::CrossSite | WebError::SignedOut => StatusCode::FORBIDDEN,
            WebError::OtherPlayer { .. } => StatusCode::CONFLICT,
            WebError::Unconfirmed => StatusCode::UNPROCESSABLE_ENTITY,
            WebError::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            WebError::TooSlow => StatusCode::REQUEST_TIMEOUT,
            WebError::NotAForm => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            WebError::Full { .. } => StatusCode::SERVICE_UNAVAILABLE,
            WebError::TooFast { .. } | WebError::StoredTooMuch { .. } => {
                StatusCode::TOO_MANY_REQUESTS
            }
            WebError::Internal(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

fn service_status(error: &ServiceError) -> StatusCode {
    match error {
        ServiceError::NoSuchGame => StatusCode::NOT_FOUND,
        ServiceError::Refused(refusal) => refusal_status(refusal),
        ServiceError::Browser(BrowserRefusal::NotHere) => StatusCode::FORBIDDEN,
        ServiceError::Browser(BrowserRefusal::VoidLink) => StatusCode::NOT_FOUND,
        ServiceError::Browser(_) => StatusCode::CONFLICT,
        ServiceError::CyrillicCell { .. } => StatusCode::UNPROCESSABLE_ENTITY,
        ServiceError::TooMuchWork { .. } => StatusCode::TOO_MANY_REQUESTS,
        ServiceError::Busy
        | ServiceError::TooManyWaiting
        | ServiceError::SearchFailed
        | ServiceError::Store(_) => StatusCode::SERVICE_UNAVAILABLE,
        ServiceError::Damaged(_) | ServiceError::ReadFailed(_) => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

fn refusal_status(refusal: &Refusal) -> StatusCode {
    match refusal {
        Refusal::NotYours | Refusal::NoSeat => StatusCode::FORBIDDEN,
        Refusal::OffBoard(..)
        | Refusal::Taken(_)
        | Refusal::Forbidden(..)
        | Refusal::Unreadable(..)
        | Refusal::OpeningAfterMoves(_) => StatusCode::UNPROCESSABLE_ENTITY,
        // All the others are about the state that the game is in.
        _ => StatusCode::CONFLICT,
    }
}

impl WebError {
    /// Whether a move is refused only because that same move has already been played.
    pub fn is_repeat(&self) -> bool {
        matches!(
            self,
            WebError::Service(ServiceError::Refused(Refusal::Repeated))
        )
    }

    /// The cell of a move that is refused as a foul.
    pub fn forbidden_cell(&self) -> Option<Cell> {
        match self {
            WebError::Service(ServiceError::Refused(Refusal::Forbidden(cell, _))) => Some(*cell),
            _ => None,
        }
    }

    /// Whether the same page is of use for another try, with other input or after a while.
    pub fn can_try_again(&self) -> bool {
        self.status_code() == StatusCode::UNPROCESSABLE_ENTITY || self.retry_after().is_some()
    }

    pub fn log_level(&self) -> log::Level {
        match self {
            // The queue logs a whole stretch of overload in two lines.
            WebError::Service(ServiceError::Busy) => log::Level::Debug,
            WebError::Service(ServiceError::TooManyWaiting) | WebError::CrossSite => {
                log::Level::Warn
            }
            // The budget says so itself, once for a whole flood.
            WebError::Full { .. } => log::Level::Debug,
            _ if self.status_code().is_server_error() => log::Level::Error,
            _ => log::Level::Debug,
        }
    }

    /// For a refusal that will pass by itself, the seconds to wait before sending the same again.
    pub fn retry_after(&self) -> Option<u32> {
        match self {
            WebError::TooFast { seconds }
            | WebError::StoredTooMuch { seconds }
            | WebError::Service(ServiceError::TooMuchWork { seconds })
            | WebError::Full { seconds, .. } => Some(*seconds),
            WebError::Service(ServiceError::Busy | ServiceError::TooManyWaiting) => Some(2),
            WebError::Service(ServiceError::Store(_)) => Some(5),
            _ => None,
        }
    }
}
