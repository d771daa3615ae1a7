//! A game, in words for whoever is looking at it.

use crate::{
    game::{Mark, Outcome, Rule},
    model::{
        Ending, Names, Opening, Opponent, PlayerId, PlayerResult, RecordDate, Seat, SeatedGame,
    },
    web::{language::Phrase, page::Page},
};

pub struct ShownGame<'a> {
    pub page: &'a Page,
    pub seated: SeatedGame,
    /// Whether the one looking is its owner.
    pub is_own: bool,
}

impl<'a> ShownGame<'a> {
    pub fn new(
        page: &'a Page,
        mut seated: SeatedGame,
        visitor: Option<&PlayerId>,
    ) -> ShownGame<'a> {
        seated.turn_to(visitor);
        ShownGame {
            page,
            is_own: seated.is_owned_by(visitor),
            seated,
        }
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
        let opening = self.seated.opening;
        if opening != Opening::Free {
            topics.push((opening.name(), self.page.opening_title(opening)));
        }
        topics
    }

    /// The date that its record gives.
    pub fn played_on(&self) -> Option<Phrase> {
        let phrase = self.page.say("record-played-on");
        Some(match self.seated.origin?.date? {
            RecordDate::Day(day) => phrase.with("date", self.page.day(day)),
            partial => phrase.with("date", partial.to_string()),
        })
    }

    /// What there is to say of the record that it was imported from.
    pub fn record_notes(&self) -> Vec<Phrase> {
        let is_inferred = self.seated.origin.is_some_and(|it| it.is_rule_inferred);
        let inference = is_inferred.then(|| self.page.say("record-rule-inferred"));
        self.played_on().into_iter().chain(inference).collect()
    }

    /// Whom it is against, or both people once one of them has a name.
    pub fn opponent(&self) -> Phrase {
        if self.seated.names.are_given() {
            let pair = self.page.say("names-pair");
            return pair
                .with("x", self.seat(Mark::X))
                .with("o", self.seat(Mark::O));
        }
        self.page.opponent(&self.seated.seats.opponent())
    }

    /// Whether one side, and only one, can be called "you".
    pub fn has_own_side(&self) -> bool {
        self.is_own && !self.seated.seats.are_shared()
    }

    pub fn own_side(&self) -> Option<Mark> {
        self.has_own_side().then(|| self.seated.owner_side())
    }

    pub fn friends_side(&self) -> Mark {
        !self.seated.owner_side()
    }

    /// Who plays `mark`.
    pub fn seat(&self, mark: Mark) -> Phrase {
        let page = self.page;
        if let Some(name) = &self.seated.names[mark] {
            return page.say("seat-named").with("name", name);
        }
        let seats = &self.seated.seats;
        match seats[mark] {
            Seat::Computer(bot) => page.opponent(&Opponent::Computer(bot)),
            Seat::Person(_) if seats.are_shared() && self.seated.swap2.is_some() => {
                self.swap_role(mark)
            }
            Seat::Person(_) if seats.are_shared() => match mark {
                Mark::X => page.say("seat-x"),
                Mark::O => page.say("seat-o"),
            },
            Seat::Free => page.say("seat-free"),
            Seat::Person(_) if self.is_own && mark == self.seated.owner_side() => {
                page.say("seat-you")
            }
            Seat::Person(_) | Seat::Former(_) if self.is_own => page.say("seat-friend"),
            Seat::Person(_) | Seat::Former(_) => page.say("seat-visitor"),
        }
    }

    /// Whose turn it is, where neither side is "you".
    pub fn turn(&self) -> Phrase {
        let mark = self.seated.seat_to_act();
        match (&self.seated.names[mark], self.seated.swap_step()) {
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
            return match &self.seated.names[mark] {
                Some(name) => page.say("result-named").with("name", name),
                None => page.say("result-mark").with("mark", mark),
            };
        }
        match self.seated.owner_result() {
            PlayerResult::Won => page.say("result-won"),
            PlayerResult::Drawn => page.say("result-drawn"),
            PlayerResult::Lost => page.say("result-lost"),
            PlayerResult::Playing => page.say("result-playing"),
        }
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Phrase> {
        let page = self.page;
        let line = self.seated.game.winning_line();
        let phrase = match self.seated.ending()? {
            Ending::NoLine => page.drawn_board(&self.seated.game),
            Ending::Agreement => page.say("ending-agreed"),
            Ending::Resignation { loser } => page
                .say("ending-resigned")
                .with("loser", loser)
                .with("mark", !loser),
            Ending::Time { loser } => page
                .say("ending-time")
                .with("loser", loser)
                .with("mark", !loser),
            Ending::Absence { loser } => page
                .say("ending-absence")
                .with("loser", loser)
                .with("mark", !loser),
            Ending::Foul => page
                .say("ending-foul")
                .with("cell", self.seated.game.moves().last()?)
                .with("foul", page.foul(self.seated.game.foul()?.kind)),
            Ending::Stated { winner: None } => page.say("ending-stated-draw"),
            Ending::Stated { winner: Some(mark) } => {
                page.say("ending-stated-win").with("mark", mark)
            }
            Ending::Line { winner } => page
                .say("ending-line")
                .with("mark", winner)
                .with("count", line.len())
                .with("from", line.first()?)
                .with("to", line.last()?),
        };
        Some(phrase)
    }
}

/// The hidden fields that give a new game these names.
pub fn name_fields(names: &Names) -> impl Iterator<Item = (&'static str, String)> {
    let fields = [("x_name", &names.x), ("o_name", &names.o)];
    fields
        .into_iter()
        .filter_map(|(field, name)| Some((field, name.as_ref()?.to_string())))
}
