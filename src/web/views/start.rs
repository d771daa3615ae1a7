//! A button that starts a game. It says what it starts, and leaves the saved settings alone.

use super::page::Page;
use crate::{
    game::{Mark, Outcome},
    model::{GameId, GameOptions, Opening, Opponent, Pace, SeatedGame, Settings},
    web::{forms::SettingsForm, i18n::Phrase},
};

pub struct StartButton<'a> {
    settings: Settings,
    /// A game, and how many of its moves to start from.
    position: Option<(&'a GameId, usize)>,
}

impl<'a> StartButton<'a> {
    /// From the empty board, as X.
    pub fn new(options: GameOptions) -> StartButton<'a> {
        StartButton {
            settings: options.into(),
            position: None,
        }
    }

    /// Another game that begins as `seated` did, unless that was already over when it began.
    pub fn like(seated: &'a SeatedGame) -> StartButton<'a> {
        let has_position =
            seated.is_from_position() && seated.game.at(seated.given).outcome() == Outcome::Playing;
        let seats = seated.starting_seats();
        StartButton {
            settings: Settings {
                side: Some(seats.creator_side()),
                names: seats.names(),
                ..seated.options.into()
            },
            position: has_position.then_some((&seated.id, seated.given)),
        }
    }

    #[must_use]
    pub fn at_pace(mut self, pace: Pace) -> StartButton<'a> {
        self.settings.options.pace = pace;
        self
    }

    #[must_use]
    pub fn with_sides_swapped(mut self) -> StartButton<'a> {
        let settings = &mut self.settings;
        if settings.options.opponent != Opponent::Human {
            settings.side = settings.side.map(|side| !side);
        }
        settings.names = settings.names.swapped();
        self
    }

    pub fn fields(&self) -> Vec<(String, String)> {
        let mut form = SettingsForm::from(&self.settings);
        if let Some((game, ply)) = self.position {
            (form.game, form.ply) = (Some(game.clone()), ply.to_string());
        }
        let mut fields = form.fields();
        fields.push(("via".into(), "button".into()));
        fields
    }

    /// The opponent, the side and the position, in a few words.
    pub fn terms(&self, page: &Page) -> Phrase {
        let Settings {
            options,
            side,
            names,
            ..
        } = &self.settings;
        let mut terms = page.opponent(&options.opponent);
        let is_swap2 = options.opening == Opening::Swap2;
        if options.opponent != Opponent::Human {
            let with_side = if is_swap2 {
                page.say("start-swap2")
            } else {
                page.say("start-side")
            };
            terms = with_side
                .with("opponent", terms)
                .with("mark", side.unwrap_or(Mark::X));
        } else if let Some(name) = &names.x {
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
