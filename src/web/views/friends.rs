//! What a game between friends adds to the page of a game.

use jiff::Timestamp;

use super::{picture, shown_game::ShownGame};
use crate::{
    game::Mark,
    model::{Offer, Proposal, SeatedGame},
    web::i18n::Phrase,
};

/// How often a page without scripts loads again while it waits.
const REFRESH_SECONDS: u8 = 5;
const REFRESH_SECONDS_ON_THE_CLOCK: u8 = 2;

pub struct FriendView<'a> {
    shown: &'a ShownGame<'a>,
    seated: &'a SeatedGame,
    now: Timestamp,
}

pub struct ClockFace {
    pub milliseconds: u128,
    pub is_running: bool,
}

impl ClockFace {
    /// Rounded up, so that only a fallen flag reads 0:00.
    pub fn text(&self) -> String {
        let seconds = self.milliseconds.div_ceil(1000);
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

impl<'a> FriendView<'a> {
    pub fn of(shown: &'a ShownGame<'a>) -> Option<FriendView<'a>> {
        shown.seated.is_between_friends().then(|| FriendView {
            shown,
            seated: &shown.seated,
            now: Timestamp::now(),
        })
    }

    pub fn is_invitation(&self) -> bool {
        self.seated.free_side().is_some()
    }

    /// The whole address of the game, or of something below it.
    pub fn link(&self, suffix: &str) -> String {
        format!("{}{}", self.shown.page.origin(), self.shown.url(suffix))
    }

    pub fn picture_size(&self) -> (u32, u32) {
        (picture::WIDTH, picture::HEIGHT)
    }

    pub fn clock(&self, side: Mark) -> Option<ClockFace> {
        let clock = self.seated.clock()?;
        Some(ClockFace {
            milliseconds: clock.left(side, self.now).as_millis(),
            is_running: clock.is_running_for(side),
        })
    }

    pub fn time_control(&self) -> Phrase {
        let page = self.shown.page;
        let Some(control) = self.seated.options.clock else {
            return page.say("clock-untimed");
        };
        let terms = page
            .say("clock-terms")
            .with("time", page.language.time_span(control.seconds));
        terms.with("increment", control.increment_seconds)
    }

    /// Who invites, or who plays.
    pub fn preview_title(&self) -> Phrase {
        let page = self.shown.page;
        let who = match (
            self.is_invitation(),
            &self.seated.seats[self.shown.side].name,
        ) {
            (true, Some(name)) => page.say("invites-named").with("name", name),
            (true, None) => page.say("invites"),
            (false, _) => self.shown.opponent(),
        };
        let title = page.say("preview-title").with("who", who);
        title.with("rules", self.shown.rules())
    }

    /// For a tab that is not in view.
    pub fn title(&self) -> Phrase {
        if self.offer_to_answer().is_some() && !self.shown.is_own_turn() {
            self.shown.page.say("title-offer")
        } else if self.seated.is_over() {
            self.shown.result()
        } else if self.shown.is_own {
            self.headline()
        } else {
            self.preview_title()
        }
    }

    /// Of a game that is not over.
    pub fn headline(&self) -> Phrase {
        let page = self.shown.page;
        let is_named = self.seated.seats[self.seated.seat_to_act()].name.is_some();
        match (self.is_invitation(), self.shown.is_own) {
            (true, true) => page.say("turn-invite"),
            (true, false) => page.say("turn-invited"),
            _ if self.shown.is_own_turn() => page.say("turn-yours"),
            (false, true) if !is_named => page.say("turn-friend"),
            _ => self.shown.turn(),
        }
    }

    /// What has become of an offer, or of the friend.
    pub fn news(&self) -> Option<Phrase> {
        let page = self.shown.page;
        if !self.shown.is_own {
            return None;
        }
        if self.seated.seats[!self.shown.side].has_left() {
            return Some(page.say("friend-left"));
        }
        let offer = self.seated.offer?;
        let phrase = match (offer.by == self.shown.side, offer.is_declined) {
            (true, false) => page.say("offer-made"),
            (true, true) => page.say("offer-declined"),
            (false, false) => page.say("offer-received"),
            (false, true) => return None,
        };
        Some(phrase.with("proposal", offer.proposal.name()))
    }

    pub fn offer_to_answer(&self) -> Option<Offer> {
        self.offer_by(!self.shown.side)
    }

    pub fn own_offer(&self) -> Option<Offer> {
        self.offer_by(self.shown.side)
    }

    /// The last word of the address that makes or answers `offer`.
    pub fn route(&self, offer: &Offer) -> &'static str {
        match offer.proposal {
            Proposal::Draw => "draw",
            Proposal::Takeback => "undo",
            Proposal::Rematch => "rematch",
        }
    }

    pub fn can_offer(&self) -> bool {
        self.seated.seats.are_both_held() && self.seated.standing_offer().is_none()
    }

    pub fn rematch_url(&self) -> Option<String> {
        Some(self.shown.page.game_url(self.seated.rematch()?, ""))
    }

    pub fn can_claim(&self) -> bool {
        self.seated.can_claim(self.shown.side, self.now)
    }

    /// When the game can be ended, while that is yet to come.
    pub fn claim_note(&self) -> Option<Phrase> {
        self.seated.claimable_from(self.shown.side)?;
        let limit = self.seated.move_limit();
        let page = self.shown.page;
        let span = match limit.as_hours() / 24 {
            0 => page
                .say("span-minutes")
                .with("count", limit.as_mins() as u32),
            days => page.say("span-days").with("count", days as u32),
        };
        Some(page.say("claim-later").with("span", span))
    }

    /// Whether anything can still happen that the viewer did not do themselves.
    pub fn is_live(&self) -> bool {
        !self.seated.is_over() || self.seated.may_be_rematched()
    }

    /// `None` while the viewer has something to do, such as typing their name.
    pub fn refresh_seconds(&self) -> Option<u8> {
        let is_waiting = match (self.shown.is_own, self.is_invitation()) {
            _ if self.own_offer().is_some() => true,
            _ if self.seated.is_over() => false,
            (true, true) => true,
            (false, true) => false,
            (_, false) => !self.shown.is_own_turn(),
        };
        is_waiting.then(|| match self.seated.deadline() {
            Some(_) => REFRESH_SECONDS_ON_THE_CLOCK,
            None => REFRESH_SECONDS,
        })
    }

    /// `url`, made unlike the present address: with the same, a browser would only scroll.
    pub fn refresh_url(&self, url: &str) -> String {
        let (path, place) = url.split_at(url.find('#').unwrap_or(url.len()));
        format!("{path}?at={}{place}", self.now.as_second())
    }

    fn offer_by(&self, side: Mark) -> Option<Offer> {
        let offer = self.seated.standing_offer();
        offer.filter(|offer| self.shown.is_own && offer.by == side)
    }
}
