//! The rules and their fouls in plain words.

use crate::{
    game::{Cell, FoulKind},
    web::{language::Phrase, page::Page},
};

impl Page {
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
