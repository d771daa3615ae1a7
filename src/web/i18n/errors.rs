//! Why a request was refused, in words.

use super::language::{Language, Phrase, excerpt};
use crate::{
    game::{Cell, FoulKind},
    model::{BrowserRefusal, MOST_PLAYERS, Name, NameError, Opening, Refusal},
    notation::RecordError,
    service::{Damage, ServiceError},
    web::{error::WebError, limits::SMALL_BODY},
};

impl Language {
    /// A sentence for the player that names the cause.
    pub fn explain(self, error: &WebError) -> Phrase {
        match error {
            WebError::Service(error) => self.explain_service(error),
            WebError::NotACell(text) if text.trim().is_empty() => self.say("error-no-cell"),
            WebError::NotACell(text) => self.say("error-not-a-cell").with("text", excerpt(text)),
            WebError::NotAChoice => self.say("error-not-a-choice"),
            WebError::BadField { name, text } => self
                .say("error-bad-field")
                .with("name", name)
                .with("text", excerpt(text)),
            WebError::BadPosition(cause) => self.say("error-bad-position").with("cause", cause),
            WebError::Malformed(cause) => self.say("error-malformed").with("cause", cause),
            WebError::NoSuchPage => self.say("error-no-such-page"),
            WebError::NoSuchPuzzle => self.say("error-no-such-puzzle"),
            WebError::WrongMethod => self.say("error-wrong-method"),
            WebError::CrossSite => self.say("error-cross-site"),
            WebError::TooFast { seconds } => self.say("error-too-fast").with("seconds", seconds),
            WebError::OtherPlayer { playing, .. } => self
                .say("error-other-player")
                .with("name", self.player_name(playing.as_ref())),
            WebError::SignedOut => self.say("error-signed-out"),
            WebError::Unconfirmed => self.say("error-unconfirmed"),
            WebError::TooLarge { limit: SMALL_BODY } => self
                .say("error-form-too-large")
                .with("size", SMALL_BODY >> 10),
            WebError::TooLarge { .. } => self.say("error-too-large"),
            WebError::TooSlow => self.say("error-too-slow"),
            WebError::NotAForm => self.say("error-not-a-form"),
            WebError::StoredTooMuch { seconds } => self
                .say("error-stored-too-much")
                .with("minutes", seconds.div_ceil(60)),
            WebError::Full { seconds, .. } => {
                self.say("error-server-full").with("seconds", seconds)
            }
            WebError::Internal(_) => self.say("error-internal"),
        }
    }

    fn explain_service(self, error: &ServiceError) -> Phrase {
        match error {
            ServiceError::NoSuchGame => self.say("error-no-such-game"),
            ServiceError::Refused(refusal) => self.explain_refusal(refusal),
            ServiceError::Browser(BrowserRefusal::NotHere) => self.say("error-not-here"),
            ServiceError::Browser(BrowserRefusal::Full) => {
                self.say("error-browser-full").with("count", MOST_PLAYERS)
            }
            ServiceError::Browser(BrowserRefusal::VoidLink) => self.say("error-void-link"),
            ServiceError::Browser(BrowserRefusal::NameTaken(namesake)) => self
                .say("error-name-taken")
                .with("name", self.player_name(namesake.name.as_ref())),
            ServiceError::Browser(BrowserRefusal::DevicesChanged) => {
                self.say("error-devices-changed")
            }
            ServiceError::Browser(BrowserRefusal::LastWayIn) => self.say("error-last-way-in"),
            ServiceError::CyrillicCell { text, readings } => match readings[..] {
                [first, second] => self
                    .say("error-ambiguous-cell")
                    .with("text", excerpt(text))
                    .with("first", first)
                    .with("second", second),
                _ => self.say("error-cyrillic-cell").with("text", excerpt(text)),
            },
            ServiceError::Busy => self.say("error-busy"),
            ServiceError::TooMuchWork { seconds } => {
                self.say("error-too-much-work").with("seconds", seconds)
            }
            ServiceError::TooManyWaiting => self.say("error-crowded"),
            ServiceError::SearchFailed => self.say("error-search-failed"),
            ServiceError::ReadFailed(_) => self.say("error-internal"),
            ServiceError::Damaged(damage) => self.damage(damage),
            ServiceError::Store(_) => self.say("error-store"),
        }
    }

    fn explain_refusal(self, refusal: &Refusal) -> Phrase {
        match refusal {
            Refusal::NotYours => self.say("error-not-owner"),
            Refusal::Stale | Refusal::Repeated => self.say("error-stale"),
            Refusal::Forbidden(cell, foul) => self.forbidden(*cell, *foul),
            Refusal::Finished => self.say("error-finished"),
            Refusal::StillPlaying => self.say("error-still-playing"),
            Refusal::NotYourTurn => self.say("error-not-your-turn"),
            Refusal::NothingToUndo => self.say("error-nothing-to-undo"),
            Refusal::NoSeat => self.say("error-no-seat"),
            Refusal::Full => self.say("error-game-full"),
            Refusal::AlreadySeated => self.say("error-already-seated"),
            Refusal::FriendsTurn => self.say("error-friends-turn"),
            Refusal::FriendHasJoined => self.say("error-friend-has-joined"),
            Refusal::NoFriend => self.say("error-no-friend"),
            Refusal::NoOffer => self.say("error-no-offer"),
            Refusal::RematchTooSoon => self.say("error-rematch-too-soon"),
            Refusal::NotAbandoned => self.say("error-not-abandoned"),
            Refusal::NoHints => self.say("error-no-hints"),
            Refusal::NoHelp => self.say("error-no-help"),
            Refusal::NotImported => self.say("error-not-imported"),
            Refusal::Unreadable(illegal, rules) => self.say("error-unreadable").with(
                "cause",
                self.explain_record(&RecordError::Illegal(*illegal, *rules).into()),
            ),
            Refusal::NotBetweenFriends => self.say("error-not-between-friends"),
            Refusal::ChoiceDue => self.say("error-choice-due"),
            Refusal::NothingToChoose => self.say("error-nothing-to-choose"),
            Refusal::NoMoreStones => self.say("error-no-more-stones"),
            Refusal::SidesUnchosen => self.say("error-sides-unchosen"),
            Refusal::OpeningAfterMoves(opening) => self.opening_after_moves(*opening),
            Refusal::OffBoard(cell, rules) => self
                .say("error-off-board")
                .with("cell", cell)
                .with("size", rules.size()),
            Refusal::Taken(cell) => self.say("error-taken").with("cell", cell),
        }
    }

    pub fn explain_name(self, error: NameError) -> Phrase {
        match error {
            NameError::TooLong => self.say("fault-name-long").with("count", Name::LONGEST),
            NameError::ControlCharacter => self.say("fault-name-control"),
        }
    }

    pub fn opening_after_moves(self, opening: Opening) -> Phrase {
        self.say("fault-opening-moves")
            .with("opening", opening.name())
    }

    pub fn damage(self, damage: &Damage) -> Phrase {
        self.say("error-damaged")
            .with("table", damage.table)
            .with("row", &damage.row)
    }

    pub fn forbidden(self, cell: Cell, foul: FoulKind) -> Phrase {
        self.say("foul-refused")
            .with("cell", cell)
            .with("foul", self.foul(foul))
    }

    pub fn foul(self, foul: FoulKind) -> Phrase {
        match foul {
            FoulKind::Overline => self.say("foul-overline"),
            FoulKind::DoubleFour => self.say("foul-double-four"),
            FoulKind::DoubleThree => self.say("foul-double-three"),
        }
    }
}
