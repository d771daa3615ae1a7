//! Names and sentences that several pages share.

use std::borrow::Borrow;

use jiff::{Timestamp, civil::Date, tz::TimeZone};

use crate::{
    game::{Game, Mark, Rules},
    model::{Bot, Effort, FEWEST_GAMES_SHOWN, Opponent, PlayerResult},
    service::RatingStep,
    web::{i18n::Phrase, views::page::Page},
};

impl Page {
    pub fn rules(&self, rules: impl Borrow<Rules>) -> Phrase {
        let rules = rules.borrow();
        let board = self
            .say("rules")
            .with("size", rules.size())
            .with("length", rules.win_length());
        self.under(board, rules.rule())
    }

    /// For a sentence that names a side by its mark, or by its colour where stones are shown.
    pub fn about_side(&self, phrase: Phrase, mark: Mark) -> Phrase {
        phrase.with("mark", mark).with("look", self.look.name())
    }

    pub fn date(&self, time: &Timestamp) -> Phrase {
        let time = TimeZone::UTC.to_datetime(*time);
        self.say("date")
            .with("day", self.day(time.date()))
            .with("time", time.strftime("%H:%M").to_string())
    }

    pub fn day(&self, date: Date) -> Phrase {
        self.say("day")
            .with("day", date.day())
            .with("month", date.month())
            .with("year", date.year())
    }

    pub fn opponent(&self, opponent: &Opponent) -> Phrase {
        match opponent {
            Opponent::Computer(Bot::Rival) => self.say("opponent-learner"),
            Opponent::Computer(Bot::Level(level)) => {
                self.say("opponent-level").with("level", level.number())
            }
            Opponent::Human => self.say("opponent-human"),
            Opponent::Friend => self.say("opponent-friend"),
        }
    }

    /// An opponent in a list to choose from.
    pub fn choice(&self, opponent: &Opponent) -> Phrase {
        match opponent {
            Opponent::Computer(Bot::Rival) => self.say("choice-learner"),
            Opponent::Computer(Bot::Level(level)) => {
                self.say("choice-level").with("level", level.number())
            }
            Opponent::Human => self.say("choice-human"),
            Opponent::Friend => self.say("choice-friend"),
        }
    }

    /// How hard the Rival tries in a game, or tried.
    pub fn effort(&self, effort: Effort, is_over: bool) -> Phrase {
        // Rounded down, so that only everything is called 100%.
        let percent = (effort.share * 100.0) as u8;
        let degree = match percent {
            ..40 => "light",
            40..75 => "fair",
            75..100 => "hard",
            100.. => "all",
        };
        let phrase = if is_over {
            self.say("effort-past")
        } else {
            self.say("effort-now")
        };
        phrase.with("degree", degree).with("percent", percent)
    }

    /// With its sign, as in `+12`. `None` unless the rating before the game was shown.
    pub fn rating_change(step: &RatingStep) -> Option<String> {
        let (before, after) = (step.shown_before()?, step.rating.points());
        let sign = if after < before { '−' } else { '+' };
        Some(format!("{sign}{}", after.abs_diff(before)))
    }

    /// What stands in place of a rating that is not shown yet.
    pub fn rating_wait(&self, step: &RatingStep) -> Phrase {
        let count = FEWEST_GAMES_SHOWN.saturating_sub(step.number);
        self.say("rating-wait").with("count", count)
    }

    pub fn result(&self, result: PlayerResult) -> Phrase {
        match result {
            PlayerResult::Won => self.say("result-won"),
            PlayerResult::Drawn => self.say("result-drawn"),
            PlayerResult::Lost => self.say("result-lost"),
            PlayerResult::Playing => self.say("result-playing"),
        }
    }

    /// A result as the heading of a column.
    pub fn column(&self, result: &PlayerResult) -> Phrase {
        match result {
            PlayerResult::Won => self.say("column-won"),
            PlayerResult::Drawn => self.say("column-drawn"),
            PlayerResult::Lost => self.say("column-lost"),
            PlayerResult::Playing => self.say("column-playing"),
        }
    }

    /// The last `count` moves, a sentence each.
    pub fn last_moves(&self, game: &Game, count: usize) -> Vec<Phrase> {
        game.stones()
            .skip(game.moves().len().saturating_sub(count))
            .map(|(cell, mark)| self.say("played").with("mark", mark).with("cell", cell))
            .collect()
    }
}
