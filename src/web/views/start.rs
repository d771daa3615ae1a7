//! A button that starts a game. It says what it starts, and leaves the saved settings alone.

use super::shown_game::name_fields;
use crate::{
    game::{Mark, Outcome, Rules},
    model::{GameId, Names, Opening, Opponent, Pace, SeatedGame},
    web::{
        language::Phrase,
        page::Page,
        rule_form::{opening_field, rule_field},
    },
};

pub struct StartButton<'a> {
    rules: Rules,
    opening: Opening,
    opponent: Opponent,
    side: Mark,
    pace: Option<Pace>,
    names: Names,
    /// A game, and how many of its moves to start from.
    position: Option<(&'a GameId, usize)>,
}

impl<'a> StartButton<'a> {
    /// From the empty board, as X.
    pub fn new(rules: Rules, opponent: Opponent) -> StartButton<'a> {
        StartButton {
            rules,
            opening: Opening::Free,
            opponent,
            side: Mark::X,
            pace: None,
            names: Names::default(),
            position: None,
        }
    }

    /// Another game that begins as `seated` did, unless it began already over.
    pub fn like(seated: &'a SeatedGame) -> StartButton<'a> {
        let has_position =
            seated.is_from_position() && seated.game.at(seated.given).outcome() == Outcome::Playing;
        StartButton {
            rules: seated.game.rules(),
            opening: seated.opening,
            opponent: seated.seats.opponent(),
            side: seated.starting_side(),
            pace: seated.effort.map(|effort| effort.pace),
            names: seated.starting_names(),
            position: has_position.then_some((&seated.id, seated.given)),
        }
    }

    #[must_use]
    pub fn at_pace(mut self, pace: Pace) -> StartButton<'a> {
        self.pace = Some(pace);
        self
    }

    #[must_use]
    pub fn with_sides_swapped(mut self) -> StartButton<'a> {
        if self.opponent != Opponent::Human {
            self.side = !self.side;
        }
        self.names = self.names.swapped();
        self
    }

    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let mut fields = vec![
            ("size", self.rules.size().to_string()),
            ("win_length", self.rules.win_length().to_string()),
            ("opponent", self.opponent.name().into()),
            ("side", self.side.name().into()),
            ("via", "button".into()),
        ];
        fields.extend(rule_field(self.rules));
        fields.extend(opening_field(self.opening));
        fields.extend(self.pace.map(|pace| ("pace", pace.name().into())));
        fields.extend(name_fields(&self.names));
        if let Some((game, ply)) = self.position {
            fields.push(("game", game.to_string()));
            fields.push(("ply", ply.to_string()));
        }
        fields
    }

    /// The opponent, the side and the position, in a few words.
    pub fn terms(&self, page: &Page) -> Phrase {
        let mut terms = page.opponent(&self.opponent);
        let is_swap2 = self.opening == Opening::Swap2;
        if self.opponent != Opponent::Human {
            let with_side = if is_swap2 {
                page.say("start-swap2")
            } else {
                page.say("start-side")
            };
            terms = with_side.with("opponent", terms).with("mark", self.side);
        } else if let Some(name) = &self.names.x {
            let named = if is_swap2 {
                page.say("start-opener")
            } else {
                page.say("start-named")
            };
            terms = named.with("name", name);
        }
        if self.position.is_some() {
            terms = page.say("start-position").with("terms", terms);
        }
        terms
    }
}
