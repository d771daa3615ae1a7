//! Every way a request can fail, with its status and its words.

use actix_web::{ResponseError, http::StatusCode};

use super::{
    body::SMALL_BODY,
    language::{Phrase, excerpt},
    page::Page,
};
use crate::{
    game::Cell,
    model::{BrowserRefusal, MOST_PLAYERS, Refusal},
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
    OtherPlayer,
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
    #[error("no room for more {budget}")]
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
            WebError::CrossSite => StatusCode::FORBIDDEN,
            WebError::OtherPlayer => StatusCode::CONFLICT,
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
        ServiceError::Browser(BrowserRefusal::Full) => StatusCode::CONFLICT,
        ServiceError::Browser(BrowserRefusal::VoidLink) => StatusCode::NOT_FOUND,
        ServiceError::CyrillicCell { .. } => StatusCode::UNPROCESSABLE_ENTITY,
        ServiceError::Busy
        | ServiceError::Crowded
        | ServiceError::SearchFailed
        | ServiceError::Store(_) => StatusCode::SERVICE_UNAVAILABLE,
        ServiceError::Damaged(_) | ServiceError::ReadFailed(_) => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

fn refusal_status(refusal: &Refusal) -> StatusCode {
    match refusal {
        Refusal::NotYours | Refusal::NoSeat => StatusCode::FORBIDDEN,
        Refusal::Stale
        | Refusal::Repeated
        | Refusal::Finished
        | Refusal::StillPlaying
        | Refusal::NotYourTurn
        | Refusal::Full
        | Refusal::AlreadySeated
        | Refusal::FriendsTurn
        | Refusal::NoFriend
        | Refusal::NoOffer
        | Refusal::RematchTooSoon
        | Refusal::NotAbandoned
        | Refusal::NoHints
        | Refusal::NotBetweenFriends
        | Refusal::ChoiceDue
        | Refusal::NothingToChoose
        | Refusal::NoMoreStones
        | Refusal::SidesUnchosen
        | Refusal::NothingToUndo => StatusCode::CONFLICT,
        Refusal::OffBoard(..)
        | Refusal::Taken(_)
        | Refusal::Forbidden(..)
        | Refusal::OpeningAfterMoves(_) => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

impl WebError {
    /// Whether it refuses a move only because that very move has been played.
    pub fn is_repeat(&self) -> bool {
        matches!(
            self,
            WebError::Service(ServiceError::Refused(Refusal::Repeated))
        )
    }

    /// The cell of a move that it refuses as a foul.
    pub fn forbidden_cell(&self) -> Option<Cell> {
        match self {
            WebError::Service(ServiceError::Refused(Refusal::Forbidden(cell, _))) => Some(*cell),
            _ => None,
        }
    }

    pub fn log_level(&self) -> log::Level {
        match self {
            // The queue logs a whole spell of these in two lines.
            WebError::Service(ServiceError::Busy) => log::Level::Debug,
            WebError::Service(ServiceError::Crowded) | WebError::CrossSite => log::Level::Warn,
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
            | WebError::Full { seconds, .. } => Some(*seconds),
            WebError::Service(ServiceError::Busy | ServiceError::Crowded) => Some(2),
            WebError::Service(ServiceError::Store(_)) => Some(5),
            _ => None,
        }
    }

    /// A sentence for the player that names the cause.
    pub fn explain(&self, page: &Page) -> Phrase {
        match self {
            WebError::Service(error) => explain_service(error, page),
            WebError::NotACell(text) if text.trim().is_empty() => page.say("error-no-cell"),
            WebError::NotACell(text) => page.say("error-not-a-cell").with("text", excerpt(text)),
            WebError::NotAChoice => page.say("error-not-a-choice"),
            WebError::BadField { name, text } => page
                .say("error-bad-field")
                .with("name", name)
                .with("text", excerpt(text)),
            WebError::BadPosition(cause) => page.say("error-bad-position").with("cause", cause),
            WebError::Malformed(cause) => page.say("error-malformed").with("cause", cause),
            WebError::NoSuchPage => page.say("error-no-such-page"),
            WebError::NoSuchPuzzle => page.say("error-no-such-puzzle"),
            WebError::WrongMethod => page.say("error-wrong-method"),
            WebError::CrossSite => page.say("error-cross-site"),
            WebError::TooFast { seconds } => page.say("error-too-fast").with("seconds", seconds),
            WebError::OtherPlayer => page.say("error-other-player").with("name", page.own_name()),
            WebError::Unconfirmed => page.say("error-unconfirmed"),
            WebError::TooLarge { limit: SMALL_BODY } => page
                .say("error-form-too-large")
                .with("size", SMALL_BODY >> 10),
            WebError::TooLarge { .. } => page.say("error-too-large"),
            WebError::TooSlow => page.say("error-too-slow"),
            WebError::NotAForm => page.say("error-not-a-form"),
            WebError::StoredTooMuch { seconds } => page
                .say("error-stored-too-much")
                .with("minutes", seconds.div_ceil(60)),
            WebError::Full { seconds, .. } => {
                page.say("error-server-full").with("seconds", seconds)
            }
            WebError::Internal(_) => page.say("error-internal"),
        }
    }
}

fn explain_service(error: &ServiceError, page: &Page) -> Phrase {
    match error {
        ServiceError::NoSuchGame => page.say("error-no-such-game"),
        ServiceError::Refused(refusal) => explain_refusal(refusal, page),
        ServiceError::Browser(BrowserRefusal::NotHere) => page.say("error-not-here"),
        ServiceError::Browser(BrowserRefusal::Full) => {
            page.say("error-browser-full").with("count", MOST_PLAYERS)
        }
        ServiceError::Browser(BrowserRefusal::VoidLink) => page.say("error-void-link"),
        ServiceError::CyrillicCell { text, readings } => match readings[..] {
            [first, second] => page
                .say("error-ambiguous-cell")
                .with("text", excerpt(text))
                .with("first", first)
                .with("second", second),
            _ => page.say("error-cyrillic-cell").with("text", excerpt(text)),
        },
        ServiceError::Busy => page.say("error-busy"),
        ServiceError::Crowded => page.say("error-crowded"),
        ServiceError::SearchFailed => page.say("error-search-failed"),
        ServiceError::ReadFailed(_) => page.say("error-internal"),
        ServiceError::Damaged(damage) => page.damage(damage),
        ServiceError::Store(_) => page.say("error-store"),
    }
}

fn explain_refusal(refusal: &Refusal, page: &Page) -> Phrase {
    match refusal {
        Refusal::NotYours => page.say("error-not-owner"),
        Refusal::Stale | Refusal::Repeated => page.say("error-stale"),
        Refusal::Forbidden(cell, foul) => page.forbidden(*cell, *foul),
        Refusal::Finished => page.say("error-finished"),
        Refusal::StillPlaying => page.say("error-still-playing"),
        Refusal::NotYourTurn => page.say("error-not-your-turn"),
        Refusal::NothingToUndo => page.say("error-nothing-to-undo"),
        Refusal::NoSeat => page.say("error-no-seat"),
        Refusal::Full => page.say("error-game-full"),
        Refusal::AlreadySeated => page.say("error-already-seated"),
        Refusal::FriendsTurn => page.say("error-friends-turn"),
        Refusal::NoFriend => page.say("error-no-friend"),
        Refusal::NoOffer => page.say("error-no-offer"),
        Refusal::RematchTooSoon => page.say("error-rematch-too-soon"),
        Refusal::NotAbandoned => page.say("error-not-abandoned"),
        Refusal::NoHints => page.say("error-no-hints"),
        Refusal::NotBetweenFriends => page.say("error-not-between-friends"),
        Refusal::ChoiceDue => page.say("error-choice-due"),
        Refusal::NothingToChoose => page.say("error-nothing-to-choose"),
        Refusal::NoMoreStones => page.say("error-no-more-stones"),
        Refusal::SidesUnchosen => page.say("error-sides-unchosen"),
        Refusal::OpeningAfterMoves(opening) => page.opening_after_moves(*opening),
        Refusal::OffBoard(cell, rules) => page
            .say("error-off-board")
            .with("cell", cell)
            .with("size", rules.size()),
        Refusal::Taken(cell) => page.say("error-taken").with("cell", cell),
    }
}
