//! The form that starts a game.

use serde::Deserialize;

use super::language::{Language, Phrase, excerpt};
use crate::{
    game::{Game, IllegalMove, Mark, Opponent, Rules, RulesError},
    notation,
    service::NewGame,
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
        Settings { rules: Rules::GOMOKU, opponent: Opponent::Learner, side: Some(Mark::X) }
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
}

/// Each faulty field's name, and what is wrong with it.
#[derive(Default)]
pub struct Faults(Vec<(&'static str, Phrase)>);

impl Faults {
    pub fn of(&self, field: &str) -> Option<&Phrase> {
        self.0.iter().find(|(name, _)| *name == field).map(|(_, fault)| fault)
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
            name => Opponent::from_name(name)
                .ok_or_else(|| ("opponent", language.say("fault-opponent").with("text", excerpt(name)))),
        });
        let side = faults.note(match self.side.trim() {
            "" => Ok(default.side),
            name if name.eq_ignore_ascii_case("random") => Ok(None),
            name => Mark::from_name(name)
                .map(Some)
                .ok_or_else(|| ("side", language.say("fault-side").with("text", excerpt(name)))),
        });
        let game =
            rules.and_then(|rules| faults.note(self.game(rules, language).map_err(|fault| ("moves", fault))));
        match (game, opponent, side) {
            (Some(game), Some(opponent), Some(side)) => Ok(NewGame { game, opponent, side }),
            _ => Err(faults),
        }
    }

    fn rules(&self, language: Language) -> Result<Rules, (&'static str, Phrase)> {
        if let Some(preset) = PRESETS.into_iter().find(|preset| preset.size().to_string() == self.preset) {
            return Ok(preset);
        }
        // Whatever is no whole number becomes zero, which the rules refuse in the right words.
        let number = |text: &str| {
            Some(text.trim()).filter(|text| !text.is_empty()).map(|text| text.parse().unwrap_or(0))
        };
        let size = number(&self.size).unwrap_or(Settings::default().rules.size().into());
        Rules::with_default(size, number(&self.win_length)).map_err(|error| match error {
            RulesError::Size => ("size", language.say("fault-size")),
            RulesError::WinLength { size } => {
                ("win_length", language.say("fault-win-length").with("size", size))
            }
        })
    }

    fn game(&self, rules: Rules, language: Language) -> Result<Game, Phrase> {
        let moves =
            notation::read_moves(&format!("{} {}", self.moves, self.cell)).map_err(|(number, word)| {
                language.say("record-not-a-cell").with("number", number).with("text", excerpt(&word))
            })?;
        Game::from_moves(rules, &moves).map_err(|illegal| {
            let key = match illegal.fault {
                IllegalMove::OffBoard => "record-off-board",
                IllegalMove::Taken => "record-taken",
                IllegalMove::GameOver => "record-after-win",
            };
            language
                .say(key)
                .with("number", illegal.number)
                .with("cell", illegal.cell)
                .with("size", rules.size())
        })
    }
}
