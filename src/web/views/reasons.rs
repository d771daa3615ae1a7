//! Hints in plain words.

use crate::{
    analysis::{Hint, Purpose, Reason},
    web::{i18n::Phrase, views::page::Page},
};

impl Page {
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
