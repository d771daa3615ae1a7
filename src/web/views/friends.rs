//! What a game between friends adds to the page of a game.

use jiff::Timestamp;
use url::{Host, Url};

use super::{ShownGame, picture};
use crate::{
    game::Mark,
    model::{Offer, Proposal, Seat, SeatedGame},
    web::language::Phrase,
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
        format!("{}{}", self.shown.page.origin, self.shown.url(suffix))
    }

    pub fn picture_size(&self) -> (u32, u32) {
        (picture::WIDTH, picture::HEIGHT)
    }

    /// Whether the link would lead a friend to their own computer.
    pub fn is_link_local(&self) -> bool {
        let url = Url::parse(&self.shown.page.origin);
        url.is_ok_and(|url| match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        })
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
        let Some(clock) = self.seated.clock() else {
            return page.say("clock-untimed");
        };
        let time = match clock.control.seconds {
            seconds if seconds % 60 == 0 => page.say("span-minutes").with("count", seconds / 60),
            seconds => page.say("span-seconds").with("count", seconds),
        };
        let terms = page.say("clock-terms").with("time", time);
        terms.with("increment", clock.control.increment_seconds)
    }

    /// Who invites, or who plays.
    pub fn preview_title(&self) -> Phrase {
        let page = self.shown.page;
        let who = match (self.is_invitation(), &self.seated.names[self.own_side()]) {
            (true, Some(name)) => page.say("invites-named").with("name", name),
            (true, None) => page.say("invites"),
            (false, _) => self.shown.opponent(),
        };
        let title = page.say("preview-title").with("who", who);
        title.with("rules", self.shown.rules())
    }

    /// For a tab that is not in view.
    pub fn title(&self) -> Phrase {
        if self.offer_to_answer().is_some() && !self.is_own_turn() {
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
        let is_named = self.seated.names[self.seated.seat_to_act()].is_some();
        match (self.is_invitation(), self.shown.is_own) {
            (true, true) => page.say("turn-invite"),
            (true, false) => page.say("turn-invited"),
            _ if self.is_own_turn() => page.say("turn-yours"),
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
        if let Seat::Former(_) = self.seated.seats[!self.own_side()] {
            return Some(page.say("friend-left"));
        }
        let offer = self.seated.friends.as_ref()?.offer?;
        let phrase = match (offer.by == self.own_side(), offer.is_declined) {
            (true, false) => page.say("offer-made"),
            (true, true) => page.say("offer-declined"),
            (false, false) => page.say("offer-received"),
            (false, true) => return None,
        };
        Some(phrase.with("proposal", offer.proposal.name()))
    }

    pub fn offer_to_answer(&self) -> Option<Offer> {
        self.offer_by(!self.own_side())
    }

    pub fn own_offer(&self) -> Option<Offer> {
        self.offer_by(self.own_side())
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
        self.seated.can_claim(self.own_side(), self.now)
    }

    /// When the game can be ended, while that is yet to come.
    pub fn claim_note(&self) -> Option<Phrase> {
        self.seated.claimable_from(self.own_side())?;
        let patience = self.seated.patience();
        let page = self.shown.page;
        let span = match patience.as_hours() / 24 {
            0 => page
                .say("span-minutes")
                .with("count", patience.as_mins() as u32),
            days => page.say("span-days").with("count", days as u32),
        };
        Some(page.say("claim-later").with("span", span))
    }

    /// Whether anything can still happen that the one looking did not do themselves.
    pub fn is_live(&self) -> bool {
        let may_be_rematched = self.seated.seats.are_both_held() && self.seated.rematch().is_none();
        !self.seated.is_over() || (self.shown.is_own && may_be_rematched)
    }

    /// `None` while the one looking has something to do, such as typing their name.
    pub fn refresh_seconds(&self) -> Option<u8> {
        let is_waiting = match (self.shown.is_own, self.is_invitation()) {
            _ if self.own_offer().is_some() => true,
            _ if self.seated.is_over() => false,
            (true, true) => true,
            (false, true) => false,
            (_, false) => !self.is_own_turn(),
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

    fn is_own_turn(&self) -> bool {
        self.shown.is_own && !self.seated.is_over() && self.seated.is_owner_to_move()
    }

    fn own_side(&self) -> Mark {
        self.seated.owner_side()
    }
}
