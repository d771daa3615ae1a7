//! News of a rematch, for a friend who has gone on to the game's replay or review.

use askama::Template;
use jiff::{SignedDuration, Timestamp};

use super::shown_game::ShownGame;
use crate::model::Proposal;

/// How long after its end a game's pages keep asking whether a rematch has been offered.
const ASKS_FOR: SignedDuration = SignedDuration::from_hours(1);

#[derive(Template)]
#[template(path = "parts/rematch.html")]
pub struct RematchNote<'a> {
    shown: &'a ShownGame<'a>,
}

impl<'a> RematchNote<'a> {
    /// `None` unless it is a finished game between friends.
    pub fn of(shown: &'a ShownGame<'a>) -> Option<RematchNote<'a>> {
        let seated = &shown.seated;
        (seated.is_between_friends() && seated.is_over()).then_some(RematchNote { shown })
    }

    fn is_offered(&self) -> bool {
        let shown = self.shown;
        shown.is_own && shown.seated.is_offered_by(!shown.side, Proposal::Rematch)
    }

    fn may_change(&self) -> bool {
        let seated = &self.shown.seated;
        let is_recent = |since: Timestamp| Timestamp::now().duration_since(since) < ASKS_FOR;
        let has_just_ended = seated.friends().is_some_and(|it| is_recent(it.turn_since));
        seated.may_be_rematched() && (has_just_ended || seated.standing_offer().is_some())
    }
}
