//! The fields behind "More options": the rule and the opening.

use strum::VariantArray;

use super::{
    invitation_form::Choice,
    language::{Phrase, excerpt},
    page::Page,
    record_words::explain_unknown_rule,
    settings::{Fault, SettingsForm},
};
use crate::{
    game::{Game, Rule, Rules},
    model::Opening,
};

/// `None` if the field is blank.
pub fn read_rule(text: &str, page: &Page) -> Result<Option<Rule>, Phrase> {
    match text.trim() {
        "" => Ok(None),
        name => name
            .parse()
            .map(Some)
            .map_err(|_| explain_unknown_rule(name, page)),
    }
}

/// The field that carries the rule, unless it goes without saying.
pub fn rule_field(rules: Rules) -> Option<(&'static str, String)> {
    (rules.rule() != Rule::Freestyle).then(|| ("rule", rules.rule().name().into()))
}

/// The same for the opening.
pub fn opening_field(opening: Opening) -> Option<(&'static str, String)> {
    (opening != Opening::Free).then(|| ("opening", opening.name().into()))
}

impl SettingsForm {
    pub fn shown_rule(&self) -> &'static str {
        self.rule.trim().parse().unwrap_or(Rule::Freestyle).name()
    }

    pub fn shown_opening(&self) -> &'static str {
        self.opening.trim().parse().unwrap_or(Opening::Free).name()
    }

    /// Whether either is other than the default, and so must not be folded away.
    pub fn has_more_options(&self) -> bool {
        self.shown_rule() != Rule::Freestyle.name() || self.shown_opening() != Opening::Free.name()
    }

    pub fn rule_choices(&self, page: &Page) -> Vec<Choice> {
        Vec::from(Rule::OFFERED.map(|rule| Choice {
            value: rule.name().into(),
            label: page.say("choice-rule").with("rule", rule.name()),
        }))
    }

    pub fn opening_choices(&self, page: &Page) -> Vec<Choice> {
        let choice = |opening: &Opening| Choice {
            value: opening.name().into(),
            label: page.say("choice-opening").with("opening", opening.name()),
        };
        Opening::VARIANTS.iter().map(choice).collect()
    }

    /// The presets for less than five in a row are the plain games that their names promise,
    /// whatever rule and opening were played last.
    pub(super) fn is_plain_preset(&self) -> bool {
        self.preset()
            .is_some_and(|preset| preset.win_length() != Rules::GOMOKU.win_length())
    }

    pub(super) fn rule(&self, page: &Page) -> Result<Rule, Fault> {
        let rule = read_rule(&self.rule, page).map_err(|words| Fault {
            field: "rule",
            words,
        })?;
        Ok(rule.filter(|_| !self.is_plain_preset()).unwrap_or_default())
    }

    pub(super) fn opening(&self, page: &Page) -> Result<Opening, Fault> {
        let name = self.opening.trim();
        if name.is_empty() || self.is_plain_preset() {
            return Ok(Opening::Free);
        }
        name.parse().map_err(|_| Fault {
            field: "opening",
            words: page.say("fault-opening").with("text", excerpt(name)),
        })
    }

    /// What only the start of a game asks. Analysis takes any rule that a record can have.
    pub(super) fn check_playable(
        &self,
        position: &Game,
        opening: Opening,
        page: &Page,
    ) -> Result<(), Fault> {
        if self.game.is_none() && !Rule::OFFERED.contains(&position.rules().rule()) {
            return Err(Fault {
                field: "rule",
                words: explain_unknown_rule(self.rule.trim(), page),
            });
        }
        if !opening.can_follow(position.moves().len()) {
            return Err(Fault {
                field: "opening",
                words: page.opening_after_moves(opening),
            });
        }
        Ok(())
    }
}
