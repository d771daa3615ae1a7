//! The rival's ideas in words, which depend on the win length.

use crate::{
    analysis::Idea,
    web::{i18n::Phrase, views::page::Page},
};

/// Here a "four" is two marks, and its ideas have plainer names.
const SHORTEST_WIN: u8 = 3;

impl Page {
    /// With its article, to stand inside a sentence.
    pub fn idea_name(&self, idea: Idea, win_length: u8) -> Phrase {
        let name = match idea {
            Idea::DoubleFour if win_length == SHORTEST_WIN => self.say("idea-fork"),
            Idea::RunOfFours if win_length == SHORTEST_WIN => self.say("idea-forced-fork"),
            Idea::OpenThree => self.say("idea-open-three"),
            Idea::BrokenThree => self.say("idea-broken-three"),
            Idea::DoubleFour => self.say("idea-double-four"),
            Idea::DoubleThree => self.say("idea-double-three"),
            Idea::FourThree => self.say("idea-four-three"),
            Idea::RunOfFours => self.say("idea-run-of-fours"),
            Idea::ThreatSequence => self.say("idea-threat-sequence"),
            Idea::LongSequence => self.say("idea-long-sequence"),
            Idea::LookAhead => self.say("idea-look-ahead"),
            Idea::DeepLook => self.say("idea-deep-look"),
            Idea::FarSight => self.say("idea-far-sight"),
        };
        with_lengths(name, win_length)
    }

    /// One sentence that explains it to a child.
    pub fn idea_meaning(&self, idea: Idea, win_length: u8) -> Phrase {
        let meaning = match idea {
            Idea::RunOfFours if win_length == SHORTEST_WIN => self.say("meaning-forced-fork"),
            Idea::OpenThree => self.say("meaning-open-three"),
            Idea::BrokenThree => self.say("meaning-broken-three"),
            Idea::DoubleFour => self.say("meaning-double-four"),
            Idea::DoubleThree => self.say("meaning-double-three"),
            Idea::FourThree => self.say("meaning-four-three"),
            Idea::RunOfFours => self.say("meaning-run-of-fours"),
            Idea::ThreatSequence => self.say("meaning-threat-sequence"),
            Idea::LongSequence => self.say("meaning-long-sequence"),
            Idea::LookAhead | Idea::DeepLook | Idea::FarSight => self.say("meaning-plan"),
        };
        with_lengths(meaning, win_length).with("moves", idea.fewest_moves().unwrap_or(0))
    }
}

/// How many marks the lines have that five in a row calls a three and a four.
fn with_lengths(phrase: Phrase, win_length: u8) -> Phrase {
    phrase
        .with("short", win_length - 2)
        .with("long", win_length - 1)
}
