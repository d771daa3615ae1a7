//! The form that starts a game. A player's last settings are stored as this form too.

use std::{ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::fields::{board_number, encoded};
use crate::{
    game::{Game, Mark, Rule, Rules, RulesError},
    model::{GameId, GameOptions, Name, Names, Opponent, Settings, TimeControl},
    notation,
    web::i18n::{Language, Phrase, excerpt},
};

pub const PRESETS: [Rules; 4] = [
    Rules::TIC_TAC_TOE,
    Rules::ROOMY_FOUR,
    Rules::GOMOKU,
    Rules::LARGEST,
];

/// The fields as typed, so that a refused form comes back as it was sent.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SettingsForm {
    pub size: String,
    pub win_length: String,
    pub rule: String,
    pub opening: String,
    pub opponent: String,
    pub pace: String,
    pub clock_seconds: String,
    pub increment_seconds: String,
    pub side: String,
    pub x_name: String,
    pub o_name: String,
    pub name: String,
    pub moves: String,
    /// The size of a preset, which stands in for both numbers.
    pub preset: String,
    /// A first move, made on the empty board of the front page.
    pub cell: String,
    /// Another game to start from, which stands in for the rules and the moves, and how far into it.
    pub game: Option<GameId>,
    pub ply: String,
}

impl From<&Settings> for SettingsForm {
    fn from(settings: &Settings) -> SettingsForm {
        let GameOptions {
            rules,
            opening,
            opponent,
            pace,
            clock,
        } = settings.options;
        let text = |value: Option<String>| value.unwrap_or_default();
        SettingsForm {
            size: rules.size().to_string(),
            win_length: rules.win_length().to_string(),
            rule: rules.rule().name().into(),
            opening: opening.name().into(),
            opponent: opponent.name().into(),
            pace: pace.name().into(),
            clock_seconds: text(clock.map(|clock| clock.seconds.to_string())),
            increment_seconds: text(clock.map(|clock| clock.increment_seconds.to_string())),
            side: settings.side.map_or("random", Mark::name).into(),
            x_name: settings.names.text(Mark::X).into(),
            o_name: settings.names.text(Mark::O).into(),
            name: text(settings.own_name.as_ref().map(Name::to_string)),
            ..SettingsForm::default()
        }
    }
}

/// What is wrong with each faulty field.
#[derive(Default)]
pub struct FieldErrors(Vec<(&'static str, Phrase)>);

impl FieldErrors {
    pub fn of(&self, field: &str) -> Option<&Phrase> {
        let (_, words) = self.0.iter().find(|(name, _)| *name == field)?;
        Some(words)
    }

    pub fn first(&self) -> Option<&Phrase> {
        self.0.first().map(|(_, words)| words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` if the field is blank or faulty. A fault is noted.
    fn read<T>(
        &mut self,
        field: &'static str,
        text: &str,
        parse: impl FnOnce(&str) -> Result<T, Phrase>,
    ) -> Option<T> {
        let parsed = Some(text.trim())
            .filter(|text| !text.is_empty())
            .map(parse)?;
        parsed.map_err(|words| self.0.push((field, words))).ok()
    }

    /// For a field that holds one of a few names. `complaint` gets the text that is none of them.
    fn choice<T: FromStr>(
        &mut self,
        field: &'static str,
        text: &str,
        complaint: Phrase,
    ) -> Option<T> {
        self.read(field, text, |text| {
            text.parse()
                .map_err(|_| complaint.with("text", excerpt(text)))
        })
    }

    fn seconds(
        &mut self,
        field: &'static str,
        text: &str,
        allowed: RangeInclusive<u32>,
        complaint: Phrase,
    ) -> Option<u32> {
        let complaint = complaint
            .with("least", allowed.start())
            .with("most", allowed.end());
        self.read(field, text, |text| {
            let seconds = text.parse().ok().filter(|it| allowed.contains(it));
            seconds.ok_or_else(|| complaint.with("text", excerpt(text)))
        })
    }

    fn name(&mut self, field: &'static str, text: &str, language: Language) -> Option<Name> {
        self.read(field, text, |text| {
            Name::read(text).map_err(|error| language.explain_name(error))
        })?
    }
}

impl SettingsForm {
    /// A stored setting that no longer parses returns to its default, and the others stay.
    pub fn stored(text: Option<&str>) -> Settings {
        let form: SettingsForm =
            serde_urlencoded::from_str(text.unwrap_or_default()).unwrap_or_default();
        let (mut settings, _) = form.read(Language::default());
        if !Rule::OFFERED.contains(&settings.options.rules.rule()) {
            settings.options.rules = form.board().unwrap_or(Rules::GOMOKU);
        }
        settings
    }

    /// The fields that are not blank, for hidden inputs.
    pub fn fields(&self) -> Vec<(String, String)> {
        serde_urlencoded::from_str(&encoded(self)).unwrap_or_default()
    }

    /// The settings, and the position that the typed moves lead to.
    pub fn check(&self, language: Language) -> Result<(Settings, Game), FieldErrors> {
        let (settings, mut errors) = self.read(language);
        let rules = settings.options.rules;
        let mut position = None;
        if ["size", "win_length", "rule"]
            .iter()
            .all(|field| errors.of(field).is_none())
        {
            let read = notation::read_moves(&self.moves, rules);
            let explained = read.map_err(|error| ("moves", language.explain_record(&error)));
            position = explained.map_err(|error| errors.0.insert(0, error)).ok();
        }
        match position {
            Some(position) if errors.is_empty() => Ok((settings, position)),
            _ => Err(errors),
        }
    }

    /// As `check`, with what only the start of a game asks. Analysis takes any rule that a record can have.
    pub fn check_start(&self, language: Language) -> Result<(Settings, Game), FieldErrors> {
        let (settings, position) = self.check(language)?;
        let opening = settings.options.opening;
        let error = if self.game.is_none() && !Rule::OFFERED.contains(&position.rules().rule()) {
            ("rule", language.explain_unknown_rule(self.rule.trim()))
        } else if !opening.can_follow(position.moves().len()) {
            ("opening", language.opening_after_moves(opening))
        } else {
            return Ok((settings, position));
        };
        Err(FieldErrors(vec![error]))
    }

    /// A blank or faulty field gives its default.
    pub(super) fn read(&self, language: Language) -> (Settings, FieldErrors) {
        let default = Settings::default();
        let mut errors = FieldErrors::default();
        // The presets for less than five in a row are the plain games that their names promise.
        let is_plain = self
            .preset()
            .is_some_and(|it| it.win_length() != Rules::GOMOKU.win_length());
        let rule = errors
            .read("rule", &self.rule, |text| read_rule(text, language))
            .flatten();
        let rule = rule.filter(|_| !is_plain).unwrap_or_default();
        let rules = self
            .board()
            .and_then(|board| board.under(rule))
            .map_err(|error| {
                let field = if error == RulesError::Size {
                    "size"
                } else {
                    "win_length"
                };
                errors.0.push((field, language.explain_rules(error)));
            });
        let opening = if is_plain { "" } else { &self.opening };
        let opening = errors.choice("opening", opening, language.say("fault-opening"));
        let opponent = errors.choice("opponent", &self.opponent, language.say("fault-opponent"));
        let pace = errors.choice("pace", &self.pace, language.say("fault-pace"));
        let side = match self.side.trim() {
            random if random.eq_ignore_ascii_case("random") => Some(None),
            mark => errors
                .choice("side", mark, language.say("fault-side"))
                .map(Some),
        };
        let names = Names {
            x: errors.name("x_name", &self.x_name, language),
            o: errors.name("o_name", &self.o_name, language),
        };
        let (own_name, clock, invitation_errors) = self.invitation(language);
        // For any other opponent those fields are hidden, so the player could not correct them.
        if opponent == Some(Opponent::Friend) {
            errors.0.extend(invitation_errors.0);
        }
        let settings = Settings {
            options: GameOptions {
                rules: rules.unwrap_or(default.options.rules),
                opening: opening.unwrap_or(default.options.opening),
                opponent: opponent.unwrap_or(default.options.opponent),
                pace: pace.unwrap_or(default.options.pace),
                clock,
            },
            side: side.unwrap_or(default.side),
            names,
            own_name,
        };
        (settings, errors)
    }

    fn invitation(&self, language: Language) -> (Option<Name>, Option<TimeControl>, FieldErrors) {
        let mut errors = FieldErrors::default();
        let name = errors.name("name", &self.name, language);
        let seconds = errors.seconds(
            "clock_seconds",
            &self.clock_seconds,
            TimeControl::SECONDS,
            language.say("fault-clock"),
        );
        let increment = errors.seconds(
            "increment_seconds",
            &self.increment_seconds,
            TimeControl::INCREMENT_SECONDS,
            language.say("fault-increment"),
        );
        let clock = seconds.map(|seconds| TimeControl {
            seconds,
            increment_seconds: increment.unwrap_or(0),
        });
        (name, clock, errors)
    }

    fn preset(&self) -> Option<Rules> {
        let is_chosen = |preset: &Rules| preset.size().to_string() == self.preset;
        PRESETS.into_iter().find(is_chosen)
    }

    /// The size and win length, under freestyle.
    pub(super) fn board(&self) -> Result<Rules, RulesError> {
        if let Some(preset) = self.preset() {
            return Ok(preset);
        }
        let size = board_number(&self.size).unwrap_or(GameOptions::default().rules.size().into());
        Rules::with_default(size, board_number(&self.win_length))
    }
}

/// `None` if the field is blank.
pub fn read_rule(text: &str, language: Language) -> Result<Option<Rule>, Phrase> {
    match text.trim() {
        "" => Ok(None),
        name => name
            .parse()
            .map(Some)
            .map_err(|_| language.explain_unknown_rule(name)),
    }
}

/// The field that carries the rule, unless it is the default.
pub fn rule_field(rules: Rules) -> Option<(&'static str, String)> {
    (rules.rule() != Rule::Freestyle).then(|| ("rule", rules.rule().name().into()))
}
