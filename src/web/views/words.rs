//! Names and sentences that several pages share.

use std::borrow::Borrow;

use jiff::{Timestamp, tz::TimeZone};

use crate::{
    game::{Game, Rules},
    model::{Bot, Opponent, PlayerResult},
    service::Damage,
    web::{language::Phrase, page::Page},
};

impl Page {
    pub fn rules(&self, rules: impl Borrow<Rules>) -> Phrase {
        let rules = rules.borrow();
        self.say("rules")
            .with("size", rules.size())
            .with("length", rules.win_length())
    }

    pub fn date(&self, time: &Timestamp) -> Phrase {
        let time = TimeZone::UTC.to_datetime(*time);
        self.say("date")
            .with("day", time.day())
            .with("month", time.month())
            .with("year", time.year())
            .with("time", time.strftime("%H:%M").to_string())
    }

    pub fn opponent(&self, opponent: &Opponent) -> Phrase {
        match opponent {
            Opponent::Computer(Bot::Learner) => self.say("opponent-learner"),
            Opponent::Computer(Bot::Level(level)) => {
                self.say("opponent-level").with("level", *level)
            }
            Opponent::Computer(Bot::Easy) => self.say("opponent-easy"),
            Opponent::Computer(Bot::Medium) => self.say("opponent-medium"),
            Opponent::Computer(Bot::Hard) => self.say("opponent-hard"),
            Opponent::Computer(Bot::Master) => self.say("opponent-master"),
            Opponent::Human => self.say("opponent-human"),
        }
    }

    /// An opponent in a list to choose from.
    pub fn choice(&self, opponent: &Opponent) -> Phrase {
        match opponent {
            Opponent::Computer(Bot::Learner) => self.say("choice-learner"),
            Opponent::Computer(Bot::Level(_)) => self.opponent(opponent),
            Opponent::Computer(Bot::Easy) => self.say("choice-easy"),
            Opponent::Computer(Bot::Medium) => self.say("choice-medium"),
            Opponent::Computer(Bot::Hard) => self.say("choice-hard"),
            Opponent::Computer(Bot::Master) => self.say("choice-master"),
            Opponent::Human => self.say("choice-human"),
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

    pub fn damage(&self, damage: &Damage) -> Phrase {
        self.say("error-damaged")
            .with("table", damage.table)
            .with("row", &damage.row)
    }
}
