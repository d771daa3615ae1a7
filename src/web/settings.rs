//! The form that starts a game.

use serde::Deserialize;

use super::{
    fields::board_number,
    language::{Language, Phrase, excerpt},
    record_words::{explain_record, explain_rules},
};
use crate::{
    game::{Mark, Opponent, Rules, RulesError},
    notation,
    service::{GameId, NewGame},
};

pub const PRESETS: [Rules; 3] = [Rules::TIC_TAC_TOE, Rules::GOMOKU, Rules::LARGEST];

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub rules: Rules,
    pub opponent: Opponent,
    /// `None` is a random side.
    pub side: Option<Mark>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rules: Rules::GOMOKU,
            opponent: Opponent::Learner,
            side: Some(Mark::X),
        }
    }
}

/// The fields as typed, so that a refused form comes back as it was sent.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SettingsForm {
    pub size: String,
    pub win_length: String,
    pub opponent: String,
    pub side: String,
    pub moves: String,
    /// The size of a preset, which stands in for both numbers.
    pub preset: String,
    /// A first move, made on the empty board of the front page.
    pub cell: String,
    /// Another game to start from, which stands in for the rules and the moves, and how far into it.
    pub game: Option<GameId>,
    pub ply: String,
}

/// Each faulty field's name, and what is wrong with it.
#[derive(Default)]
pub struct Faults(Vec<(&'static str, Phrase)>);

impl Faults {
    pub fn of(&self, field: &str) -> Option<&Phrase> {
        self.0
            .iter()
            .find(|(name, _)| *name == field)
            .map(|(_, fault)| fault)
    }

    pub fn first(&self) -> Option<&Phrase> {
        self.0.first().map(|(_, fault)| fault)
    }

    fn note<T>(&mut self, checked: Result<T, (&'static str, Phrase)>) -> Option<T> {
        checked.map_err(|fault| self.0.push(fault)).ok()
    }
}

impl From<Settings> for SettingsForm {
    fn from(settings: Settings) -> SettingsForm {
        SettingsForm {
            size: settings.rules.size().to_string(),
            win_length: settings.rules.win_length().to_string(),
            opponent: settings.opponent.name().into(),
            side: settings.side.map_or("random", Mark::name).into(),
            ..SettingsForm::default()
        }
    }
}

impl SettingsForm {
    pub fn check(&self, language: Language) -> Result<NewGame, Faults> {
        let (mut faults, default) = (Faults::default(), Settings::default());
        let rules = faults.note(self.rules(language));
        let opponent = faults.note(match self.opponent.trim() {
            "" => Ok(default.opponent),
            name => Opponent::from_name(name).ok_or_else(|| {
                (
                    "opponent",
                    language.say("fault-opponent").with("text", excerpt(name)),
                )
            }),
        });
        let side = faults.note(match self.side.trim() {
            "" => Ok(default.side),
            name if name.eq_ignore_ascii_case("random") => Ok(None),
            name => Mark::from_name(name).map(Some).ok_or_else(|| {
                (
                    "side",
                    language.say("fault-side").with("text", excerpt(name)),
                )
            }),
        });
        let game = rules.and_then(|rules| {
            faults.note(
                notation::read_moves(&self.moves, rules)
                    .map_err(|error| ("moves", explain_record(&error, language))),
            )
        });
        match (game, opponent, side) {
            (Some(game), Some(opponent), Some(side)) => Ok(NewGame {
                game,
                opponent,
                side,
            }),
            _ => Err(faults),
        }
    }

    fn rules(&self, language: Language) -> Result<Rules, (&'static str, Phrase)> {
        if let Some(preset) = PRESETS
            .into_iter()
            .find(|preset| preset.size().to_string() == self.preset)
        {
            return Ok(preset);
        }
        let size = board_number(&self.size).unwrap_or(Settings::default().rules.size().into());
        let field = |error: RulesError| {
            if error == RulesError::Size {
                "size"
            } else {
                "win_length"
            }
        };
        Rules::with_default(size, board_number(&self.win_length))
            .map_err(|error| (field(error), explain_rules(error, language)))
    }
}
