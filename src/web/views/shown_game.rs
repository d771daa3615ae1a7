//! A game, in words for whoever is looking at it.

use super::page::Page;
use crate::{
    game::{Mark, Outcome, Rule},
    model::{Ending, Occupant, Opening, PlayerResult, Profile, RecordDate, SeatedGame, Settlement},
    web::i18n::Phrase,
};

pub struct ShownGame<'a> {
    pub page: &'a Page,
    pub seated: SeatedGame,
    /// The viewer's side; for an onlooker, that of the player who started the game.
    pub side: Mark,
    /// Whether the viewer has a seat.
    pub is_own: bool,
}

impl<'a> ShownGame<'a> {
    pub fn new(page: &'a Page, seated: SeatedGame) -> ShownGame<'a> {
        let viewer = page.identity.player();
        ShownGame {
            page,
            side: seated.side_for(viewer),
            is_own: seated.seats.side_of(viewer).is_some(),
            seated,
        }
    }

    pub fn own_result(&self) -> PlayerResult {
        self.seated.result_for(self.side)
    }

    /// Whether the next move or choice is the viewer's.
    pub fn is_own_turn(&self) -> bool {
        self.is_own && !self.seated.is_over() && self.seated.is_to_act(self.side)
    }

    /// For an onlooker: the player on this browser who has a seat.
    pub fn other_player_here(&self) -> Option<&Profile> {
        let mut players = self.page.identity.players();
        players.find(|it| !self.is_own && self.seated.seats.side_of(&it.id).is_some())
    }

    /// Why an onlooker cannot play, if one of the game's players is or was on this browser.
    pub fn why_not_seated(&self) -> Option<Phrase> {
        let page = self.page;
        if let Some(player) = self.other_player_here() {
            let words = page
                .say("watching-other-player")
                .with("playing", page.own_name());
            return Some(words.with("name", page.player_name(player.name.as_ref())));
        }
        let mut signed_out = page.identity.signed_out().iter();
        let was_here = signed_out.any(|it| self.seated.seats.side_of(it).is_some());
        (was_here && !self.is_own).then(|| page.say("signed-out-here"))
    }

    pub fn url(&self, suffix: &str) -> String {
        self.page.game_url(&self.seated.id, suffix)
    }

    pub fn rules(&self) -> Phrase {
        self.page.rules(self.seated.game.rules())
    }

    /// The parts of the help that its rule and opening call for: each one's anchor and title.
    pub fn help_topics(&self) -> Vec<(&'static str, Phrase)> {
        let mut topics = Vec::new();
        let rule = self.seated.game.rules().rule();
        if rule != Rule::Freestyle && Rule::OFFERED.contains(&rule) {
            topics.push((rule.name(), self.page.rule_title(rule)));
        }
        let opening = self.seated.options.opening;
        if opening != Opening::Free {
            topics.push((opening.name(), self.page.opening_title(opening)));
        }
        topics
    }

    /// The date that its record gives.
    pub fn played_on(&self) -> Option<Phrase> {
        let phrase = self.page.say("record-played-on");
        Some(match self.seated.origin()?.date? {
            RecordDate::Day(day) => phrase.with("date", self.page.day(day)),
            partial => phrase.with("date", partial.to_string()),
        })
    }

    /// Whom it is against, or both people once one of them has a name.
    pub fn opponent(&self) -> Phrase {
        if self.seated.seats.names().are_given() {
            let pair = self.page.say("names-pair");
            return pair
                .with("x", self.seat(Mark::X))
                .with("o", self.seat(Mark::O));
        }
        self.page.opponent(&self.seated.options.opponent)
    }

    /// Whether one side, and only one, can be called "you".
    pub fn has_own_side(&self) -> bool {
        self.is_own && !self.seated.seats.are_shared()
    }

    pub fn own_side(&self) -> Option<Mark> {
        self.has_own_side().then_some(self.side)
    }

    pub fn opponents_side(&self) -> Mark {
        !self.side
    }

    /// Who plays `mark`.
    pub fn seat(&self, mark: Mark) -> Phrase {
        let page = self.page;
        if let Some(name) = &self.seated.seats[mark].name {
            return page.say("seat-named").with("name", name);
        }
        let seats = &self.seated.seats;
        match seats[mark].occupant {
            Occupant::Computer => page.opponent(&self.seated.options.opponent),
            Occupant::Free => page.say("seat-free"),
            _ if seats.are_shared() && self.seated.swap2.is_some() => self.swap_role(mark),
            _ if seats.are_shared() && mark == Mark::X => page.say("seat-x"),
            _ if seats.are_shared() => page.say("seat-o"),
            _ if self.is_own && mark == self.side => page.say("seat-you"),
            _ if self.is_own => page.say("seat-friend"),
            _ => page.say("seat-visitor"),
        }
    }

    /// Whose turn it is, where neither side is "you".
    pub fn turn(&self) -> Phrase {
        let mark = self.seated.seat_to_act();
        match (&self.seated.seats[mark].name, self.seated.swap_step()) {
            (Some(name), _) => self.page.say("turn-named").with("name", name),
            (None, Some(_)) => self.swap_role(mark),
            (None, None) => self.page.say("turn-mark").with("mark", mark),
        }
    }

    /// The result in a word or two.
    pub fn result(&self) -> Phrase {
        let page = self.page;
        if let Outcome::Won(mark) = self.seated.outcome()
            && !self.has_own_side()
        {
            return match &self.seated.seats[mark].name {
                None if !self.seated.are_sides_chosen() => page
                    .say("result-named")
                    .with("name", self.swap_role(mark).to_string()),
                Some(name) => page.say("result-named").with("name", name),
                None => page.say("result-mark").with("mark", mark),
            };
        }
        page.result(self.own_result())
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Phrase> {
        let page = self.page;
        let line = self.seated.game.winning_line();
        let phrase = match self.seated.ending()? {
            Ending::NoLine => page.drawn_board(&self.seated.game),
            Ending::Settled(settlement) => self.settlement(settlement),
            Ending::Foul => page
                .say("ending-foul")
                .with("cell", self.seated.game.moves().last()?)
                .with("foul", page.language.foul(self.seated.game.foul()?.kind)),
            Ending::Line { winner } => page
                .say("ending-line")
                .with("mark", winner)
                .with("count", line.len())
                .with("from", line.first()?)
                .with("to", line.last()?),
        };
        Some(phrase)
    }

    fn settlement(&self, settlement: Settlement) -> Phrase {
        let page = self.page;
        let (phrase, loser) = match settlement {
            Settlement::DrawAgreed => return page.say("ending-agreed"),
            Settlement::Stated(None) => return page.say("ending-stated-draw"),
            Settlement::Stated(Some(winner)) => (page.say("ending-stated-win"), !winner),
            Settlement::Resigned(loser) if !self.seated.are_sides_chosen() => {
                return page
                    .say("ending-resigned-unchosen")
                    .with("name", self.swap_role(loser));
            }
            Settlement::Resigned(loser) => (page.say("ending-resigned"), loser),
            Settlement::OutOfTime(loser) => (page.say("ending-time"), loser),
            Settlement::Abandoned(loser) => (page.say("ending-absence"), loser),
            Settlement::DrawnOnTime(late) => (page.say("ending-time-draw"), late),
        };
        phrase.with("loser", loser).with("mark", !loser)
    }
}
