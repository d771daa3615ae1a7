//! Verdicts and hints in plain words.

use crate::{
    analysis::{Blunder, Hint, Purpose, Reason, Verdict},
    game::Cell,
    web::{language::Phrase, page::Page},
};

impl Page {
    pub fn verdict(&self, blunder: &Blunder) -> Phrase {
        match blunder.verdict {
            Some(Verdict::Losing) | None => self.say("verdict-losing"),
            Some(Verdict::MissedWin) => self.say("verdict-missed"),
        }
    }

    /// Why `played` was a mistake.
    pub fn reason(&self, blunder: &Blunder, played: Cell) -> Phrase {
        let phrase = if blunder.line_start() == blunder.ply {
            self.say("allowed-forces")
        } else {
            self.say("missed-forces")
        };
        let winning_move = blunder.line.first();
        phrase
            .with("count", blunder.line.wins_in())
            .with("played", played)
            .with("cell", winning_move)
            .with("better", blunder.better)
    }

    pub fn hint(&self, hint: &Hint) -> Phrase {
        let mut phrase = match hint.purpose {
            Purpose::Wins(Reason::Completes(_)) => self.say("hint-wins-completes"),
            Purpose::Wins(Reason::Opens(_)) => self.say("hint-wins-opens"),
            Purpose::Wins(Reason::DoubleThreat) => self.say("hint-wins-double"),
            Purpose::Wins(Reason::Forces(_)) => self.say("hint-wins-forces"),
            Purpose::Stops(Reason::Completes(_)) => self.say("hint-stops-completes"),
            Purpose::Stops(Reason::Opens(_)) => self.say("hint-stops-opens"),
            Purpose::Stops(Reason::DoubleThreat) => self.say("hint-stops-double"),
            Purpose::Stops(Reason::Forces(_)) | Purpose::Defends => self.say("hint-defends"),
            Purpose::StopsOneOfTwo(other) => self.say("hint-stops-one").with("other", other),
            Purpose::Resists => self.say("hint-resists"),
            Purpose::Holds => self.say("hint-holds"),
            Purpose::Threatens => self.say("hint-threatens"),
            Purpose::Builds => self.say("hint-builds"),
        };
        if let Purpose::Wins(idea) | Purpose::Stops(idea) = hint.purpose {
            phrase = self.with_idea(phrase, idea);
        }
        phrase.with("cell", hint.cell)
    }

    /// Adds the arguments that a sentence about `idea` takes.
    fn with_idea(&self, phrase: Phrase, idea: Reason) -> Phrase {
        let (line, run) = match idea {
            Reason::Completes(run) => (self.say("line-any"), run),
            Reason::Opens(run) => (self.say("line-open"), run),
            Reason::DoubleThreat => return phrase,
            Reason::Forces(moves) => return phrase.with("count", moves),
        };
        phrase
            .with("line", line.with("count", run.stones))
            .with("from", run.from)
            .with("to", run.to)
    }
}
