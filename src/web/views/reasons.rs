//! Verdicts and hints in plain words.

use crate::{
    analysis::{Blunder, Hint, Purpose, Reason, Verdict},
    game::Cell,
    web::{language::Phrase, page::Page},
};

impl Page {
    pub fn verdict(&self, blunder: &Blunder) -> Phrase {
        match blunder.verdict {
            Verdict::Losing => self.say("verdict-losing"),
            Verdict::MissedWin => self.say("verdict-missed"),
        }
    }

    /// Why `played` was a mistake.
    pub fn reason(&self, blunder: &Blunder, played: Cell) -> Phrase {
        let phrase = match (blunder.verdict, blunder.idea) {
            (Verdict::Losing, Reason::Completes(_)) => self.say("allowed-completes"),
            (Verdict::Losing, Reason::Opens(_)) => self.say("allowed-opens"),
            (Verdict::Losing, Reason::DoubleThreat) => self.say("allowed-double"),
            (Verdict::Losing, Reason::Forces(_)) => self.say("allowed-forces"),
            (Verdict::MissedWin, Reason::Completes(_)) => self.say("missed-completes"),
            (Verdict::MissedWin, Reason::Opens(_)) => self.say("missed-opens"),
            (Verdict::MissedWin, Reason::DoubleThreat) => self.say("missed-double"),
            (Verdict::MissedWin, Reason::Forces(_)) => self.say("missed-forces"),
        };
        let winning_move = blunder.line.first().unwrap_or(&blunder.better);
        self.with_idea(phrase, blunder.idea)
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
