//! Whom a visitor can choose to play.

use serde::{Serialize, Serializer};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// A computer player that can take a seat. How it moves is no concern of the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Bot {
    Learner,
    Easy,
    Medium,
    Hard,
    Master,
}

impl Bot {
    /// Whether games against it are studied, and it heeds the lessons.
    pub fn learns(self) -> bool {
        matches!(self, Bot::Learner | Bot::Hard | Bot::Master)
    }
}

/// The kind of game, as forms, records and the history name it. For who plays a side, ask its `Seat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Computer(Bot),
    /// A second person at the same screen.
    Human,
}

impl Opponent {
    /// In the order in which pages list them.
    pub fn all() -> impl Iterator<Item = Opponent> {
        let computers = Bot::VARIANTS.iter().copied().map(Opponent::Computer);
        computers.chain([Opponent::Human])
    }

    pub fn name(self) -> &'static str {
        match self {
            Opponent::Computer(bot) => bot.into(),
            Opponent::Human => "human",
        }
    }

    pub fn from_name(name: &str) -> Option<Opponent> {
        if name.eq_ignore_ascii_case(Opponent::Human.name()) {
            return Some(Opponent::Human);
        }
        name.parse().ok().map(Opponent::Computer)
    }
}

impl Serialize for Opponent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
