//! What the form for a new game offers, and what it says about the values in it.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::settings::SettingsForm;
use crate::{
    game::{KnownValue, Rule},
    model::{GameOptions, Opening},
    web::i18n::{Language, Phrase},
};

const OFFERED_SECONDS: [u32; 6] = [60, 180, 300, 600, 1800, 3600];
const OFFERED_INCREMENTS: [u32; 5] = [0, 2, 5, 10, 30];
/// From this size on, a drawn board takes a long time to fill.
const LONG_GAME_SIZE: u8 = 10;

/// An entry of a menu.
pub struct MenuItem {
    pub value: String,
    pub label: Phrase,
}

impl SettingsForm {
    /// What the menus show as chosen. A faulty field shows its default.
    pub fn shown(&self) -> GameOptions {
        self.read(Language::default()).0.options
    }

    /// Unlike `shown`, this keeps a rule that does not fit the board.
    pub fn shown_rule(&self) -> &'static str {
        self.rule.trim().parse().unwrap_or(Rule::Freestyle).name()
    }

    /// Whether the rule or the opening is not the default, and so must not be folded away.
    pub fn has_more_options(&self) -> bool {
        self.shown_rule() != Rule::Freestyle.name() || self.shown().opening != Opening::Free
    }

    pub fn rule_choices(&self, language: &Language) -> Vec<MenuItem> {
        Vec::from(Rule::OFFERED.map(|rule| MenuItem {
            value: rule.name().into(),
            label: language.say("choice-rule").with("rule", rule.name()),
        }))
    }

    pub fn opening_choices(&self, language: &Language) -> Vec<MenuItem> {
        let choice = |opening: &Opening| MenuItem {
            value: opening.name().into(),
            label: language
                .say("choice-opening")
                .with("opening", opening.name()),
        };
        Opening::VARIANTS.iter().map(choice).collect()
    }

    pub fn clock_choices(&self, language: &Language) -> Vec<MenuItem> {
        let none = MenuItem {
            value: String::new(),
            label: language.say("clock-none"),
        };
        let chosen = self.shown().clock.map(|clock| clock.seconds);
        [none]
            .into_iter()
            .chain(times(&OFFERED_SECONDS, chosen, *language))
            .collect()
    }

    pub fn increment_choices(&self, language: &Language) -> Vec<MenuItem> {
        let chosen = self.shown().clock.map(|clock| clock.increment_seconds);
        times(&OFFERED_INCREMENTS, chosen, *language).collect()
    }

    /// What the chosen board is like, if anything is known of it.
    pub fn outlook(&self, language: &Language) -> Option<Phrase> {
        let (settings, errors) = self.read(*language);
        let GameOptions { rules, opening, .. } = settings.options;
        let is_faulty = |field: &&str| errors.of(field).is_some();
        if opening != Opening::Free
            || ["size", "win_length", "rule", "opening"]
                .iter()
                .any(is_faulty)
        {
            return None;
        }
        Some(match rules.known_value()? {
            KnownValue::FirstPlayerWins => language.say("outlook-first-wins"),
            KnownValue::Draw if rules.size() >= LONG_GAME_SIZE => language.say("outlook-long"),
            KnownValue::Draw => language.say("outlook-draw"),
        })
    }

    /// What to say while the form is filled in: that the rule does not fit the board, or the outlook.
    pub fn comment(&self, language: &Language) -> Option<Phrase> {
        let rule = self.rule.trim().parse().unwrap_or_default();
        let misfit = self.board().ok()?.under(rule).err();
        misfit
            .map(|error| language.explain_rules(error))
            .or_else(|| self.outlook(language))
    }
}

/// A `chosen` time that the menu does not usually offer is listed too, or it would be lost.
fn times(
    offered: &[u32],
    chosen: Option<u32>,
    language: Language,
) -> impl Iterator<Item = MenuItem> {
    let times: BTreeSet<u32> = offered.iter().copied().chain(chosen).collect();
    times.into_iter().map(move |seconds| MenuItem {
        value: seconds.to_string(),
        label: language.time_span(seconds),
    })
}
