//! The rules and their fouls in plain words.

use crate::{
    game::{Cell, FoulKind, Rule},
    web::{language::Phrase, page::Page},
};

impl Page {
    pub fn rule(&self, rule: &Rule) -> Phrase {
        match rule {
            Rule::Freestyle => self.say("rule-freestyle"),
            Rule::Exact => self.say("rule-exact"),
            Rule::Caro => self.say("rule-caro"),
            Rule::Renju => self.say("rule-renju"),
            Rule::ExactCaro => self.say("rule-exact-caro"),
        }
    }

    pub fn forbidden(&self, cell: Cell, foul: FoulKind) -> Phrase {
        self.say("foul-refused")
            .with("cell", cell)
            .with("foul", self.foul(foul))
    }

    pub fn foul(&self, foul: FoulKind) -> Phrase {
        match foul {
            FoulKind::Overline => self.say("foul-overline"),
            FoulKind::DoubleFour => self.say("foul-double-four"),
            FoulKind::DoubleThree => self.say("foul-double-three"),
        }
    }
}
