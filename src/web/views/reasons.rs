//! Verdicts and hints in plain words.

use crate::{
    analysis::{Blunder, Hint, Purpose, Reason, Verdict},
    game::Cell,
    web::{language::Phrase, visit::Visit},
};

impl Visit {
    pub fn verdict(&self, blunder: &Blunder) -> Phrase {
        self.say(if blunder.verdict == Verdict::Losing {
            "verdict-losing"
        } else {
            "verdict-missed"
        })
    }

    /// Why `played` was a mistake.
    pub fn reason(&self, blunder: &Blunder, played: &Cell) -> Phrase {
        let kind = if blunder.verdict == Verdict::Losing {
            "allowed"
        } else {
            "missed"
        };
        let key = blunder.line.first().unwrap_or(&blunder.better);
        self.idea(kind, blunder.idea)
            .with("played", played)
            .with("cell", key)
            .with("better", blunder.better)
    }

    pub fn hint(&self, hint: &Hint) -> Phrase {
        let phrase = match hint.purpose {
            Purpose::Wins(idea) => self.idea("hint-wins", idea),
            Purpose::Stops(idea) => self.idea("hint-stops", idea),
            Purpose::Resists => self.say("hint-resists"),
            Purpose::Holds => self.say("hint-holds"),
            Purpose::Threatens => self.say("hint-threatens"),
            Purpose::Defends => self.say("hint-defends"),
            Purpose::Builds => self.say("hint-builds"),
        };
        phrase.with("cell", hint.cell)
    }

    fn idea(&self, kind: &str, idea: Reason) -> Phrase {
        match idea {
            Reason::Completes(run) | Reason::Opens(run) => {
                let (name, line) = if matches!(idea, Reason::Opens(_)) {
                    ("opens", "line-open")
                } else {
                    ("completes", "line-any")
                };
                self.name(kind, name)
                    .with("line", self.say(line).with("count", run.stones))
                    .with("from", run.from)
                    .with("to", run.to)
            }
            Reason::DoubleThreat => self.name(kind, "double"),
            Reason::Forces(moves) => self.name(kind, "forces").with("count", moves),
        }
    }
}
