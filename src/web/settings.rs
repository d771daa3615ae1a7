//! The form that starts a game.

use serde::Deserialize;

use super::{
    fields::board_number,
    language::{Phrase, excerpt},
    page::Page,
    record_words::{explain_record, explain_rules},
};
use crate::{
    game::{Game, KnownValue, Mark, Rules, RulesError},
    model::{Bot, GameId, Name, NameError, Names, Opening, Opponent, Pace},
    notation,
};

pub const PRESETS: [Rules; 4] = [
    Rules::TIC_TAC_TOE,
    Rules::ROOMY_FOUR,
    Rules::GOMOKU,
    Rules::LARGEST,
];
/// From this size on, a drawn board takes a long time to fill.
const LONG_GAME_SIZE: u8 = 10;

#[derive(Clone, Debug)]
pub struct Settings {
    pub rules: Rules,
    pub opening: Opening,
    pub opponent: Opponent,
    pub pace: Pace,
    /// `None` is a random side.
    pub side: Option<Mark>,
    /// For two people at one screen.
    pub names: Names,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rules: Rules::GOMOKU,
            opening: Opening::Free,
            opponent: Opponent::Computer(Bot::Learner),
            pace: Pace::Even,
            side: Some(Mark::X),
            names: Names::default(),
        }
    }
}

/// The fields as typed, so that a refused form comes back as it was sent.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct SettingsForm {
    pub size: String,
    pub win_length: String,
    pub rule: String,
    pub opening: String,
    pub opponent: String,
    pub pace: String,
    pub side: String,
    pub x_name: String,
    pub o_name: String,
    /// With the next two, for a game with a friend.
    pub name: String,
    pub clock_seconds: String,
    pub increment_seconds: String,
    pub moves: String,
    /// The size of a preset, which stands in for both numbers.
    pub preset: String,
    /// A first move, made on the empty board of the front page.
    pub cell: String,
    /// Another game to start from, which stands in for the rules and the moves, and how far into it.
    pub game: Option<GameId>,
    pub ply: String,
}

pub(super) struct Fault {
    pub field: &'static str,
    pub words: Phrase,
}

/// What is wrong with each faulty field.
#[derive(Default)]
pub struct Faults(pub(super) Vec<Fault>);

impl Faults {
    pub fn of(&self, field: &str) -> Option<&Phrase> {
        let fault = self.0.iter().find(|fault| fault.field == field)?;
        Some(&fault.words)
    }

    pub fn first(&self) -> Option<&Phrase> {
        self.0.first().map(|fault| &fault.words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Settings> for SettingsForm {
    fn from(settings: Settings) -> SettingsForm {
        SettingsForm {
            size: settings.rules.size().to_string(),
            win_length: settings.rules.win_length().to_string(),
            rule: settings.rules.rule().name().into(),
            opening: settings.opening.name().into(),
            opponent: settings.opponent.name().into(),
            pace: settings.pace.name().into(),
            side: settings.side.map_or("random", Mark::name).into(),
            x_name: settings.names.text(Mark::X).into(),
            o_name: settings.names.text(Mark::O).into(),
            ..SettingsForm::default()
        }
    }
}

impl SettingsForm {
    /// The entry of the list of opponents that stands for the one named.
    pub fn listed_opponent(&self) -> &'static str {
        let named = Opponent::from_name(self.opponent.trim());
        named.map_or("", |opponent| opponent.listed().name())
    }

    /// A page offers the even one unless told otherwise.
    pub fn shown_pace(&self) -> &'static str {
        self.pace.trim().parse().unwrap_or(Pace::Even).name()
    }

    /// What the chosen board is like, if anything is known of it.
    pub fn outlook(&self, page: &Page) -> Option<Phrase> {
        let rules = self.rules(page).ok()?;
        if self.opening(page).ok()? != Opening::Free {
            return None;
        }
        Some(match rules.known_value()? {
            KnownValue::FirstPlayerWins => page.say("outlook-first-wins"),
            KnownValue::Draw if rules.size() >= LONG_GAME_SIZE => page.say("outlook-long"),
            KnownValue::Draw => page.say("outlook-draw"),
        })
    }

    /// What to say while the form is filled in: that the rule does not fit the board, or the outlook.
    pub fn comment(&self, page: &Page) -> Option<Phrase> {
        let misfit = self.board().ok()?.under(self.rule(page).ok()?).err();
        misfit
            .map(|error| explain_rules(error, page))
            .or_else(|| self.outlook(page))
    }

    /// The settings, and the position that the typed moves lead to.
    pub fn check(&self, page: &Page) -> Result<(Settings, Game), Faults> {
        match (
            self.position(page),
            self.opening(page),
            self.opponent(page),
            self.pace(page),
            self.side(page),
            read_name("x_name", &self.x_name, page),
            read_name("o_name", &self.o_name, page),
        ) {
            (Ok(game), Ok(opening), Ok(opponent), Ok(pace), Ok(side), Ok(x), Ok(o)) => {
                let settings = Settings {
                    rules: game.rules(),
                    opening,
                    opponent,
                    pace,
                    side,
                    names: Names { x, o },
                };
                Ok((settings, game))
            }
            (game, opening, opponent, pace, side, x, o) => {
                let faults = [
                    game.err(),
                    opening.err(),
                    opponent.err(),
                    pace.err(),
                    side.err(),
                    x.err(),
                    o.err(),
                ];
                Err(Faults(faults.into_iter().flatten().collect()))
            }
        }
    }

    fn position(&self, page: &Page) -> Result<Game, Fault> {
        notation::read_moves(&self.moves, self.rules(page)?).map_err(|error| Fault {
            field: "moves",
            words: explain_record(&error, page),
        })
    }

    pub(super) fn preset(&self) -> Option<Rules> {
        let is_chosen = |preset: &Rules| preset.size().to_string() == self.preset;
        PRESETS.into_iter().find(is_chosen)
    }

    /// Under freestyle.
    fn board(&self) -> Result<Rules, RulesError> {
        if let Some(preset) = self.preset() {
            return Ok(preset);
        }
        let size = board_number(&self.size).unwrap_or(Settings::default().rules.size().into());
        Rules::with_default(size, board_number(&self.win_length))
    }

    fn rules(&self, page: &Page) -> Result<Rules, Fault> {
        let rule = self.rule(page)?;
        self.board()
            .and_then(|board| board.under(rule))
            .map_err(|error| Fault {
                field: match error {
                    RulesError::Size => "size",
                    RulesError::WinLength { .. } | RulesError::RenjuLength => "win_length",
                },
                words: explain_rules(error, page),
            })
    }

    fn opponent(&self, page: &Page) -> Result<Opponent, Fault> {
        let name = self.opponent.trim();
        if name.is_empty() {
            return Ok(Settings::default().opponent);
        }
        Opponent::from_name(name).ok_or_else(|| Fault {
            field: "opponent",
            words: page.say("fault-opponent").with("text", excerpt(name)),
        })
    }

    /// Pages always send one. A program that does not gets the learner's best.
    fn pace(&self, page: &Page) -> Result<Pace, Fault> {
        let name = self.pace.trim();
        if name.is_empty() {
            return Ok(Pace::Full);
        }
        name.parse().map_err(|_| Fault {
            field: "pace",
            words: page.say("fault-pace").with("text", excerpt(name)),
        })
    }

    fn side(&self, page: &Page) -> Result<Option<Mark>, Fault> {
        let name = self.side.trim();
        match Mark::from_name(name) {
            Some(mark) => Ok(Some(mark)),
            None if name.is_empty() => Ok(Settings::default().side),
            None if name.eq_ignore_ascii_case("random") => Ok(None),
            None => Err(Fault {
                field: "side",
                words: page.say("fault-side").with("text", excerpt(name)),
            }),
        }
    }
}

pub(super) fn read_name(
    field: &'static str,
    text: &str,
    page: &Page,
) -> Result<Option<Name>, Fault> {
    Name::read(text).map_err(|error| Fault {
        field,
        words: explain_name(error, page),
    })
}

pub fn explain_name(error: NameError, page: &Page) -> Phrase {
    match error {
        NameError::TooLong => page.say("fault-name-long").with("count", Name::LONGEST),
        NameError::ControlCharacter => page.say("fault-name-control"),
    }
}
