//! Sentences about a game that several pages share.

use std::borrow::Borrow;

use jiff::{Timestamp, tz::TimeZone};

use crate::{
    game::{Game, Mark, Opponent, Outcome, Rules},
    service::StoredGame,
    web::{language::Phrase, visit::Visit},
};

impl Visit {
    pub fn owns(&self, stored: &StoredGame) -> bool {
        self.player() == Some(&stored.owner)
    }

    pub fn rules(&self, rules: impl Borrow<Rules>) -> Phrase {
        let rules = rules.borrow();
        self.say("rules")
            .with("size", rules.size())
            .with("length", rules.win_length())
    }

    pub fn date(&self, time: &Timestamp) -> Phrase {
        let time = TimeZone::UTC.to_datetime(*time);
        let date = self
            .say("date")
            .with("day", time.day())
            .with("month", time.month())
            .with("year", time.year());
        date.with("time", time.strftime("%H:%M").to_string())
    }

    /// Who plays `mark`.
    pub fn seat(&self, stored: &StoredGame, mark: Mark) -> Phrase {
        match stored.opponent {
            opponent if stored.is_computer(mark) => self.name("opponent", opponent.name()),
            Opponent::Human => self.name("seat", mark.name()),
            _ => self.say(if self.owns(stored) {
                "seat-you"
            } else {
                "seat-visitor"
            }),
        }
    }

    /// The result in a word or two.
    pub fn result(&self, stored: &StoredGame) -> Phrase {
        match stored.outcome() {
            Outcome::Won(mark) if stored.opponent == Opponent::Human || !self.owns(stored) => {
                self.say("result-mark").with("mark", mark)
            }
            _ => self.name("result", stored.standing().name()),
        }
    }

    /// How the game ended, if it has.
    pub fn ending(&self, stored: &StoredGame) -> Option<Phrase> {
        let line = stored.game.winning_line();
        match (stored.outcome(), line.first().zip(line.last())) {
            (Outcome::Playing, _) => None,
            (Outcome::Draw, _) => Some(self.say("ending-draw")),
            (Outcome::Won(mark), None) => Some(
                self.say("ending-resigned")
                    .with("loser", !mark)
                    .with("mark", mark),
            ),
            (Outcome::Won(mark), Some((from, to))) => Some(
                self.say("ending-line")
                    .with("mark", mark)
                    .with("count", line.len())
                    .with("from", from)
                    .with("to", to),
            ),
        }
    }

    /// The last `count` moves, a sentence each.
    pub fn last_moves(&self, game: &Game, count: usize) -> Vec<Phrase> {
        let stones = game.stones().skip(game.moves().len().saturating_sub(count));
        stones
            .map(|(cell, mark)| self.say("played").with("mark", mark).with("cell", cell))
            .collect()
    }
}
